/* Compares a design with its netlist. The command first runs the netlist, in silence and with the
 * same flags, and that run stores its frames. The source's run then compares each with its own. */
#pragma once

#include "run/screens/screen.h"

/* In the folder of BRIEF_NETLIST. The second has why the netlist's run failed, if it did. */
#define NETLIST_FRAMES "frames"
#define NETLIST_FAILURE "failure"

/* Call before time starts. It does nothing unless the run compares, or is the netlist's. */
void netlist_start(struct run *run);
/* Names the screen whose frames count. */
void netlist_follow(struct run *run, struct screen *screen);
