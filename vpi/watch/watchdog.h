/* Gives up on a clock that does not tick. A testbench can spin for ever with no event that a probe
 * would see, so the watchdog counts time steps while the clock is still. */
#pragma once

#include "run/screens/screen.h"

struct clock {
    struct probe probe;
    uint64_t edges, edge_time;
    struct screen *screen;

    /* Only the watchdog uses these. */
    uint64_t edges_seen, edge_time_seen, next_poll_time;
    int64_t idle_steps;
    struct deferred poll;
};

/* Call once the probe is attached, and the simulation has started. */
void watchdog_start(struct clock *clock, struct screen *screen);

/* Returns the present time, or the time of the last edge if only the watchdog's own timer has kept
 * the simulation going. */
uint64_t clock_now(const struct clock *clock);

/* Call on each edge that samples. */
static inline void clock_count_edge(struct clock *clock, uint64_t time)
{
    clock->edges++;
    clock->edge_time = time;
}
