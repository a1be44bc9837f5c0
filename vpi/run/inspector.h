/* Through this, the window and the report ask watch/causes/ about the latest frame of a screen. */
#pragma once

#include "io/reports/cause.h"
#include "run/screens/screen.h"

/* This name paints each pixel by the line that drew it. */
#define PAINT_LINES "lines"

struct painting {
    struct frame *picture;
    struct text legend;
};

/* Deadlines are on run_wall_time's clock, and may be INFINITY. */
struct deadlines {
    double for_cause, for_dates;
};

struct inspector {
    /* Makes it possible to ask about a screen. Call before its first checkpoint is made. */
    void (*prepare)(struct screen *screen);
    /* The cause is empty if there is no answer. */
    struct cause (*explain)(struct screen *screen, struct drawn_pixel pixel,
                            struct deadlines deadlines);
    /* Finds out more about a line that is not complete. */
    void (*open)(struct screen *screen, struct cause *cause, int line);
    /* `path` is a signal's, or PAINT_LINES. With no picture, the legend says why. */
    struct painting (*paint)(struct screen *screen, const char *path);
    /* Runs in the copy that one of the calls above has woken. */
    void (*answer)(struct screen *screen, const struct text *question);
};
