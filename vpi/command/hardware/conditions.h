/* Whether the branches of an `if` or a `case` cover every value. It tries random values, so it may
 * miss a rare gap, but any gap that it finds is real. */
#pragma once

#include "command/tree/tree.h"

/* True if some values take no branch. The tests of the `else if` chain before an `if` count too. */
bool conditions_may_all_fail(const struct node *choice, const char *text);
/* True if some values make the conditions of all these `if` statements false at once. */
bool conditions_may_fail_together(const struct node *const *choices, int count);
