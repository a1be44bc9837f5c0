/* A raster is the timing around a picture. A capture finds the picture wherever it is, so one that
 * has moved gives the same pixels. A golden stores its raster to catch that. */
#pragma once

#include "base/error.h"

/* A count that has not been seen is 0. A zeroed struct means that there is no raster. */
struct raster {
    int line_clocks, lines;
    int hsync_clocks; /* 0 for video with a data enable */
    int vsync_lines;
    bool hsync_high, vsync_high;
    /* The clocks from hsync's leading edge to the picture. With a data enable, it is the clocks by
     * which the colour lags the enable. */
    int origin_x;
    /* The lines from vsync's leading edge to the picture. Until a whole period has been seen it is
     * negative, and counts back from the next vsync. */
    int origin_y;
    int clocks_per_pixel;
};

/* Golden format 2: "format=2 line=800 lines=525 hsync=96,0 vsync=2,0 origin=144,35 clocks=1". */
struct raster_text {
    char text[160];
};
struct raster_text raster_format(const struct raster *raster);
bool raster_parse(struct raster *raster, const char *text, struct error *error);

/* Returns the raster as counted in a slower clock, which ticks `clocks_per_pixel` times a pixel.
 * Returns it unchanged if no whole divider gives such a clock. */
struct raster raster_in_divided_clock(struct raster raster, int clocks_per_pixel);
/* Adds a line for each difference. A count that either raster lacks is not compared. */
void raster_compare(const struct raster *golden, const struct raster *actual, struct text *words);
/* Whether `actual` has seen something that `golden` has not. */
bool raster_adds_to(const struct raster *golden, const struct raster *actual);
