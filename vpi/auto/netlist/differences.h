/* Judges one frame of the netlist against the source's. */
#pragma once

#include "auto/netlist/takes.h"
#include "run/screens/screen.h"

void differences_judge(struct call_site *site, const struct screen *screen,
                       const struct take *source, const struct take *netlist);
