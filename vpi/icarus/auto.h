/* +gamevpi.auto: a picture with no edit to the testbench, or with no testbench at all. */
#pragma once

#include "icarus/sampler.h"

void auto_start(void);

enum role {
    ROLE_CLOCK,
    ROLE_RESET,
    ROLE_HSYNC,
    ROLE_VSYNC,
    ROLE_DE,
    ROLE_R,
    ROLE_G,
    ROLE_B,
    ROLE_RGB,
    ROLE_TINY_VGA,
    ROLE_Y,
    ROLE_COUNT
};

/* What the signals of one module are for, as far as their names tell. */
struct casting {
    vpiHandle module;
    vpiHandle roles[ROLE_COUNT]; /* NULL where there is none */
    struct wiring wiring;
    struct handles inputs;
    int reset_bit; /* where the reset is one bit of a vector */
    bool is_known_design;
};

/* False if the module has no video signals. Also false, with an error that is not empty, if it
 * seems to have some but a role is unfilled or has several candidates. The caller frees inputs. */
bool casting_find(struct casting *casting, vpiHandle module, bool is_driven, struct error *error);
/* Adds "clk=clk hsync=vga_hs ...", in the words of the plusargs that would correct it. */
void casting_describe(const struct casting *casting, struct text *text);

/* Whether a name says active low: rst_n, nreset, btnN_n. */
bool name_is_active_low(const char *name);
/* The level at which an input does nothing, or lets the design run. */
bool name_idles_high(const char *name);

/* Drives clock, reset and the other inputs from time 0. Adds the inputs' values to `text`. */
bool driver_start(const struct casting *casting, struct text *text, struct error *error);
