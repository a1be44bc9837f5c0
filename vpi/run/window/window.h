/* The window: it shows frames at their pace, takes keys, and goes back to any frame that has been.
 */
#pragma once

#include "run/screens/screen.h"

struct painting {
    struct frame *picture;
    struct text legend;
};

/* Through this, the window asks watch/causes/ to explain a pixel or paint a signal. It asks before
 * the frame concerned is drawn, and the answer is filled in by the time that frame is delivered. */
struct inspector {
    void (*explain)(struct screen *screen, struct drawn_pixel pixel, struct text *table);
    /* Returns false if the path names no signal that can be painted. If `painting` is NULL, it only
     * checks the path. */
    bool (*paint)(struct screen *screen, const char *path, int64_t frame,
                  struct painting *painting);
};

/* It does nothing for a screen that has a window, or in a run that is to have none. */
void window_open(struct call_site *site, struct screen *screen, const struct options *options);

/* Whether --watch has ended the run, to start it anew. */
bool window_is_reloading(const struct run *run);
/* Tells a window that --watch keeps open why there is no run. */
void window_show_refusal(const struct run *run, const char *why);
/* +gamevpi.input turns it off unless +gamevpi.show is given, so that a script runs without a
 * display. */
bool window_is_turned_off(const struct run *run);
