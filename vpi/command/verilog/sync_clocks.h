/* Finds the clocks of the blocks that make a design's sync, by following that back to its
 * registers. */
#pragma once

#include "command/verilog/wires.h"

/* A design that has video pins, and the clock that makes their sync. */
struct sync_clock {
    const struct scope *design;
    struct wire wire; /* its name is NULL if that is a pin, or if there are several */
};

struct sync_clocks {
    struct name_set names; /* each as "MODULE NAME", as the blocks have them */
    struct sync_clock *items;
    int count;
};

/* Where no design has such pins, it starts from each signal that is named as a sync. */
struct sync_clocks sync_clocks_list(const struct scopes *scopes);
