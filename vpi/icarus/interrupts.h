/* Puts run/signals.h on top of vvp's own handlers. Left to itself, vvp would exit 0, or open its
 * prompt. */
#pragma once

#include "run/run.h"

/* Call this just before the simulation starts. */
void interrupts_start(struct run *run);
/* Installs the handlers over vvp's. It is scheduled for time 0, and a task that runs earlier calls
 * it too. */
void interrupts_take_over(void);
/* Call this once there is a run, and again when the simulation ends, since vvp then restores the
 * default actions. */
void interrupts_catch(void);
/* Call this after the verdict. vvp then unloads the plugin, so its handler must not run again. */
void interrupts_end(void);
