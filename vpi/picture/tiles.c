#include "picture/tiles.h"

static int byte_of(struct tile_format format, int tile, int row, int plane)
{
    return tile * tile_bytes(format) +
           (format.apart ? plane * TILE_SIDE + row : row * format.planes + plane);
}

void tile_draw(const struct bit_memory *bytes, struct tile_format format, int tile,
               struct frame *indices, int left, int top)
{
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            struct logic index = {0};
            for (int plane = 0; plane < format.planes; plane++) {
                struct logic bit = bit_memory_get(bytes, byte_of(format, tile, y, plane), 7 - x, 1);
                index.bits |= bit.bits << plane;
                index.unknown |= bit.unknown;
            }
            frame_row(indices, top + y)[left + x] =
                index.unknown ? PIXEL_UNKNOWN : (pixel_t)index.bits;
        }
    }
}

void tile_store(struct bit_memory *bytes, struct tile_format format, int tile,
                const struct frame *indices, int left, int top)
{
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x++)
            for (int plane = 0; plane < format.planes; plane++)
                bit_memory_set(bytes, byte_of(format, tile, y, plane), 7 - x, 1,
                               frame_row(indices, top + y)[left + x] >> plane);
}
