/* Whether the branches of an `if` or a `case` cover every value. It tries values, and so may miss a
 * rare one that is not covered, but never imagines one. */
#pragma once

#include "command/tree/tree.h"

/* True if some values take no branch. The tests of the `else if` chain before an `if` count too. */
bool conditions_may_all_fail(const struct node *choice, const char *text);
/* The same for several `if` statements in a row. */
bool conditions_may_fail_together(const struct node *const *choices, int count);
