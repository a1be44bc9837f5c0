/* What holds on every path through a block. */
#pragma once

#include "command/hardware/circuit.h"

/* Returns the `if` or `case` that has a way through which leaves some bits of the variable as they
 * were, though the block sets them elsewhere. For a value that is only copied back, or an index
 * that picks the part to set, it is that assignment. NULL if there is no such way. */
const struct node *paths_find_gap(const struct circuit *circuit, const struct node *block,
                                  const struct node *variable);
/* Whether the reference's own block has always set the variable with `=` by then. */
bool paths_set_before(const struct circuit *circuit, const struct node *reference);
/* Whether each use of the variable follows such an assignment, as with a loop's counter. It then
 * holds nothing, and is no register. */
bool paths_is_temporary(const struct circuit *circuit, const struct node *variable);
