/* Edits the design's text so that yosys can read it. */
#pragma once

#include "command/plan.h"
#include "command/tree/tree.h"

/* Every line stays in its place. The files that fill memories are found as a simulation finds them,
 * and given to yosys as plain copies. Other system tasks are left out, as vendors' tools do. */
struct text yosys_text_make(struct plan *plan, const struct text *adapted,
                            const struct design_tree *tree);
/* To share a bus out among an array of instances, yosys must know their ports. Returns an empty
 * module for each stand-in that is used so. */
struct text yosys_text_declare_parts(const struct plan *plan, const struct design_tree *tree);
