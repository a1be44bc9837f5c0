/* Drawing. Coordinates may be any 32-bit numbers: the work done is that of the visible part. */
#pragma once

#include "picture/frame.h"

/* Pixels drawn on a frame that keeps times are stamped with the frame's `time`. */
void draw_rect(struct frame *frame, int64_t x, int64_t y, int64_t width, int64_t height,
               pixel_t color);
void draw_outline(struct frame *frame, int64_t x, int64_t y, int64_t width, int64_t height,
                  pixel_t color);
/* Both ends are drawn. */
void draw_line(struct frame *frame, int64_t x0, int64_t y0, int64_t x1, int64_t y1, pixel_t color);
/* Draws the pixels whose distance from the centre is at most `radius`, or only the rim of those. */
void draw_circle(struct frame *frame, int64_t x, int64_t y, int64_t radius, bool filled,
                 pixel_t color);

enum { TEXT_ADVANCE = 6, TEXT_HEIGHT = 8 };

/* (x, y) is the top left corner. A character outside ASCII is drawn as a box. */
void draw_text(struct frame *frame, int64_t x, int64_t y, const char *text, int scale,
               pixel_t color);
int draw_text_width(const char *text, int scale);

/* A call of one of the functions above, kept so that it can be drawn later. */
struct figure {
    enum { FIGURE_RECT, FIGURE_LINE, FIGURE_CIRCLE, FIGURE_TEXT } kind;
    int64_t at[4]; /* the numbers that its function takes */
    pixel_t color;
    bool is_filled;
    const char *text;
    int scale;
};

void draw_figure(struct frame *frame, const struct figure *figure);

/* Points at a place, with a ring that shows on any background and leaves the place uncovered. */
void draw_marker(struct frame *frame, struct box place);
