/* The measured timing of one frame, and the ways in which it departs from a video mode. */
#pragma once

#include <stdint.h>

#include "picture/capture/video_mode.h"

struct timing {
    const struct video_mode *mode; /* NULL if none matches */
    bool complete;                 /* measured from one vsync to the next */
    bool has_hsync;                /* a data enable shows neither hsync nor the origin */
    int width, height, clocks_per_pixel;
    int line_clocks, lines;
    int odd_line_clocks;   /* the length of a line that is unlike the rest, or 0 */
    int odd_pulse_clocks;  /* the same for a pulse of hsync, or a line of the enable */
    int64_t silent_clocks; /* since the last vsync, if the next is long overdue; or 0 */
    int hsync_clocks, vsync_lines;
    bool hsync_high, vsync_high;
    int origin_x, origin_y;
    struct {
        bool seen;
        int x, y; /* in the picture's coordinates */
        uint64_t time;
    } stray; /* the first colour outside the picture */
};

enum departure {
    DEPARTURE_SILENCE,
    DEPARTURE_SIZE,
    DEPARTURE_LINE_LENGTH,
    DEPARTURE_ODD_LINE,
    DEPARTURE_ODD_PULSE,
    DEPARTURE_LINE_COUNT,
    DEPARTURE_HSYNC_WIDTH,
    DEPARTURE_VSYNC_WIDTH,
    DEPARTURE_HSYNC_POLARITY,
    DEPARTURE_VSYNC_POLARITY,
    DEPARTURE_ORIGIN_X,
    DEPARTURE_ORIGIN_Y,
    DEPARTURE_BLANKING,
    DEPARTURE_COUNT
};

/* True if the timing departs from the mode in this way, which is then put into words. With no
 * mode, only silence, odd lines and colour in blanking can be told. */
bool timing_departs(const struct timing *timing, const struct video_mode *mode,
                    enum departure departure, struct text *words);
