/* Finds which of a design's pins belong to which device, from their names and the plusargs. */
#pragma once

#include "devices/bus.h"
#include "run/options/options.h"

/* Each member lists a device's pins in its plusarg's order, and is empty if the design has no such
 * device. An optional pin may have no signal. */
struct board_pins {
    struct slices digits, anodes, leds, switches, keyboard, pad, serial, spi, plot;
};

bool pins_find(struct board_pins *pins, handle_t design, const struct options *plusargs,
               struct error *error);
bool pins_include(const struct board_pins *pins, handle_t signal);
/* Adds words such as " keyboard=ps2_clk,ps2_data", as plusargs say them. */
void pins_describe(const struct board_pins *pins, struct text *words);

/* Whether an output of this name could be taken for a device other than the LEDs. */
bool pin_fits_device(const char *name);
bool pin_fits_led(const char *name);
bool pin_fits_anode(const char *name);
bool pin_fits_keyboard(const char *name);
/* Whether only a panel or a screen of plot pins would have a pin of this name. */
bool pin_fits_display(const char *name);
/* Whether a run with these plusargs draws the strip. */
bool strip_is_wanted(const struct options *plusargs);
