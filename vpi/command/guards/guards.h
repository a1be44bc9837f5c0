/* Some faults give an X on Icarus, but an ordinary value on Verilator. A guard is an edit that
 * makes Verilator give the X too, wherever the tree shows that such a fault can happen. The guard
 * for a division by zero is in verilator/unknowns.hpp. */
#pragma once

#include "command/tree/tree.h"
#include "command/verilog/adapt.h"

/* indices.c. An index that is out of range reads X, and writes nothing. The text then needs the
 * macros of guards.vh before it. */
void guard_indices(struct adaptation *adaptation, const struct design_tree *tree);
/* drivers.c. A net is X where nothing drives it, and where its drivers disagree. Returns a line for
 * each shared bus that cannot be guarded. */
struct words guard_drivers(struct adaptation *adaptation, const struct design_tree *tree);
