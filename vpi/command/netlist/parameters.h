/* A netlist has no parameters. So those of a design are fixed before synthesis, at the values that
 * the tree gives them, and declared again after it. */
#pragma once

#include "command/attempt.h"

/* Writes into the design's text the values that -P or the testbench gives its parameters. */
void parameters_fix(struct adaptation *adaptation, const struct plan *plan,
                    const struct scope *design, const struct attempt *elaborated);
/* Returns declarations of the parameters, for the netlist. A testbench may still set or read them,
 * and a known design's picture depends on them. */
char *parameters_declare(const char *design, const struct attempt *elaborated);
