/* Which signals a compiled model keeps for the host to see. Each one costs speed. */
#pragma once

#include "command/engines/engine.h"

/* Adds the Verilator configuration that makes the needed inner signals public. */
void in_view_configure(struct text *text, const struct build *build);
/* The outputs of the top that nothing will watch. */
struct words in_view_list_unwatched(const struct plan *plan);
