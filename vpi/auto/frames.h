/* What +gamevpi.auto implies where the options are silent: what to save, and when to stop. */
#pragma once

#include "run/screens/screen.h"

/* Completes the run's plan. `screen` is NULL if the testbench has a source of its own. */
void frames_plan(struct run *run, struct screen *screen, bool is_driven);
