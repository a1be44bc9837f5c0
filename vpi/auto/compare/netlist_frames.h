/* Checks one frame of the netlist against the source's. */
#pragma once

#include "auto/compare/takes.h"
#include "run/screens/screen.h"

void netlist_check_frame(struct call_site *site, const struct screen *screen,
                         const struct take *source, const struct take *netlist);
