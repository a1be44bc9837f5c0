/* Runs Verilator on a design's text, for its tree or for its C++. If that fails, Verilator's output
 * is added to the build's `said`. */
#pragma once

#include "command/engines/compilation.h"

/* Fills the build's tree, from the cache if that has it. */
bool verilate_tree(struct compilation *compilation, const struct text *text);
/* Leaves the C++ in the compilation's folder. */
bool verilate_model(struct compilation *compilation, const struct text *text);
/* Returns where the cache keeps what these tools and options make of this text, or NULL if the
 * cache is not to be used. */
char *verilate_cache_path(const struct compilation *compilation, const char *text,
                          const char *extension);
