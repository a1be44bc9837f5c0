/* Stands in for a testbench: drives the clocks and the reset, and holds the other inputs. */
#pragma once

#include "watch/wiring.h"

enum { MAX_RESETS = 4 };

struct input_pin {
    handle_t signal;
    char *digits;
    bool is_clock, is_set; /* the second by the user */
};

struct reset {
    struct pin pin;
    bool is_active_low;
};

struct driver {
    struct run *run;
    handle_t design, clock; /* the first of its clocks */
    struct input_pin *inputs;
    int input_count;
    struct reset resets[MAX_RESETS];
    int reset_count;
    uint64_t half_period;
    struct deferred step;
};

/* Finds what each input is for. Under a testbench that is all. NULL after an error. */
struct driver *driver_new(struct run *run, handle_t design, bool is_driven, struct error *error);
/* Drives the design from time 0. */
void driver_start(struct driver *driver);
/* Resets it once more, with the inputs and resets as they have been changed. */
void driver_reset_again(struct driver *driver);
struct input_pin *driver_input(const struct driver *driver, handle_t signal);

/* These add words such as " reset=rst_n", " reset_active=low" and " set=sw=0", as plusargs say
 * them. */
void driver_describe_reset(const struct driver *driver, struct text *words);
void driver_describe_levels(const struct driver *driver, struct text *words);
