/* The rules that any brick game's `bricks` and `score` must keep, whatever else it does. */
#pragma once

#include "designs/breakout.h"

struct tally {
    const char *bricks; /* a digit for each, as Verilog prints them: brick 0 is last */
    struct logic score;
};

struct tally_rules {
    int64_t points;     /* for each brick */
    int at_start;       /* bricks standing in a new game */
    bool points_vary;   /* `points` may change, so only each change of the score is checked */
    bool may_restart;   /* all bricks may return, if the score returns to 0 */
    unsigned rules_off; /* a bit for each rule */
};

/* Returns the rule that `now` breaks and adds the details, or returns NO_RULE. `before` may be
 * NULL. *brick receives the brick concerned, or -1. */
int tally_check(const struct tally_rules *rules, const struct tally *before,
                const struct tally *now, struct text *details, int *brick);
