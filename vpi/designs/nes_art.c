/* Art for the NES background: pictures and NES tools' files into tables, and tables into a map. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "designs/nes.h"
#include "picture/color.h"
#include "picture/draw.h"
#include "picture/tiles.h"

enum { MAX_TILES = 256, BANK_BYTES = MAX_TILES * NES_TILE_BYTES, ATTRIBUTE_BYTES = 64 };

static const struct tile_format interleaved = {2, false}, apart = {2, true};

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
                        pixel_name(picture->pixels[i]).text, i % NES_WIDTH, i / NES_WIDTH);
        palette->colors[palette->count++] = picture->pixels[i];
    }
    qsort(palette->colors, (size_t)palette->count, sizeof(pixel_t), darkest_first);
    return true;
}

/* Stores each different tile once, and returns how many there are. */
static int cut_into_tiles(const struct frame *indices, struct bit_memory *patterns,
                          int *tile_of_cell)
{
    int count = 0;
    for (int cell = 0; cell < NES_CELLS; cell++) {
        tile_store(patterns, interleaved, count, indices, cell % NES_COLUMNS * TILE_SIDE,
                   cell / NES_COLUMNS * TILE_SIDE);
        int tile = 0;
        while (memcmp(bit_memory_word(patterns, tile * NES_TILE_BYTES),
                      bit_memory_word(patterns, count * NES_TILE_BYTES),
                      (size_t)NES_TILE_BYTES * 8) != 0)
            tile++;
        tile_of_cell[cell] = tile;
        count += tile == count;
    }
    return count;
}

bool nes_art_from_picture(struct nes_art *art, const struct design *design,
                          const struct frame *picture, struct error *error)
{
    if (picture->width != NES_WIDTH || picture->height != NES_HEIGHT)
        return FAIL(error, "the picture is %dx%d, and a background is %dx%d", picture->width,
                    picture->height, NES_WIDTH, NES_HEIGHT);
    if (!find_palette(&art->palette, picture, error))
        return false;
    struct frame *indices = frame_copy(picture);
    for (int i = 0; i < frame_area(indices); i++)
        indices->pixels[i] = (pixel_t)palette_find(&art->palette, indices->pixels[i]);
    for (; art->palette.count < NES_COLORS; art->palette.count++)
        art->palette.colors[art->palette.count] = design->palette.colors[art->palette.count];

    int tile_of_cell[NES_CELLS];
    art->tables[NAME_TABLE] = bit_memory_new(NES_CELLS, 8);
    art->tables[PATTERN_TABLE] = bit_memory_new(NES_CELLS * NES_TILE_BYTES, 8);
    int count = cut_into_tiles(indices, &art->tables[PATTERN_TABLE], tile_of_cell);
    art->tables[PATTERN_TABLE].words = count * NES_TILE_BYTES;
    frame_free(indices);
    for (int cell = 0; cell < NES_CELLS; cell++) {
        if (tile_of_cell[cell] >= tile_capacity(design))
            return FAIL(error,
                        "the picture has %d different tiles, and the pattern table holds %d: the "
                        "first that does not fit is at (%d,%d)",
                        count, tile_capacity(design), cell % NES_COLUMNS * TILE_SIDE,
                        cell / NES_COLUMNS * TILE_SIDE);
        bit_memory_set(&art->tables[NAME_TABLE], cell, 0, 8, (uint32_t)tile_of_cell[cell]);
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
        tile_draw(&bytes, apart, tile, indices, 0, 0);
        tile_store(&art->tables[PATTERN_TABLE], interleaved, tile, indices, 0, 0);
    }
    frame_free(indices);
    bit_memory_free(&bytes);
    return true;
}

bool nes_art_from_nam(struct nes_art *art, const struct design *design, const struct text *file,
                      struct error *error)
{
    if (file->length != NES_CELLS && file->length != NES_CELLS + ATTRIBUTE_BYTES)
        return FAIL(error, "it has %zu bytes, and a .nam file has %d, or %d with attributes",
                    file->length, NES_CELLS, NES_CELLS + ATTRIBUTE_BYTES);
    for (int cell = 0; cell < NES_CELLS; cell++)
        if ((unsigned char)file->data[cell] >= tile_capacity(design))
            return FAIL(error, "column %d of row %d uses tile %d, and the pattern table holds %d",
                        cell % NES_COLUMNS, cell / NES_COLUMNS, (unsigned char)file->data[cell],
                        tile_capacity(design));
    art->tables[NAME_TABLE] = bytes_of(file->data, NES_CELLS);
    return true;
}

struct frame *nes_draw_name_table(const struct design *design, const struct palette *palette)
{
    enum { OUTLINE = 0xFF2020 };
    struct frame *map = frame_new(NES_WIDTH, NES_HEIGHT, 0);
    for (int i = 0; i < frame_area(map); i++)
        map->pixels[i] = nes_look_up(design, i % NES_WIDTH, i / NES_WIDTH, 0).color;
    palette_apply(palette, map);

    /* The window is as large as the table, so it wraps: draw it at each place where part shows. */
    struct logic x = design->step.after[SCROLL_X], y = design->step.after[SCROLL_Y];
    for (int copy = 0; copy < 4 && !x.unknown && !y.unknown; copy++)
        draw_outline(map, (int)(x.bits % NES_WIDTH) - copy % 2 * NES_WIDTH,
                     (int)(y.bits % NES_HEIGHT) - copy / 2 * NES_HEIGHT, NES_WIDTH, NES_HEIGHT,
                     OUTLINE);
    return map;
}
