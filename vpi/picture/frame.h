/* A frame: a picture in which each pixel is a known colour, X/Z, or never written. */
#pragma once

#include <stdint.h>

#include "picture/raster.h"

/* A known pixel is 0xRRGGBB. The two special values have a flag in the top byte, so that they equal
 * no colour. Their low bytes are the marker colour in which they are painted. */
typedef uint32_t pixel_t;
enum {
    PIXEL_RGB = 0x00FFFFFF,
    PIXEL_UNKNOWN = 0x01FF00FF,
    PIXEL_UNWRITTEN = 0x0200FFFF,
};

enum { FRAME_MAX_SIDE = 16384, FRAME_MAX_PIXELS = 4096 * 4096 };

struct box {
    int x, y, width, height;
};

/* The shape of a picture or a pixel. Only the ratio counts. */
struct aspect {
    int width, height;
};

/* Pixels from index `first` on were drawn `step` ticks apart, the first of them at `time`. */
struct stripe {
    int first;
    uint64_t time, step;
};

/* The first pixel that is lit in the blanking, counted from the picture's corner. */
struct stray {
    bool is_seen;
    int x, y;
};

/* What a design's blanking pins, or its data enable, did in a frame. */
struct blanking_seen {
    bool is_ever[2];   /* whether the first pin was ever low, and ever high, inside the picture */
    int width, height; /* of the area that they leave visible; 0 if they blank only during sync */
    bool is_needed;    /* the design draws outside the picture, and only they hide that */
};

enum { FRAME_MARGIN = 8 };

struct frame {
    int width, height;
    pixel_t *pixels; /* row by row */
    int64_t number;

    /* When the pixels were drawn, in simulator ticks. A scan has stripes, and a frame drawn in any
     * order has a time for each pixel. With neither, all were drawn at `time`. */
    uint64_t time; /* when the frame was complete */
    uint64_t *times;
    struct stripe *stripes;
    int stripe_count;

    struct raster raster;         /* the timing of the signal that it came from, if that has sync */
    char flaw[200];               /* what is wrong with a broken frame; empty for a good one */
    int standard_dx, standard_dy; /* how far the crop lies from its video mode's standard one */

    /* These three are set only if the capture's settings have `keeps_margins`. */
    pixel_t *margins;   /* for each row, FRAME_MARGIN pixels before it and as many after; or NULL */
    struct stray stray; /* light within a few pixels of the picture does not count */
    struct blanking_seen blanking_seen;

    bool has_strip;   /* a strip that shows the board has been added to the picture */
    struct box drawn; /* with a strip: the part that the design drew, which may be empty */

    struct box filling; /* in a golden: the pixels that were X while a pipeline filled */
    bool is_foreign;    /* it was read from a file that another program wrote */
};

bool frame_size_allowed(int64_t width, int64_t height, struct error *error);

/* The size must be an allowed one. */
struct frame *frame_new(int width, int height, pixel_t fill);
/* The pixels start as never written, and each has a time of its own. */
struct frame *frame_new_timed(int width, int height);
struct frame *frame_copy(const struct frame *frame);
void frame_free(struct frame *frame);

/* Returns a copy at another size, without blending. */
struct frame *frame_resized(const struct frame *frame, int width, int height);
/* Returns a copy of a scanned frame, with its pixels and their times moved right and down. The gap
 * is filled from its margins, and with black beyond those. */
struct frame *frame_shifted(const struct frame *frame, int dx, int dy);
/* Returns a copy with black added to the right and below. */
struct frame *frame_enlarged(const struct frame *frame, int width, int height);
void frame_paste(struct frame *target, const struct frame *source, int left, int top);

/* How many pixels equal `pixel`. `first`, if given, receives the index of the first. */
int frame_count(const struct frame *frame, pixel_t pixel, int *first);
/* Whether all its pixels are alike. */
bool frame_is_flat(const struct frame *frame);
/* Whether no pixel is X/Z or never written. */
bool frame_is_defined(const struct frame *frame);
/* Returns the largest number of columns that divides a scanned frame's width, its line length and
 * the distances between its changes of colour. Unless that is 1, `changes` receives their count. */
int frame_find_grid(const struct frame *frame, int *changes);
/* A pipeline is still filling if the X of frame 0 ends within its first line. Returns those pixels,
 * or an empty box. */
struct box frame_find_filling(const struct frame *frame);
uint64_t frame_time_of(const struct frame *frame, int index);

/* One pixel of a frame, and when it was drawn. */
struct drawn_pixel {
    int x, y;
    int64_t frame;
    pixel_t color;
    uint64_t time;  /* of the clock edge that drew it */
    uint64_t ticks; /* from one pixel to the next */
};

/* The place must be in the frame. */
struct drawn_pixel frame_pixel_at(const struct frame *frame, int x, int y);

/* Writes three bytes for each pixel of a row. X and never-written pixels get their markers. */
void frame_row_rgb(const struct frame *frame, int y, uint8_t *rgb);
/* CRC-32 of those bytes, row by row. */
uint32_t frame_crc(const struct frame *frame);

static inline int frame_area(const struct frame *frame)
{
    return frame->width * frame->height;
}

static inline bool frame_same_size(const struct frame *a, const struct frame *b)
{
    return a->width == b->width && a->height == b->height;
}

static inline pixel_t *frame_row(const struct frame *frame, int y)
{
    return frame->pixels + (size_t)y * (size_t)frame->width;
}

static inline bool frame_contains(const struct frame *frame, int64_t x, int64_t y)
{
    return x >= 0 && x < frame->width && y >= 0 && y < frame->height;
}

static inline bool pixel_is_known(pixel_t pixel)
{
    return pixel <= PIXEL_RGB;
}

/* Channel 0 is red, 1 green, 2 blue. */
static inline int pixel_channel(pixel_t pixel, int channel)
{
    return (int)(pixel >> (16 - 8 * channel) & 0xFF);
}

static inline pixel_t pixel_from_rgb(const uint8_t *rgb)
{
    return (pixel_t)rgb[0] << 16 | (pixel_t)rgb[1] << 8 | rgb[2];
}

/* For messages: "24'h00ff00", "X" or "never written". */
struct pixel_name {
    char text[16];
};
struct pixel_name pixel_name(pixel_t pixel);

/* Grows the box to hold the point. A box of width 0 is empty. */
void box_include(struct box *box, int x, int y);
bool box_contains(struct box box, int x, int y);
