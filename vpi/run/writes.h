/* Writes to the testbench's registers, at moments that do not race with the design. */
#pragma once

#include "run/run.h"

/* Inside a task, at once. On a clock edge, after its non-blocking updates. */
void writes_put(struct run *run, handle_t target, uint64_t value);
/* After this time step's non-blocking updates, in either case. */
void writes_put_later(struct run *run, handle_t target, uint64_t value);
