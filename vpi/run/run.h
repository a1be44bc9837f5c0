/* One simulation, from its plusargs to its closing line. Nothing in run/ knows which simulator
 * that is: it reaches it through the host. */
#pragma once

#include "io/result.h"
#include "run/options.h"

struct host {
    void (*print)(const char *text);
    uint64_t (*now)(void);
    /* Ends the simulation: at once, or when the testbench has had the rest of this time step. */
    void (*finish)(bool at_once);
    const char *title;  /* the testbench */
    const char *folder; /* the plugin's, where the viewer is looked for */
    int precision;
};

struct run {
    struct host host;
    struct options plusargs;
    struct results results;
    uint64_t clock_period; /* of any watched clock, to size a view of waveforms; or 0 */
    double began;
    bool is_finishing;  /* the end has been asked for */
    bool was_cut_short; /* so what did not get to happen is no news */
    bool was_closed;    /* the user closed the window */
    bool has_ended;
    volatile int signal; /* the one that ended the run, or 0 */
};

extern struct run run;

/* The task options that are also plusargs. */
#define RUN_SOURCE_OPTIONS                                                                         \
    "mode horizontal vertical size origin clocks edge polarity delay format palette view unknown " \
    "timeout"
#define RUN_FILM_OPTIONS "scale every skip count fps lossless"
#define RUN_GOLDEN_OPTIONS "tolerance max_pixels ignore"
#define RUN_SHARED_OPTIONS                                                                         \
    "screen hold " RUN_SOURCE_OPTIONS " " RUN_FILM_OPTIONS " " RUN_GOLDEN_OPTIONS

/* Reads the +gamevpi. words among the arguments. */
void run_start(const struct host *host, int argument_count, char *const *arguments);
/* Ends the run because of a failure that has been told. */
void run_abort(void);
/* Closes every output and prints the closing line. Returns the exit status. */
int run_end(void);

/* Applies the plusargs that ask for frames. Call once, when the screens of the first time step
 * exist. */
void run_attach_plusargs(void);

/* Puts a relative path under +gamevpi.out. The caller frees it. */
char *run_output_path(const char *path);
/* Seconds on a clock that never jumps. */
double run_wall_time(void);
