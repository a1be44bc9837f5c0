/* The measured timing of one frame, and the ways in which it departs from a video mode. */
#pragma once

#include <stdint.h>

#include "picture/capture/video_mode.h"
#include "picture/raster.h"

struct timing {
    const struct video_mode *mode; /* NULL if none matches */
    struct raster raster;
    int width, height;
    uint64_t line_ticks; /* how long a line lasts, or 0 */
    bool is_complete;    /* measured from one vsync to the next */
    bool is_broken;
    int odd_line_clocks;  /* the length of a line that is unlike the rest, or 0 */
    int odd_pulse_clocks; /* the same for a pulse of hsync, or a line of the enable */
    int lag;              /* clocks by which colour lags a data enable, unless delay= is given */
    bool lag_is_corrected;
    struct {
        bool is_seen;
        int x, y; /* in the picture's coordinates */
        uint64_t time;
        const char *placed_by; /* the rule that placed the picture; NULL if that place is certain */
    } stray;                   /* the first colour outside the picture */

    /* These are reported as they happen, with no raster. */
    int64_t silent_clocks;   /* since the last pulse of a sync, if the next is overdue */
    const char *silent_sync; /* the name of that sync */
    int usual_line_clocks;   /* the length of the other lines, if odd_line_clocks is set */
    int resting_lines;       /* how many lines had no pulse of hsync, around a pulse of vsync */
    /* Periods have this many lines and one more in turn, without the half line of interlacing. */
    int alternating_lines;
    bool clock_has_stopped;
    const char *unknown_sync; /* the name of a sync that has gone X */
};

enum departure {
    DEPARTURE_SILENCE,
    DEPARTURE_UNKNOWN_SYNC,
    DEPARTURE_RESTING_HSYNC,
    DEPARTURE_NO_HALF_LINE,
    DEPARTURE_LAG,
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

/* Whether the timing departs from the mode in this way. If so, it adds a description. `mode` may be
 * NULL: some departures need none. */
bool timing_departs(const struct timing *timing, const struct video_mode *mode,
                    enum departure departure, struct text *words);
