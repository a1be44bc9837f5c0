/* Writes to the testbench's registers, at moments that do not race with the design. */
#pragma once

#include "run/run.h"

/* Inside a task, writes at once. Otherwise, writes after this time step's non-blocking updates. */
void writes_put(struct run *run, handle_t target, uint64_t value);
/* Writes after this time step's non-blocking updates, even inside a task. */
void writes_put_later(struct run *run, handle_t target, uint64_t value);
