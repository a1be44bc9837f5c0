/* The NES tile background: its signals and tables, and art for them. */
#pragma once

#include "designs/design.h"
#include "picture/bit_memory.h"

enum nes_signal {
    SCROLL_X = SIGNAL_RST_N + 1,
    SCROLL_Y,
    SCAN_X,
    SCAN_Y,
    PIXEL_VALID,
    PIXEL_COLOR,
    FRAME_DONE,
};

enum nes_memory { NAME_TABLE, PATTERN_TABLE };

enum {
    NES_WIDTH = 256,
    NES_HEIGHT = 240,
    NES_COLUMNS = 32,
    NES_CELLS = 960,
    NES_TILE_BYTES = 16,
    NES_COLORS = 4,
};

/* New contents for the start of each table. One with no words is to be left as it is. */
struct nes_art {
    struct bit_memory tables[2];
    struct palette palette; /* empty if the art has no colours of its own */
};

/* Each of these checks the art against the size of the design's tables. */
bool nes_art_from_picture(struct nes_art *art, const struct design *design,
                          const struct frame *picture, struct error *error);
bool nes_art_from_chr(struct nes_art *art, const struct design *design, const struct text *file,
                      int bank, struct error *error);
bool nes_art_from_nam(struct nes_art *art, const struct design *design, const struct text *file,
                      struct error *error);

/* The whole name table, with the corner of the scroll window and its wrapped edges outlined. */
struct frame *nes_draw_name_table(const struct design *design, const struct palette *palette);

/* What the tables hold at one point of the unscrolled background. */
struct nes_lookup {
    int cell;
    struct logic tile;
    pixel_t color; /* an index, or PIXEL_UNKNOWN */
};

/* `old_tables` has a bit for each table that is to be read as it was before the present step. */
struct nes_lookup nes_look_up(const struct design *design, int x, int y, unsigned old_tables);
