/* Departures from the video mode: notes by default, failures under $check_timing. */
#pragma once

#include "run/screens/screen.h"

/* From now on, notes each kind of departure once for each mode, unless a check reports it. */
void timing_report_departures(struct screen *screen);

/* With no mode among the options, checks against the one that is found. */
void timing_check_start(struct call_site *site, struct screen *screen,
                        const struct options *options);

/* Returns the polarity of hsync if `sync` is 0, and that of vsync if it is 1. */
enum polarity timing_polarity_from_options(const struct options *options, int sync);
/* The mode that mode=, or horizontal= and vertical=, give. It has no name if they give none. */
bool timing_mode_from_options(struct video_mode *mode, const struct options *options,
                              struct error *error);
