/* Learns how often each variable changes and each branch is taken, by interpreting a few thousand
 * clocks of the model. That is far less than a frame, so the trial moves the counters itself: to
 * their ends, to get through delays, and then to random places, to sample the whole screen.
 *
 * What it learns decides only how statements are grouped. An error costs time, and never changes a
 * result. */
#pragma once

#include "command/engines/generated/clocks.h"

/* The rounds that edges have taken form a tree, in which each has the triggers that it ran for. */
struct round {
    const uint64_t *fired;
    int count;
    struct round *first_after; /* the first of the rounds that have followed this one */
    struct round *other;       /* the next of the rounds that have the same parent */
};

/* Sets each variable's rates, and each expression's profile. Returns the root of the rounds.
 * Its count is that of the clocks that were counted, and is at least 1. */
struct round *trial_run(struct regions *regions, const struct clocks *clocks);

/* counters.c. Sets each variable's `largest_limit`, `timer` and `feeds_parity`. */
void counters_find(const struct regions *regions);
/* Returns the value at which the variable would end, if it is a counter. */
uint64_t counters_end_of(const struct variable *variable);
