/* Feeds a capture from signals. On each clock edge it passes the values that they had before that
 * time step, which is what a flip-flop sees, whatever order the simulator runs things in. */
#pragma once

#include "icarus/simulator.h"
#include "run/screen.h"

enum wire {
    WIRE_HSYNC,
    WIRE_VSYNC,
    WIRE_ENABLE,
    WIRE_X,
    WIRE_Y,
    WIRE_R,
    WIRE_G,
    WIRE_B,
    WIRE_COLOR,
    WIRE_COUNT
};

struct wiring {
    enum {
        WIRING_VGA,
        WIRING_TINY_VGA, /* the syncs are among the bits of WIRE_COLOR */
        WIRING_DE,
        WIRING_DE_WITH_Y, /* no vsync: a frame ends when y goes back */
        WIRING_PIXELS,
    } kind;
    vpiHandle clock;
    vpiHandle wires[WIRE_COUNT]; /* NULL where there is none */
};

/* Makes a screen, or reports an error and ends the run. */
void sampler_start(struct site *site, const struct wiring *wiring, const struct options *options);
