/* Carries out +gamevpi.explain, +gamevpi.paint and +gamevpi.dump. */
#pragma once

#include "run/screens/screen.h"

/* Call before time starts, and before any output is opened. It may return in a silent copy too. */
struct causes *causes_prepare(struct run *run);
void causes_start(struct causes *causes);
/* The screen is the one that the plusargs mean. This too may return in a copy. */
void causes_attach(struct causes *causes, struct screen *screen);
