/* Knows a dead design early. With its inputs held, one whose variables are as they were will never
 * give a frame, and nor will one whose hsync nothing drives. One that is counting out a power-up
 * delay is left to run. */
#pragma once

#include "auto/driver.h"
#include "run/screen.h"

void stillness_watch(const struct driver *driver, const struct wiring *wiring,
                     struct screen *screen);
