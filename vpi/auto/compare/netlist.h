/* Compares a design with its netlist. The command first runs the netlist, in silence and with the
 * same flags, and that run stores its frames. The source's run then compares each with its own. */
#pragma once

#include "run/screens/screen.h"

/* Call before time starts. It does nothing unless the run compares. */
void netlist_start(struct run *run);
/* Names the screen whose frames count. */
void netlist_follow(struct run *run, struct screen *screen);
