/* The plain answer about a pixel, which needs no schematic: every signal at the clock that drew it,
 * and at the three pixels before. */
#pragma once

#include "io/reports/cause.h"
#include "run/screens/screen.h"

/* For a pixel that is yet to be drawn. Adds the lines to the cause, and then runs `done`. With
 * `is_alone`, the first line also names the pixel. */
void table_start(struct screen *screen, struct drawn_pixel pixel, bool is_alone,
                 struct cause *cause, struct deferred done);
