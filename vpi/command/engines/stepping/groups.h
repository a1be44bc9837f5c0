/* Gathers statements that seldom have anything new to do into groups, which can be skipped.
 *
 * A guarded group has a flag. While the flag is clear, running the group would change nothing. So
 * the group clears it as it starts, and whatever changes a variable sets the flag of each group
 * that reads or writes that variable. Statements are moved only past those that they do not depend
 * on. */
#pragma once

#include "command/engines/generated/regions.h"

struct group {
    int flag;                /* its number, or -1 if the group has no guard */
    bool is_apart;           /* it is a function of its own */
    bool is_slow;            /* it was asleep for nearly all of the trial */
    bool is_cold;            /* it is expected to run seldom */
    double fast_limit;       /* of a lazy group; otherwise 0. See laziness.h */
    struct name_set unheard; /* the spellings of the variables that were fast as it was marked */
};

/* The first flag is for the triggers whose sources seldom change. */
enum { FLAG_OF_SLOW_SOURCES };

/* What happens less often than this, of the times that it could, is rare. */
#define RARE (1.0 / 32)

/* Whether a change of the variable is found by keeping its whole value. Otherwise it is an array,
 * and each write compares the word that it replaces. */
bool groups_compare_whole(const struct variable *variable);
/* Rearranges all the blocks, by what a trial of so many clocks has seen. Returns the count of
 * flags. */
int groups_make(struct regions *regions, int clocks);
