/* Works out which bits of a variable are set on every path through a block. */
#pragma once

#include "command/hardware/circuit.h"

/* Looks for a path on which some bits of the variable keep their value, though the block sets them
 * on another. Returns the `if` or `case` that is the cause, or else the assignment that copies the
 * old value back or sets only an indexed part. Returns NULL if there is no such path. */
const struct node *paths_find_gap(const struct circuit *circuit, const struct node *block,
                                  const struct node *variable);
/* Whether the reference's own block has always set the variable with `=` by then. */
bool paths_set_before(const struct circuit *circuit, const struct node *reference);
/* Whether each use of the variable follows such an assignment, as with a loop's counter. It then
 * holds nothing, and is no register. */
bool paths_is_temporary(const struct circuit *circuit, const struct node *variable);
