/* What the gamevpi command has found that would go wrong on a board: notes by default, and failures
 * under check_hardware. */
#pragma once

#include "run/run.h"

void hardware_check_report_warnings(struct run *run);
