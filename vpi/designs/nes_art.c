/* Art for the NES background. It turns pictures and NES tools' .chr and .nam files into the
 * design's tables, and draws the whole map from those tables. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "designs/nes.h"
#include "picture/color.h"
#include "picture/draw.h"
#include "picture/tiles.h"

enum { MAX_TILES = 256, BANK_BYTES = MAX_TILES * NES_TILE_BYTES };

static const struct tile_format chr_format = {2, true};

static struct tile_format tile_format_of(const struct design *design)
{
    return (struct tile_format){2, nes_map_of(design).planes_are_apart};
}

/* Returns a name table for new art. The words between two tables are copied from the design, so
 * that they stay as they are. */
static struct bit_memory copy_name_table(const struct design *design)
{
    const struct design_memory *table = &design->memories[NAME_TABLE];
    struct nes_map map = nes_map_of(design);
    struct bit_memory copy = bit_memory_new((map.tables - 1) * map.second_table + NES_CELLS, 8);
    for (int i = NES_CELLS; i < copy.words; i++)
        bit_memory_set(&copy, i, 0, 8, (uint32_t)table->words[i].bits);
    return copy;
}

static int tile_capacity(const struct design *design)
{
    return (int)min64(design->memories[PATTERN_TABLE].count / NES_TILE_BYTES, MAX_TILES);
}

static int darkest_first(const void *left, const void *right)
{
    pixel_t a = *(const pixel_t *)left, b = *(const pixel_t *)right;
    return color_luma(a) != color_luma(b) ? (int)color_luma(a) - (int)color_luma(b)
                                          : (int)a - (int)b;
}

static bool find_palette(struct palette *palette, const struct frame *picture, struct error *error)
{
    for (int i = 0; i < frame_area(picture); i++) {
        if (palette_find(palette, picture->pixels[i]) >= 0)
            continue;
        if (palette->count == NES_COLORS)
            return FAIL(error,
                        "the picture has %d colours, and a background can have %d: the fifth is %s "
                        "at (%d,%d)",
                        palette_count_colors(picture), NES_COLORS,
                        pixel_name(picture->pixels[i]).text, i % picture->width,
                        i / picture->width);
        palette->colors[palette->count++] = picture->pixels[i];
    }
    qsort(palette->colors, (size_t)palette->count, sizeof(pixel_t), darkest_first);
    return true;
}

/* Stores each different tile once, and returns how many there are. */
static int cut_into_tiles(const struct frame *indices, struct tile_format format,
                          struct bit_memory *patterns, int *tile_of_cell)
{
    int count = 0, columns = indices->width / TILE_SIDE;
    for (int cell = 0; cell < columns * indices->height / TILE_SIDE; cell++) {
        tile_store(patterns, format, count, indices, cell % columns * TILE_SIDE,
                   cell / columns * TILE_SIDE);
        int tile = 0;
        while (memcmp(bit_memory_word(patterns, tile * NES_TILE_BYTES),
                      bit_memory_word(patterns, count * NES_TILE_BYTES),
                      (size_t)NES_TILE_BYTES * 8) != 0)
            tile++;
        tile_of_cell[cell] = tile;
        if (tile == count)
            count++;
    }
    return count;
}

bool nes_art_from_picture(struct nes_art *art, const struct design *design,
                          const struct frame *picture, struct error *error)
{
    struct nes_map map = nes_map_of(design);
    if ((picture->width != NES_WIDTH || picture->height != NES_HEIGHT) &&
        (picture->width != map.width || picture->height != map.height))
        return FAIL(error, "the picture is %dx%d, and this background is %dx%d%s", picture->width,
                    picture->height, map.width, map.height,
                    map.tables == 1 ? "; for two name tables, add mirroring=" : "");
    if (!find_palette(&art->palette, picture, error))
        return false;
    struct frame *indices = frame_copy(picture);
    for (int i = 0; i < frame_area(indices); i++)
        indices->pixels[i] = (pixel_t)palette_find(&art->palette, indices->pixels[i]);
    for (; art->palette.count < NES_COLORS; art->palette.count++)
        art->palette.colors[art->palette.count] = design->palette.colors[art->palette.count];

    int tile_of_cell[2 * NES_CELLS] = {0};
    art->tables[NAME_TABLE] = copy_name_table(design);
    art->tables[PATTERN_TABLE] = bit_memory_new(COUNT_OF(tile_of_cell) * NES_TILE_BYTES, 8);
    int count =
        cut_into_tiles(indices, tile_format_of(design), &art->tables[PATTERN_TABLE], tile_of_cell);
    art->tables[PATTERN_TABLE].words = count * NES_TILE_BYTES;
    frame_free(indices);
    for (int y = 0; y < map.height; y += TILE_SIDE) {
        for (int x = 0; x < map.width; x += TILE_SIDE) {
            int row = y % picture->height / TILE_SIDE, column = x % picture->width / TILE_SIDE;
            int tile = tile_of_cell[row * picture->width / TILE_SIDE + column];
            if (tile >= tile_capacity(design))
                return FAIL(
                    error,
                    "the picture has %d different tiles, and the pattern table holds %d: the "
                    "first that does not fit is at (%d,%d)",
                    count, tile_capacity(design), x, y);
            bit_memory_set(&art->tables[NAME_TABLE], nes_cell_at(map, x, y), 0, 8, (uint32_t)tile);
        }
    }
    return true;
}

