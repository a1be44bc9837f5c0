/* Finds a reset by trial, in a run with no checks. Each trial is a copy of this process, which
 * simulates in silence until it sees a lit pixel, a black frame, or a sync that does not move. */
#pragma once

#include "auto/board/pins.h"
#include "auto/driver.h"

/* Call before time starts. Leaves the driver with the first resets that give a picture, or as it
 * was if none do. It returns in each copy too, whose purpose is FOR_TRIAL, and which must do
 * nothing more than return to the simulator. */
void trials_choose_reset(struct driver *driver, const struct wiring *wiring);
/* The same for a design with no video, which passes a trial if its outputs move. */
void trials_choose_reset_for_devices(struct driver *driver, const struct board_pins *pins);
