/* The elaborate phase: from a text that Verilator accepts to its tree. */
#pragma once

#include "base/error.h"
#include "command/tree/tree.h"

/* Takes the text apart into the tree's tokens, and returns what Verilator is to read: the same
 * tokens in the same places, with no comment or `line mark to shift the places that it reports. */
struct text elaborate_prepare(struct design_tree *tree, const char *text,
                              const struct words *paths);
/* `output` is the XML or JSON that Verilator has written, and is changed. `printed` has its
 * warnings. */
bool elaborate_read(struct design_tree *tree, struct text *output, const char *printed,
                    struct error *error);
