/* A raster is the timing around a picture. A golden stores it, because capture forgives timing as
 * a monitor does: a picture that has moved gives the same pixels. */
#pragma once

#include "base/error.h"

/* A count that has not been seen is 0. A zeroed struct means that there is no raster. */
struct raster {
    int line_clocks, lines;
    int hsync_clocks; /* a data enable shows no hsync */
    int vsync_lines;
    bool hsync_high, vsync_high;
    /* Clocks after hsync's leading edge, or by which colour lags a data enable. */
    int origin_x;
    /* Lines after vsync's leading edge. Negative until a whole period has been seen: the lines
     * before the next vsync. */
    int origin_y;
    int clocks_per_pixel;
};

/* Golden format 2: "format=2 line=800 lines=525 hsync=96,0 vsync=2,0 origin=144,35 clocks=1". */
struct raster_text {
    char text[160];
};
struct raster_text raster_format(const struct raster *raster);
bool raster_parse(struct raster *raster, const char *text, struct error *error);

/* The same raster, counted in a clock that is divided so as to give this many a pixel; or as it is,
 * if there is no such clock. */
struct raster raster_in_divided_clock(struct raster raster, int clocks_per_pixel);
/* Adds a line for each difference in what both have seen. */
void raster_compare(const struct raster *golden, const struct raster *actual, struct text *words);
/* Whether `actual` has seen something that `golden` has not. */
bool raster_adds_to(const struct raster *golden, const struct raster *actual);
