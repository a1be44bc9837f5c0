/* Chooses the signals that are in view: those that a compiled model keeps public, so that the host
 * can see them. Each one costs speed. */
#pragma once

#include "command/engines/engine.h"

/* Adds the Verilator configuration that makes the needed inner signals public. */
void in_view_configure(struct text *text, const struct build *build);
/* Lists the outputs of the top that nothing will watch. */
struct words in_view_list_unwatched(const struct plan *plan);
