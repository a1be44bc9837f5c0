/* Makes the schematic, from which the simulation works out the cause of a pixel. */
#pragma once

#include "command/attempt.h"

/* Whether the run may be asked for a pixel's cause: by a flag, a click or a report. */
bool drafting_is_wanted(const struct plan *plan);
/* Writes the schematic and names it in the brief, or else gives the reason there. `elaborated`
 * has the tree, or is NULL. */
void drafting_brief(const struct attempt *attempt, const struct attempt *elaborated,
                    const char *work);
