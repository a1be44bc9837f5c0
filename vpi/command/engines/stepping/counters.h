/* Finds how far the registers count. This decides only how statements are grouped. */
#pragma once

#include "command/engines/generated/regions.h"

/* Sets each variable's `largest_limit`, `timer` and `feeds_parity`. */
void counters_find(const struct regions *regions);
/* Where the variable would end, if it is a counter. */
uint64_t counters_end_of(const struct variable *variable);
