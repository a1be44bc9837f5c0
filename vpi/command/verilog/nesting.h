/* A module that is declared inside another, as Vivado allows and Verilator does not, is moved
 * behind it. `line marks keep each line's number. One that uses a name of the outer module stays.
 */
#pragma once

#include "base/text.h"
#include "command/verilog/outline.h"

/* Moves the first that can be moved, and returns whether there was one. The outline is then stale.
 */
bool nesting_move_out(struct text *text, const struct outline *outline);
