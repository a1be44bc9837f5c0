/* Checking frames against stored pictures. A %d in a golden's name is the frame's number. */
#pragma once

#include "run/screens/screen.h"

/* Checks the screen's current frame. */
void golden_check(struct call_site *site, struct screen *screen, const char *pattern,
                  const struct options *options);

/* golden_series.c. Checks every frame from now on. The pattern and the options must last. */
void golden_watch(struct call_site *site, struct screen *screen, const char *pattern,
                  const struct options *options);
/* How many frames it takes to reach the last golden of a series that exists; 0 if there is none. */
int64_t golden_series_length(const char *pattern);
/* Reports an error, and returns true, if the timing shows that the signal has stopped. There would
 * otherwise be no frame that could differ. */
bool golden_fail_if_silent(struct call_site *site, const struct timing *timing);
