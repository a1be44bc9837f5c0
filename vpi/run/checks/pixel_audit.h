/* Inspects each captured frame for pixels that are X or were never written, and for being all
 * black. */
#pragma once

#include "run/screens/screen.h"

/* X pixels fail the run, unless `*is_allowed`. Pixels that were never written get a note. */
void pixel_audit_start(struct screen *screen, const bool *is_allowed);
