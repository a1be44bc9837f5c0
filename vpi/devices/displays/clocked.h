/* Pins that are read at each rising edge of a clock, as a flip-flop would see them. */
#pragma once

#include "watch/hierarchy.h"

enum { MAX_CLOCKED_PINS = 4 };

struct clocked {
    /* It gets a value for each pin. It must neither read nor write the design. */
    void (*on_edge)(void *owner, const struct logic *values, uint64_t time);
    void *owner;
    struct slice pins[MAX_CLOCKED_PINS]; /* within the low 32 bits of their signals */
    int count;
    bool skips_repeats; /* an edge that sees the same as the one before may be left out */
    /* While this is set, each edge is heard alone, and `after_edge` gets the values before it and
     * those that its time step leaves. The owner may clear it at any time. */
    bool is_exact;
    void (*after_edge)(void *owner, const struct logic *before, const struct logic *after,
                       uint64_t time);

    /* Private. */
    int clock_bit;
    struct probe clock, probes[MAX_CLOCKED_PINS];
    struct reader reader;
    struct logic before[MAX_CLOCKED_PINS];
    uint64_t changed_at[MAX_CLOCKED_PINS];
    struct logic at_edge[MAX_CLOCKED_PINS];
    uint64_t edge_time; /* of an edge that `after_edge` has yet to hear of, or 0 */
};

/* Set the public members first. */
void clocked_watch(struct clocked *clocked, struct pin clock);
/* Calls `after_edge` for the latest edge, if that was before this time. */
void clocked_catch_up(struct clocked *clocked, uint64_t time);
