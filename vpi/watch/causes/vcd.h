/* A value change dump, as IEEE 1364 defines it. It has each signal's last value in a time step. */
#pragma once

#include "run/run.h"

/* It starts at the end of this time step, and is closed with the run. NULL after an error. */
struct vcd *vcd_open(struct run *run, const char *path, struct error *error);
/* Adds a signal, or an instance's signals down to this many levels. With 0 levels there is no
 * limit. Call before the dump starts. */
void vcd_add(struct vcd *vcd, handle_t object, int levels);
void vcd_switch(struct vcd *vcd, bool is_on);
