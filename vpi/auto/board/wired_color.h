/* A bus of colour has no fixed order: many designs put red in its lowest bits, and let the pin file
 * sort that out. On a board that is known, each bit counts as the pin that it is wired to. */
#pragma once

#include "auto/video_pins.h"
#include "run/run.h"

/* Puts the colour that the names have given into the board's order, unless a flag has chosen it. */
void wired_color_follow(struct run *run, struct video_pins *video_pins, handle_t design);
