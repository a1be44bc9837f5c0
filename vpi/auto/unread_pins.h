/* Names the outputs that look like video or a device, and that nothing reads. Otherwise a pass
 * would seem to cover the logic behind them, such as a TMDS encoder. */
#pragma once

#include "auto/board/pins.h"
#include "watch/wiring.h"

void unread_pins_report(struct run *run, handle_t design, const struct wiring *wiring,
                        const struct board_pins *pins);
