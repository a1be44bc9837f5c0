/* The NES tile background: its signals and tables, and art for them.
 *
 * Not modelled: attribute tables, sprites, four name tables, and a scroll that is latched. */
#pragma once

#include "designs/design.h"
#include "picture/bit_memory.h"

enum nes_signal {
    PLANES = FIRST_SETTING,
    MIRRORING,
    SCROLL_X = FIRST_OWN_SIGNAL,
    SCROLL_Y,
    SCAN_X,
    SCAN_Y,
    PIXEL_VALID,
    PIXEL_COLOR,
    FRAME_DONE,
};

/* The values of those two settings. */
enum { PLANES_APART = 2 };
enum { ONE_TABLE, TABLES_SIDE_BY_SIDE, TABLES_STACKED };

enum nes_memory { NAME_TABLE, PATTERN_TABLE };

enum {
    NES_WIDTH = 256,
    NES_HEIGHT = 240,
    NES_COLUMNS = 32,
    NES_CELLS = 960,
    NES_TABLE_BYTES = 1024, /* with the attribute bytes that a real one has */
    NES_TILE_BYTES = 16,
    NES_COLORS = 4,
};

/* The background, which is one screen or two. */
struct nes_map {
    int width, height, tables;
    int second_table;      /* the word at which the second name table starts */
    bool planes_are_apart; /* a tile's two planes are 8 bytes apart, and not interleaved by row */
};

struct nes_map nes_map_of(const struct design *design);
/* The word of the name table that holds the tile at this point of the map. */
int nes_cell_at(struct nes_map map, int x, int y);

/* New contents for the start of each table. One with no words is to be left as it is. */
struct nes_art {
    struct bit_memory tables[2];
    struct palette palette; /* empty if the art has no colours of its own */
};

/* Each of these checks the art against the size of the design's tables. Art for one screen goes
 * into both name tables, unless `is_second` is set. */
bool nes_art_from_picture(struct nes_art *art, const struct design *design,
                          const struct frame *picture, struct error *error);
bool nes_art_from_chr(struct nes_art *art, const struct design *design, const struct text *file,
                      int bank, struct error *error);
bool nes_art_from_nam(struct nes_art *art, const struct design *design, const struct text *file,
                      bool is_second, struct error *error);

/* The whole map, with the part that is on the screen outlined. */
struct frame *nes_draw_name_table(const struct design *design, const struct palette *palette);

/* What the tables hold at one point of the unscrolled background. */
struct nes_lookup {
    int cell;
    struct logic tile;
    pixel_t color; /* an index, or PIXEL_UNKNOWN */
};

/* `old_tables` has a bit for each table that is to be read as it was before the present step. */
struct nes_lookup nes_look_up(const struct design *design, struct nes_map map, int x, int y,
                              unsigned old_tables);
