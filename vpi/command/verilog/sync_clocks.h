/* Finds the clock that makes a design's sync, by following the sync back to its registers. */
#pragma once

#include "command/verilog/wires.h"

/* A design that has video pins, and the clock that makes their sync. */
struct sync_clock {
    const struct scope *design;
    struct wire wire; /* its name is NULL if the clock is a pin, or if there are several */
};

struct sync_clocks {
    struct name_set names; /* the clocks of the blocks that make sync, each as "MODULE NAME" */
    struct sync_clock *items;
    int count;
};

/* In a module that has no video pins, the search starts from each signal that is named as a sync.
 */
struct sync_clocks sync_clocks_list(const struct scopes *scopes);
