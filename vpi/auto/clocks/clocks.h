/* The clocks that gamevpi runs: the pins of a design that has no testbench, and the outputs of the
 * stand-ins for PLLs and oscillators, which stand_ins/common.v declares.
 *
 * The command's brief has a line for each clock, such as "top.clk -rs top.pll": its path, its
 * flags, and the PLLs that it feeds. The flag r means that something reads it, and s that it makes
 * the video's sync. A clock that is not read is not run. If no line names a PLL, its source is
 * measured during the run.
 *
 * Not modelled: jitter, the time that a real PLL takes to lock, and periods that are not whole
 * ticks. */
#pragma once

#include "run/checks/check.h"

/* A chain of PLLs is followed no further than this, since it may be a loop. */
enum { MAX_PLL_CHAIN = 8 };

struct clock_source {
    struct host_clock drive;
    const char *name;
    double hz;
    const char *origin; /* where the rate comes from, or NULL for a guess */
    bool is_read, makes_sync;
    bool is_main;    /* it is the pin that an hz= with no name is about */
    struct pll *pll; /* the PLL that makes it, or NULL for a pin */
    double times;    /* its rate divided by that of its PLL's source, or 0 if that is not stated */
    double named_hz; /* otherwise, the rate that its name states, or -1 if that is unknown */
    double delay, duty;              /* as fractions of the period */
    struct clock_source *complement; /* if it is the inverted pin of a pair, the other pin */
};

struct pll {
    struct clocks *clocks;
    handle_t scope, source, stop, locked;
    double stated_hz;
    bool is_oscillator;
    struct clock_source *feeder; /* the clock at its source, or NULL if that is not known */
    int feeder_match; /* how many parts of the PLL's path the feeder's line has matched */

    /* Kept by pll.c. */
    struct probe source_probe, stop_probe;
    uint64_t rose_at, period, locks_at;
    bool is_running, was_in_reset;
    bool is_watched;    /* its source is measured during the run */
    bool is_polling;    /* a timer checks that its source still runs */
    bool trusts_source; /* its source is known to keep its pace, so the measuring is paused */
    struct deferred lock, poll;
};

struct clocks {
    struct run *run;
    struct clock_source **sources;
    struct pll **plls;
    int count, pll_count;
    double ticks_a_second;
    uint64_t first_edge, reset_ends; /* under a testbench, both are 0 */
    bool has_started;
    struct deferred review;
};

/* clocks.c. Finds the stand-ins, at the first call. */
struct clocks *clocks_of(struct run *run);
struct clock_source *clocks_add_pin(struct clocks *clocks, handle_t pin);
/* Gives each the lengths of its levels, from its rate. Those whose rates have a simple ratio keep
 * it exactly. */
void clocks_set_periods(struct clock_source *const *sources, int count, double ticks_a_second);

static inline uint64_t clock_period(const struct clock_source *source)
{
    return source->drive.lasts[0] + source->drive.lasts[1];
}

/* rates.c. For a design with no testbench: finds each rate, logs them, and sets the periods.
 * Returns the fastest clock that runs, or NULL after an error. */
struct clock_source *clocks_find_rates(struct clocks *clocks, struct error *error);
/* What +gamevpi.hz or the project says of a pin, or 0. `is_main` lets an hz= with no name count. */
double clocks_stated_rate(struct run *run, const char *pin, bool is_main, const char **origin);

/* pll.c. Call before time starts. */
void plls_start(struct clocks *clocks);
/* Returns an output's rate divided by its source's. `source_hz` is 0 if the source's rate is not
 * known. */
double pll_ratio(const struct clock_source *output, double source_hz);
