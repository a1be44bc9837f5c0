/* Which of a design's registers does the testbench write, and how?
 *
 * VPI says that a value changed, never who changed it, and a poke must be told from a design that
 * jumps by itself. The compiled file does say: each write names its variable, under a scope. */
#pragma once

#include "designs/design.h"
#include "icarus/simulator.h"

/* Fills in design->pokes. If the file cannot be read, any register may have blocking pokes. */
void pokes_find(struct design *design, vpiHandle instance);
