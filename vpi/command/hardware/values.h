/* How large a signal's value gets. Designs often cut a number down on purpose, or keep it in more
 * bits than it needs. So a bit counts as live only if the source shows a value that has it. */
#pragma once

#include "command/hardware/circuit.h"

/* Whether an expression or a variable has live bits beyond this many. */
bool value_overflows(const struct circuit *circuit, struct spot source, int width);
