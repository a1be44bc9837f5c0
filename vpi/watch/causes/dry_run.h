/* A dump must start before the failure or the pixel that it is about. A dry run is a silent copy of
 * the run that goes ahead, and finds out when those are. */
#pragma once

#include "run/screens/screen.h"

struct lookahead {
    /* These describe the first frame that would be saved. The width is 0 if it never came. */
    int width;
    uint64_t line_ticks;

    /* The pixel to explain, or else that frame's first pixel. */
    struct drawn_pixel pixel;

    bool has_failure;
    uint64_t failure_time, clock_ticks;
};

/* Forks the copy and waits for it. Call before time starts. `waits_for_failure` lets the copy run
 * on past the pixel. It returns in the copy too. */
struct dry_run *dry_run_hold(struct run *run, bool waits_for_failure);
/* In the copy, starts to watch the screen's frames. */
void dry_run_follow(struct dry_run *dry_run, struct screen *screen);
const struct lookahead *dry_run_lookahead(const struct dry_run *dry_run);
