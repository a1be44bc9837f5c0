/* Gathers statements that seldom have anything new to do into groups, which can be skipped.
 *
 * A guarded group has a flag. While the flag is clear, running the group would change nothing. So
 * the group clears it as it starts, and whatever changes a variable sets the flag of each group
 * that reads or writes that variable. Statements are moved only past those that they do not depend
 * on. */
#pragma once

#include "command/engines/generated/regions.h"

struct group {
    int flag;                /* the number of its flag, or NO_FLAG if the group has no guard */
    bool is_apart;           /* It is a function of its own. */
    bool is_slow;            /* It was asleep for nearly all of the trial. */
    bool is_cold;            /* It is expected to run seldom. */
    double fast_limit;       /* the `limit` of a lazy group, as in laziness.h; otherwise 0 */
    struct name_set ignored; /* the fast variables, by spelling, which do not wake a lazy group */
};

/* The first flag is for the triggers whose sources seldom change. */
enum { NO_FLAG = -1, FLAG_OF_SLOW_SOURCES };

/* Something is rare if it happens in less than this share of the times that it could. */
#define RARE (1.0 / 32)

/* Whether a change of the variable is found by keeping its whole value. Otherwise it is an array,
 * and each write compares the word that it replaces. */
bool groups_compare_whole(const struct variable *variable);
/* Rearranges all the blocks, by what the trial has seen in this many clocks. Returns the count of
 * flags. */
int groups_make(struct regions *regions, int clocks);
