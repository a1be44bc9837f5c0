/* Digits on a board that is known are read as that board has wired them, so a design that drives
 * them otherwise shows what it would show there. A Digilent board is known by its pin file, and
 * a Terasic one by names such as HEX0. */
#pragma once

#include "devices/digits.h"

/* Takes the pins with the lowest first, and puts them in the board's order. */
struct digits_wiring wired_digits_find(struct slices *segments, struct slices *anodes,
                                       handle_t design, const struct options *plusargs);
