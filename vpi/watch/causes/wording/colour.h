/* The signals that carry a screen's colour, as nets. */
#pragma once

#include "watch/causes/trace/tracer.h"
#include "watch/wiring.h"

/* Lists the runs of colour bits, red first. A net is -1 if the schematic lacks it. */
int list_colour_bits(const struct wired *wired, const struct wiring *wiring,
                     struct bits bits[MAX_TAPS]);
/* The colour as the design would write it, such as 12'hf00. */
char *colour_words(const struct wiring *wiring, pixel_t color);
/* Whether the signals have the pixel's colour at its clock. True if the schematic lacks one. */
bool pins_give(struct tracer *tracer, const struct wiring *wiring, struct drawn_pixel pixel);
