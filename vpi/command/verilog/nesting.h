/* Vivado allows a module to be declared inside another, and Verilator does not. Such a module is
 * moved to after the outer one, unless it uses one of the outer module's names. `line marks keep
 * each line's number. */
#pragma once

#include "base/text.h"
#include "command/verilog/outline.h"

/* Moves the first module that can be moved. If it returns true, the outline is stale. */
bool nesting_move_out(struct text *text, const struct outline *outline);
