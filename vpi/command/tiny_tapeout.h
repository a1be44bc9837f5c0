/* Makes a Tiny Tapeout project behave as its build and its chip will. */
#pragma once

#include "command/plan.h"

/* Removes the first values of its registers. Fails if the run has checks, and info.yaml leaves out
 * a file that the design needs. For any other project it does nothing. */
bool tiny_tapeout_adapt(struct plan *plan, struct adaptation *adaptation, struct error *error);
