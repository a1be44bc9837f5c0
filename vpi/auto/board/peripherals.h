/* Attaches the devices that a design's pins call for. */
#pragma once

#include "auto/board/pins.h"
#include "auto/driver.h"
#include "devices/board.h"

/* Makes the board, and lets it drive the inputs if there is no testbench. */
struct board *peripherals_make_board(struct driver *driver);
/* For a design that has no video signals: the screen of its panel or its plot pins, or else that of
 * its board. NULL after an error that has been reported. */
struct screen *peripherals_make_screen(const struct board_pins *pins, const struct driver *driver,
                                       struct call_site *site);
/* Attaches every device that is not a screen. Under a testbench, it attaches only those that drive
 * no pin. */
bool peripherals_attach(struct board_pins *pins, struct driver *driver, struct screen *screen,
                        struct error *error);
/* Lets a run with no stated length go on until the design has been sent every key. */
void peripherals_await_keys(struct screen *screen, bool saves_last_frame);
