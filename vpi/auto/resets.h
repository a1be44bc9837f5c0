/* Chooses which inputs of a design are its resets, and at which level. */
#pragma once

#include "auto/driver.h"

/* Takes those that +gamevpi.reset= lists, or else the pins that are named as resets. */
bool resets_find_named(struct driver *driver, struct error *error);
/* If that gave none: the pins that reach the design's resets, or else the board's first button.
 * Call once the inputs have their levels. */
void resets_find_unnamed(struct driver *driver);
