/* A memory as a picture and back: a framebuffer, or a sheet of tiles. */
#pragma once

#include "picture/bit_memory.h"
#include "picture/palette.h"

struct memory_layout {
    int width, height;             /* 0 when not given */
    const char *format;            /* a colour format, or tiles1, tiles2 or tiles4; may be NULL */
    const struct palette *palette; /* may be NULL */
    bool planes_apart;             /* see struct tile_format */
    bool low_bits_first; /* if a word holds several pixels, the first is in its low bits */
};

struct frame *memory_to_picture(const struct bit_memory *memory, const struct memory_layout *layout,
                                struct error *error);

/* Encodes a picture for a memory that has `words` words of `word_bits`. `filled` receives only as
 * many words as the picture takes. The caller frees it. */
bool memory_from_picture(const struct frame *picture, const struct memory_layout *layout, int words,
                         int word_bits, struct bit_memory *filled, struct error *error);
