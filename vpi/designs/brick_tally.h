/* The rules that any brick game's `bricks` and `score` must keep, whatever else it does. */
#pragma once

#include "base/logic.h"
#include "base/text.h"

struct tally {
    const char *bricks; /* a digit for each, as Verilog prints them: brick 0 is last */
    struct logic score;
};

struct tally_rules {
    int points;       /* for each brick */
    int at_start;     /* bricks standing in a new game */
    bool may_restart; /* all bricks may return, if the score returns to 0 */
};

/* Returns the rule that `now` breaks and adds the details, or returns NULL. `before` may be NULL.
 * *brick receives the brick concerned, or -1. */
const char *tally_judge(const struct tally_rules *rules, const struct tally *before,
                        const struct tally *now, struct text *details, int *brick);
