/* Several slices of signals, read as one value. */
#pragma once

#include "watch/hierarchy.h"

struct bus {
    /* Called with the old value still in `value`. A change of several slices comes in parts, at one
     * time. May be NULL. */
    void (*on_change)(void *owner, struct logic value, uint64_t time);
    void *owner;
    bool is_answered; /* the owner drives a pin in answer, so the design must not run ahead */

    struct logic value;
    struct slices slices;
    struct probe probes[MAX_SLICES];
};

/* Set `on_change`, `owner` and `is_answered` before the call. The slices have at most
 * LOGIC_MAX_BITS in all. */
void bus_watch(struct bus *bus, const struct slices *slices);
/* For an answered bus: says whether changes of one slice are answered from now on. */
void bus_answer(struct bus *bus, int slice, bool is_answered);
