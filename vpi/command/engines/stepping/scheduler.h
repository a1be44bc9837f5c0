/* Writes the calls of Verilator's own functions, under the same names for every version. */
#pragma once

#include "command/engines/generated/regions.h"

/* `resets` has the paths of the resets that are in event lists. */
void scheduler_write(struct text *text, const struct regions *regions,
                     const struct name_set *resets, bool is_plain);
