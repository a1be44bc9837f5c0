/* Ends a run whose clock is X or does not tick. Such a testbench can spin for ever with no event
 * that a callback would see, so a timer does the watching. It counts processor time, which a
 * paused window, vvp's prompt or a busy machine does not use up. */
#pragma once

#include "icarus/probe.h"
#include "run/screen.h"

struct clock {
    struct probe probe;
    volatile uint64_t edges;
    uint64_t edge_time;
    struct screen *screen;

    /* The watchdog's own. */
    uint64_t edges_seen;
    int idle_checks;
};

void watchdog_start(void);
void watchdog_add(struct clock *clock);
/* Reports a clock that ended the run, or that a capture never saw tick. */
void watchdog_close(void);

void clock_pulse(struct clock *clock, uint64_t time);

/* Call on each edge that samples. */
static inline void clock_count_edge(struct clock *clock, uint64_t time)
{
    uint64_t edges = ++clock->edges;
    if (edges % SCREEN_PULSE_CLOCKS <= 4)
        clock_pulse(clock, time);
}
