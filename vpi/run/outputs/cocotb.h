/* Running under cocotb. cocotb ends the simulation, and a project's CI may read only cocotb's
 * results.xml, so gamevpi adds its own failures to that file. */
#pragma once

#include "run/run.h"

/* Notes whether cocotb is running the simulation, and keeps outputs from overwriting its file. */
void cocotb_start(struct run *run);
/* Adds a failed run's test cases to those results. */
void cocotb_add_failures(struct run *run);
/* At the end: whether one of its tests has failed, or it has written no results. */
bool cocotb_has_failed(const struct run *run);
