/* Runs Verilator on a design's text: for its tree, or for its C++. If that fails, what Verilator
 * has said is added to the build's. */
#pragma once

#include "command/engines/workshop.h"

/* Fills the build's tree, from the cache if that has it. */
bool verilate_tree(struct workshop *shop, const struct text *text);
/* Leaves the C++ in the shop's folder. */
bool verilate_model(struct workshop *shop, const struct text *text);
/* Returns where the cache keeps what these tools and options make of this text, or NULL if the
 * cache is not to be used. */
char *verilate_cache_path(const struct workshop *shop, const char *text, const char *extension);
