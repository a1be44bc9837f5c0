/* Adds the warnings about what would go wrong on a board to the brief, for the run to print. */
#pragma once

#include "command/attempt.h"

/* The attempt must have compiled. On Icarus, this has Verilator elaborate the design. Returns the
 * attempt that has the tree, or NULL. */
const struct attempt *warnings_brief(struct attempt *attempt, const char *work);
