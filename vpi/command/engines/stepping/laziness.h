/* Finds the statements that seldom reach a variable that changes fast. Drawing is mostly of that
 * kind, once the test of the line comes before the test of the pixel:
 *
 *     (x >= left) & (y >= top) & (y < bottom)        becomes
 *     (y >= top) & (y < bottom) ? x >= left : 0
 *
 * A lazy group of them is not woken by the fast variables. It keeps itself awake whenever it does
 * reach one, and so sleeps through each line that has none of its objects.
 *
 * In each function, a variable is fast if it changes at least `limit` times a clock. */
#pragma once

#include "command/engines/generated/uses.h"

/* What one run of a statement is expected to do. */
struct estimate {
    double reach; /* the chance that it touches a fast variable */
    double cost;
};

void laziness_put_slow_terms_first(const struct statement *statement, double limit);
struct estimate laziness_estimate(const struct statement *statement, double limit);
/* Makes the block set this flag wherever it reaches a fast variable. Returns the spellings of those
 * variables, since their rates may be raised later. */
struct name_set laziness_stay_awake(struct block *block, double limit, int flag);
/* Returns the chance that a condition is true, from the trial. */
double laziness_chance_of(const struct expression *condition);
