/* +gamevpi.explain: the design's state at the clock that drew a pixel. */
#pragma once

#include "watch/rehearsal.h"

void explain_start(struct screen *screen, const struct foresight *foresight);
