/* Runs a design's netlist, so that the source's run can compare its frames. */
#pragma once

#include "command/attempt.h"

/* Does nothing unless --check_hardware or --netlist asks for it. `elaborated` is an attempt that
 * has the design's tree, or NULL. What goes wrong is left in the brief, and fails the source's run.
 */
void comparison_prepare(const struct attempt *source, const struct attempt *elaborated,
                        const char *work);
