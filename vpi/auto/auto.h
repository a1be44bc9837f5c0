/* +gamevpi.auto: a picture with no edit to the testbench, or with no testbench at all. */
#pragma once

#include "run/run.h"

/* `has_own_source` says that the testbench makes a screen itself. */
void auto_start(struct run *run, bool has_own_source);
