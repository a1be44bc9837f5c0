/* Has yosys turn a design into a netlist that takes its place.
 *
 * The netlist keeps the design's instances and names, so the flags and a testbench still find them.
 * Stand-ins stay outside: to yosys they are unknown cells, which it copies as they are. */
#pragma once

#include "command/attempt.h"

/* The modules that a netlist replaces: the top, or those that a testbench instantiates. */
struct words synthesis_list_designs(const struct plan *plan);
/* Returns the netlist's path, or NULL. `elaborated` has the design's tree, or is NULL. */
char *synthesis_run(const struct attempt *source, const struct attempt *elaborated,
                    const char *work, struct error *error);
