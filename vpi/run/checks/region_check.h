/* Checks that a pixel or a rectangle has one colour, for $check_pixel and $check_region. */
#pragma once

#include "run/screens/screen.h"

/* False, after an error, unless the region lies inside the frame and has pixels. */
bool region_is_inside(struct call_site *site, const struct frame *frame, struct box region);

void region_check(struct call_site *site, const struct screen *screen, const struct frame *frame,
                  struct box region, pixel_t color, int tolerance);
