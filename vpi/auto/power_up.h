/* +gamevpi.zero. An FPGA starts its registers at 0 and so does Verilator, and many designs rely on
 * that. In Icarus they start as X. */
#pragma once

#include "run/run.h"

/* At time 0, once the initial blocks have had their turn, clears whatever is still X. */
void power_up_with_zeros(struct run *run);
