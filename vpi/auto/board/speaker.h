/* Finds the outputs that carry a design's sound, and attaches a microphone to them. */
#pragma once

#include "auto/driver.h"

/* Records the design's sound for +gamevpi.audio, and plays it in a window. It is sampled on the
 * fastest clock, or where no rate is known, on `video_clock`, whose rate the mode gives. */
bool speaker_connect(struct screen *screen, const struct driver *driver, handle_t video_clock,
                     struct error *error);
/* Whether an output of this name may be taken for sound. */
bool speaker_fits(const char *name);
