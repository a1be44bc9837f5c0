/* Holds a Tiny Tapeout project to what its build and its chip will do. */
#pragma once

#include "command/plan.h"

/* Takes the first values from its registers. Fails if the run judges and info.yaml leaves out a
 * file that the design needs. For any other project it does nothing. */
bool tiny_tapeout_adapt(struct plan *plan, struct adaptation *adaptation, struct error *error);
