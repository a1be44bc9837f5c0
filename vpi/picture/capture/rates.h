/* A monitor knows a mode by how often its lines and frames come, and never sees the clock. */
#pragma once

#include "picture/capture/timing.h"

/* Of the table's modes that differ only in their rate, the nearest. */
const struct video_mode *rates_nearest_mode(const struct video_mode *mode, double line_hz);
/* The mode that a monitor takes this sync for, whatever its pixel clock; or NULL. If `line_hz` is
 * 0, the length of hsync stands in for it. */
const struct video_mode *rates_mode_taken(const struct raster *raster, double line_hz);
/* Adds words such as "31.47 kHz and 59.94 Hz". */
void rates_describe(struct text *words, double line_hz, int lines);
/* True if the rates are over 5% from the mode's. That is then put into words, with its likely
 * cause. */
bool rates_depart(const struct timing *timing, const struct video_mode *mode, double line_hz,
                  struct text *words);
