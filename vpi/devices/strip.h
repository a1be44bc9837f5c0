/* The strip under the picture: a board with the digits, LEDs, switches and buttons. Goldens made
 * with +gamevpi.strip hold its pixels, so its drawing must not change. */
#pragma once

#include "devices/board.h"

/* Makes the strip available to the run's outputs. Call once the board has something to show. */
void strip_offer(struct board *board);
