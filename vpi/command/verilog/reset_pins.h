/* The top's inputs that reach the design's resets. A block's reset is what it tests first, if it
 * then only gives registers constants. That is followed back through ports, inversions, `or`s and
 * synchronisers:
 *
 *     always @(posedge clk) if (rst) {x, y} <= 0; else ...     with   .rst(!KEY[1] || !locked)
 *
 * gives KEY[1], active low, for two registers. auto/resets.c chooses among them. */
#pragma once

#include "command/verilog/wires.h"

/* Returns lines for the brief, in the form that BRIEF_RESET_PIN describes. */
struct words reset_pins_list(const struct scopes *scopes);
