/* Checks the rates of lines and frames against a video mode's. A monitor recognises a mode by those
 * two rates, and never sees the pixel clock. */
#pragma once

#include "picture/capture/timing.h"

/* Returns the table's mode that has this mode's counts at about this line rate, or else `mode`. */
const struct video_mode *rates_nearest_mode(const struct video_mode *mode, double line_hz);
/* The mode that a monitor takes this sync for, whatever its pixel clock; or NULL. If `line_hz` is
 * 0, the length of hsync stands in for it. */
const struct video_mode *rates_mode_taken(const struct raster *raster, double line_hz);
/* Adds words such as "lines come at 31.47 kHz and frames at 59.94 Hz". */
void rates_describe(struct text *words, double line_hz, int lines);
/* Whether the rates are over 5% from the mode's. If so, it describes them and the likely cause. */
bool rates_depart(const struct timing *timing, const struct video_mode *mode, double line_hz,
                  struct text *words);
