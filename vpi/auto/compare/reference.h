/* Compares a design with a reference: another design that should look the same to a
 * player. The command first runs the reference, in silence and with the same keys, and that run
 * stores its takes. This run then checks each frame's timing, blanking and picture, and the digits.
 */
#pragma once

#include "auto/search.h"
#include "run/screens/screen.h"

/* Call before time starts. It does nothing unless the run has a reference, or is one. */
void reference_start(struct run *run);
/* Checks that the design has the same kinds of video pins as the reference, and drops a blanking
 * pin that the reference lacks. Call before the pins are wired. */
bool reference_match_pins(struct run *run, struct video_location *location, struct error *error);
/* Names the screen whose frames count. */
void reference_follow(struct run *run, struct screen *screen);
/* The frames that a reference draws beyond those asked for, so that a run which is early still
 * finds its own. 0 in any other run. */
int64_t reference_spare_frames(const struct run *run);
/* With no sync, a frame is a sixtieth of a second, and so both designs need the same clock. This
 * gives the main clock the reference's rate, unless each states its own. `origin` is NULL for a
 * guess. */
void reference_share_rate(struct run *run, double *hz, const char **origin);
