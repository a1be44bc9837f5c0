/* Tiles of 8x8 pixels, stored as bit planes: a byte holds one plane of one row, leftmost pixel in
 * the top bit, and plane 0 is the lowest bit of the colour index. */
#pragma once

#include "picture/bit_memory.h"
#include "picture/frame.h"

enum { TILE_SIDE = 8 };

struct tile_format {
    int planes;
    bool apart; /* each plane is stored whole, as on the NES; if not, each row is */
};

static inline int tile_bytes(struct tile_format format)
{
    return TILE_SIDE * format.planes;
}

/* Draws a tile's colour indices with its corner at (left, top). */
void tile_draw(const struct bit_memory *bytes, struct tile_format format, int tile,
               struct frame *indices, int left, int top);
/* Stores the colour indices that have their corner at (left, top) as a tile. */
void tile_store(struct bit_memory *bytes, struct tile_format format, int tile,
                const struct frame *indices, int left, int top);
