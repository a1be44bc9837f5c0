#include "picture/palette.h"

#include <stdlib.h>

#include "base/memory.h"
#include "picture/color.h"

void palette_greys(struct palette *palette, int bits)
{
    palette->count = 1 << bits;
    for (int i = 0; i < palette->count; i++)
        palette->colors[i] = 0x010101 * color_widen((uint32_t)i, bits);
}

int palette_find(const struct palette *palette, pixel_t color)
{
    for (int i = 0; i < palette->count; i++)
        if (palette->colors[i] == color)
            return i;
    return -1;
}

enum { SLOT_BITS = 11, SLOTS = 1 << SLOT_BITS };

/* `slots` is a hash table of palette indices plus one. Returns -1 when the palette is full. */
static int find_or_add(struct palette *palette, uint16_t *slots, pixel_t color)
{
    uint32_t slot = color * 2654435761U >> (32 - SLOT_BITS); /* Knuth's multiplicative hash */
    for (; slots[slot]; slot = (slot + 1) % SLOTS)
        if (palette->colors[slots[slot] - 1] == color)
            return slots[slot] - 1;
    if (palette->count == PALETTE_MAX)
        return -1;
    palette->colors[palette->count++] = color;
    slots[slot] = (uint16_t)palette->count;
    return palette->count - 1;
}

bool palette_index_exactly(const struct frame *frame, struct box area, struct palette *palette,
                           uint8_t *indices)
{
    uint16_t slots[SLOTS] = {0};
    pixel_t previous = UINT32_MAX;
    int index = 0;
    palette->count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        const pixel_t *row = frame_row(frame, y) + area.x;
        for (int x = 0; x < area.width; x++) {
            if (row[x] != previous) {
                previous = row[x];
                index = find_or_add(palette, slots, previous & PIXEL_RGB);
                if (index < 0)
                    return false;
            }
            *indices++ = (uint8_t)index;
        }
    }
    return true;
}

/* Reduction sorts colours into cells of six bits a channel, splits the most varied group of cells
 * until there are enough groups, and gives each group its mean colour. */
enum { CELL_BITS = 6, CELLS = 1 << 3 * CELL_BITS };

struct cell {
    uint32_t key, count;
    uint32_t sum[3];
};

struct group {
    struct cell *cells;
    int count;
    int widest_channel;
    double spread; /* the summed squared error along that channel */
    double mean[3];
};

/* Packs the top CELL_BITS of each channel. */
static uint32_t cell_key(pixel_t color)
{
    return (color >> 6 & 0x3F000) | (color >> 4 & 0xFC0) | (color >> 2 & 0x3F);
}

static double cell_mean(const struct cell *cell, int channel)
{
    return (double)cell->sum[channel] / cell->count;
}

static struct group group_of(struct cell *cells, int count)
{
    struct group group = {.cells = cells, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        double pixels = 0, sum = 0, squares = 0;
        for (int i = 0; i < count; i++) {
            pixels += cells[i].count;
            sum += cells[i].sum[channel];
            squares += cells[i].sum[channel] * cell_mean(&cells[i], channel);
        }
        group.mean[channel] = sum / pixels;
        double spread = squares - sum * group.mean[channel];
        if (count > 1 && spread > group.spread) {
            group.spread = spread;
            group.widest_channel = channel;
        }
    }
    return group;
}

/* Leaves the cells below the mean in `group`, and returns the others. */
static struct group group_split(struct group *group)
{
    struct cell *cells = group->cells;
    int channel = group->widest_channel, count = group->count, below = 0;
    for (int i = 0; i < count; i++) {
        if (cell_mean(&cells[i], channel) < group->mean[channel]) {
            struct cell moved = cells[i];
            cells[i] = cells[below];
            cells[below++] = moved;
        }
    }
    if (below == 0 || below == count) /* the spread was only rounding error */
        below = count / 2;
    *group = group_of(cells, below);
    return group_of(cells + below, count - below);
}

static int gather_cells(const struct frame *frame, struct box area, struct cell *cells)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            pixel_t color = frame_row(frame, y)[x];
            struct cell *cell = &cells[cell_key(color)];
            cell->key = cell_key(color);
            cell->count++;
            for (int channel = 0; channel < 3; channel++)
                cell->sum[channel] += (uint32_t)pixel_channel(color, channel);
        }
    }
    int used = 0;
    for (int i = 0; i < CELLS; i++)
        if (cells[i].count)
            cells[used++] = cells[i];
    return used;
}

void palette_index_reduced(const struct frame *frame, struct box area, struct palette *palette,
                           uint8_t *indices)
{
    struct cell *cells = memory_zeroed(CELLS, sizeof *cells);
    struct group groups[PALETTE_MAX] = {group_of(cells, gather_cells(frame, area, cells))};
    for (palette->count = 1; palette->count < PALETTE_MAX; palette->count++) {
        struct group *worst = groups;
        for (int i = 1; i < palette->count; i++)
            if (groups[i].spread > worst->spread)
                worst = &groups[i];
        if (worst->spread <= 0)
            break;
        groups[palette->count] = group_split(worst);
    }

    uint8_t *index_of_cell = memory_zeroed(CELLS, 1);
    for (int i = 0; i < palette->count; i++) {
        uint8_t rgb[3];
        for (int channel = 0; channel < 3; channel++)
            rgb[channel] = (uint8_t)((unsigned)(2 * groups[i].mean[channel] + 1) / 2);
        palette->colors[i] = pixel_from_rgb(rgb);
        for (int member = 0; member < groups[i].count; member++)
            index_of_cell[groups[i].cells[member].key] = (uint8_t)i;
    }
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            *indices++ = index_of_cell[cell_key(frame_row(frame, y)[x])];
    free(index_of_cell);
    free(cells);
}

int palette_count_colors(const struct frame *frame)
{
    uint8_t *seen = memory_zeroed((PIXEL_RGB + 1) / 8, 1);
    int count = 0;
    for (int i = 0; i < frame_area(frame); i++) {
        pixel_t color = frame->pixels[i] & PIXEL_RGB;
        uint8_t bit = (uint8_t)(1 << color % 8);
        if (!(seen[color / 8] & bit))
            count++;
        seen[color / 8] |= bit;
    }
    free(seen);
    return count;
}

void palette_apply(const struct palette *palette, struct frame *frame)
{
    for (int i = 0, area = frame_area(frame); i < area; i++) {
        pixel_t index = frame->pixels[i];
        if (pixel_is_known(index))
            frame->pixels[i] =
                index < (pixel_t)palette->count ? palette->colors[index] : PIXEL_UNKNOWN;
    }
}
