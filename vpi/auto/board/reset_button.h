/* The design's reset as a button, which the key Reset presses, and any key that is bound to it.
 *
 * Keys change between frames, and a reset may stop those. So the button springs back by itself once
 * no frame has come for a twentieth of a second. */
#pragma once

#include "auto/driver.h"
#include "run/screens/screen.h"

/* The design must have a reset. The button gives the active level to all of its reset pins. */
void reset_button_bind(struct driver *driver, struct screen *screen, int key);
