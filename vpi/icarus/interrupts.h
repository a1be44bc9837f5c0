/* SIGINT, SIGTERM, SIGHUP and SIGPIPE end the run in order, with status 128+n. Left to itself,
 * vvp would exit 0, or open its prompt. */
#pragma once

#include "run/run.h"

/* Before any file is written. */
void interrupts_prepare(void);
/* When the simulation is about to start. */
void interrupts_start(struct run *run);
/* Happens by itself at time 0; a task that runs before then calls it. */
void interrupts_take_over(void);
/* Again when it ends, since vvp then restores the default actions. */
void interrupts_catch(void);
