/* Stands in for a testbench: drives the clocks and the reset, and holds the other inputs. */
#pragma once

#include "auto/clocks/clocks.h"
#include "watch/wiring.h"

enum { MAX_RESETS = 4 };

struct input_pin {
    handle_t signal;
    char *digits;
    bool is_clock;
    bool is_set;         /* +gamevpi.set gives its value */
    uint32_t taken_bits; /* those that a device has claimed */
};

struct reset {
    struct pin pin;
    bool is_active_low;
    bool is_shared; /* it was found by its use alone, so a key or a switch may have the pin too */
};

struct driver {
    struct run *run;
    handle_t design;
    handle_t clock; /* the main clock pin, or else an oscillator's output */
    struct input_pin *inputs;
    int input_count;
    struct reset resets[MAX_RESETS];
    int reset_count;
    struct clocks *clocks;
    /* Inputs change as the fastest clock falls. Under a testbench, these are NULL and 0. */
    const struct clock_source *fastest;
    uint64_t half_period;
    bool is_in_reset, is_reset_pressed, is_write_due;
    struct reset_button *reset_button; /* or NULL */
    struct deferred step, write_changes;
};

/* Finds what each input is for. Under a testbench, nothing more is done with the driver. Returns
 * NULL after an error. */
struct driver *driver_new(struct run *run, handle_t design, bool is_driven, struct error *error);
/* Finds the rate of each clock, and from that the length of the reset. */
bool driver_time_clocks(struct driver *driver, struct error *error);
/* Drives the design from time 0. */
void driver_start(struct driver *driver);
/* Makes this the first reset. One on the same pin is replaced, and any other is kept behind it.
 * Call before driver_start. */
void driver_replace_reset(struct driver *driver, struct reset reset);
/* Returns whether the pin is a reset that no key or switch may share. */
bool driver_has_reset_on(const struct driver *driver, struct pin pin);
/* Returns whether the pin is an input that is not a clock, a reset, or claimed by a device. */
bool driver_is_free(const struct driver *driver, struct pin pin);
/* Takes a free pin for a device. False if it is not free. */
bool driver_claim(struct driver *driver, struct pin pin);
bool driver_level(const struct driver *driver, struct pin pin);
/* The design gets the new level at the next falling edge of its clock. */
void driver_set(struct driver *driver, struct pin pin, bool level);
void driver_press_reset(struct driver *driver, bool is_pressed);
struct input_pin *driver_input(const struct driver *driver, handle_t signal);

/* These add words such as " reset=rst_n", " reset_active=low" and " set=sw=0", as plusargs say
 * them. */
void driver_describe_reset(const struct driver *driver, struct text *words);
void driver_describe_levels(const struct driver *driver, struct text *words);
