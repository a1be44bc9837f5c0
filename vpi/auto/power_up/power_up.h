/* No verdict may depend on how a register powers up. Verilator has no X to show that, and on Icarus
 * an `if` can hide one. So silent copies of the process try other values beside the run:
 *
 *     the run   0 ------ reset ------------------------>   prints, files, frames, the verdict
 *     scouts    0 ------ reset --+                         each from its own power-up state
 *     twins     0 ------ reset --+--------------------->   as the run, then from a scout's state
 *
 * The run fails if a twin fails, or gives another checked pixel or value. What a testbench sees of
 * the design before the reset is the same in every twin, and so raises no alarm. */
#pragma once

#include "run/run.h"

/* Call just before time starts. It also returns in each scout and twin. */
void power_up_start(struct run *run, bool has_window);
/* Starts the bits that have no first value at 0. Call before time starts. */
void power_up_from_zeros(const struct run *run);