static struct bit_memory bytes_of(const char *data, int count)
{
    struct bit_memory bytes = bit_memory_new(count, 8);
    for (int i = 0; i < count; i++)
        bit_memory_set(&bytes, i, 0, 8, (unsigned char)data[i]);
    return bytes;
}

bool nes_art_from_chr(struct nes_art *art, const struct design *design, const struct text *file,
                      int bank, struct error *error)
{
    int64_t length = (int64_t)file->length, start = (int64_t)bank * BANK_BYTES;
    if (length == 0 || length % NES_TILE_BYTES)
        return FAIL(error, "it has %zu bytes, and a .chr file has %d for each tile", file->length,
                    NES_TILE_BYTES);
    if (start >= length)
        return FAIL(error, "it has %zu bytes, too few for bank=%d", file->length, bank);
    int count = (int)min64(length - start, BANK_BYTES) / NES_TILE_BYTES;
    /* Tools pad a bank with empty tiles, which a smaller table can do without. */
    int used = count * NES_TILE_BYTES;
    while (used > 0 && file->data[start + used - 1] == 0)
        used--;
    used = (used + NES_TILE_BYTES - 1) / NES_TILE_BYTES;
    if (used > tile_capacity(design))
        return FAIL(error, "it has %d tiles, and the pattern table holds %d", used,
                    tile_capacity(design));
    count = (int)min64(count, tile_capacity(design));

    struct bit_memory bytes = bytes_of(file->data + start, count * NES_TILE_BYTES);
    struct frame *indices = frame_new(TILE_SIDE, TILE_SIDE, 0);
    art->tables[PATTERN_TABLE] = bit_memory_new(bytes.words, 8);
    for (int tile = 0; tile < count; tile++) {
        tile_draw(&bytes, chr_format, tile, indices, 0, 0);
        tile_store(&art->tables[PATTERN_TABLE], tile_format_of(design), tile, indices, 0, 0);
    }
    frame_free(indices);
    bit_memory_free(&bytes);
    return true;
}

bool nes_art_from_nam(struct nes_art *art, const struct design *design, const struct text *file,
                      bool is_second, struct error *error)
{
    struct nes_map map = nes_map_of(design);
    size_t length = file->length, screens = length > NES_TABLE_BYTES ? 2 : 1;
    if (length != screens * NES_CELLS && length != screens * NES_TABLE_BYTES)
        return FAIL(error, "it has %zu bytes, and a .nam file has %d, or %d with attributes",
                    length, NES_CELLS, NES_TABLE_BYTES);
    int first_table = is_second ? 1 : 0;
    if (first_table + (int)screens > map.tables)
        return FAIL(error, "it is more than the name table%s can take%s", plural(map.tables),
                    map.tables == 1 ? "; for two, add mirroring=" : "");
    if (!is_second)
        art->tables[NAME_TABLE] = copy_name_table(design);
    for (int table = first_table; table < map.tables; table++) {
        const char *tiles = file->data + (screens == 2 && table ? length / 2 : 0);
        for (int cell = 0; cell < NES_CELLS; cell++) {
            int tile = (unsigned char)tiles[cell];
            if (tile >= tile_capacity(design))
                return FAIL(error,
                            "column %d of row %d uses tile %d, and the pattern table holds %d",
                            cell % NES_COLUMNS, cell / NES_COLUMNS, tile, tile_capacity(design));
            bit_memory_set(&art->tables[NAME_TABLE], table * map.second_table + cell, 0, 8,
                           (uint32_t)tile);
        }
    }
    return true;
}

struct frame *nes_draw_name_table(const struct design *design, const struct palette *palette)
{
    enum { OUTLINE = 0xFF2020 };
    struct nes_map map = nes_map_of(design);
    struct frame *picture = frame_new(map.width, map.height, 0);
    for (int i = 0; i < frame_area(picture); i++)
        picture->pixels[i] = nes_look_up(design, map, i % map.width, i / map.width, 0).color;
    palette_apply(palette, picture);

    /* The screen wraps round the map, so it is outlined at each place where a part of it shows. */
    struct logic x = design->step.after[SCROLL_X], y = design->step.after[SCROLL_Y];
    for (int copy = 0; copy < 4 && !x.unknown && !y.unknown; copy++)
        draw_outline(picture, (int)x.bits % map.width - copy % 2 * map.width,
                     (int)y.bits % map.height - copy / 2 * map.height, NES_WIDTH, NES_HEIGHT,
                     OUTLINE);
    return picture;
}
