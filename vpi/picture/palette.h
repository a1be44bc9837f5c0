/* Palettes: finding a picture's colours, and reducing them when there are too many. */
#pragma once

#include "picture/frame.h"

enum { PALETTE_MAX = 256 };

struct palette {
    int count;
    pixel_t colors[PALETTE_MAX];
};

/* From black to white in 2^bits even steps. */
void palette_greys(struct palette *palette, int bits);
/* The index of the colour, or -1. */
int palette_find(const struct palette *palette, pixel_t color);

/* Finds the colours inside `area`, in order of appearance, and writes an index for each pixel
 * there. Markers count as their colour. False if there are more than PALETTE_MAX. */
bool palette_index_exactly(const struct frame *frame, struct box area, struct palette *palette,
                           uint8_t *indices);
/* The same for any number of colours: similar ones share an index. */
void palette_index_reduced(const struct frame *frame, struct box area, struct palette *palette,
                           uint8_t *indices);
/* How many different colours the frame has. */
int palette_count_colors(const struct frame *frame);

/* Replaces each index by its colour. An index past the palette's end becomes unknown. */
void palette_apply(const struct palette *palette, struct frame *frame);
