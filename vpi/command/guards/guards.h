/* Icarus makes an X of some faults that Verilator gives a value. A guard is an edit that writes the
 * X out, where the tree shows that such a fault can happen. verilator/unknowns.hpp has the one for
 * a division by zero. */
#pragma once

#include "command/tree/tree.h"
#include "command/verilog/adapt.h"

/* indices.c. An index that is out of range reads X, and writes nothing. The text then needs the
 * macros of guards.vh before it. */
void guard_indices(struct adaptation *adaptation, const struct design_tree *tree);
/* drivers.c. A net is X where nothing drives it, and where its drivers disagree. Returns a line for
 * each bus that is written in a way that leaves it to Verilator. */
struct words guard_drivers(struct adaptation *adaptation, const struct design_tree *tree);
