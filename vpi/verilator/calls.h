/* Between the model's calls and the testbench. */
#pragma once

#include "tasks/testbench.h"
#include "verilator/verilator.h"

/* calls.c */
void calls_serve(struct testbench *testbench, const struct source_call *sources,
                 struct model_host *host);

/* own_tasks.c */
/* What $finish_and_return has asked for, or 0. */
int own_tasks_exit_status(void);
