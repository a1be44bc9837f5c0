/* The window: it shows frames at their pace, takes keys, and can go back to any earlier frame. */
#pragma once

#include "run/screens/screen.h"

/* It does nothing for a screen that has a window, or in a run that is to have none. */
void window_open(struct call_site *site, struct screen *screen, const struct options *options);

/* Whether --watch has ended the run, to start it anew. */
bool window_is_reloading(const struct run *run);
/* Shows why there is no run, in the window that --watch keeps open. */
void window_show_refusal(const struct run *run, const char *why);
/* +gamevpi.input turns it off unless +gamevpi.show is given, so that a script runs without a
 * display. */
bool window_is_turned_off(const struct run *run);
