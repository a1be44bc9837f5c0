/* Keyboards, which pass every key to the design: as PS/2 scan codes, or as a USB code in a
 * register. */
#pragma once

#include "devices/board.h"

/* A line is open-drain: 0 on the driven pin pulls it low, and 1 lets it go. */
struct ps2_pins {
    struct pin clock, data;
    struct pin heard_clock, heard_data; /* the lines themselves; none if the design only listens */
};

/* keyboard.c */
void keyboard_attach(struct board *board, struct ps2_pins pins);
/* keycode.c. Keeps a register at the USB code of the latest key that is still down, or at 0. */
void keycode_attach(struct board *board, handle_t keycode);

/* The gamevpi command gives these names to the signals that it adds to a design. */
#define KEYCODE_REGISTER "gamevpi_keycode"
#define OPEN_DRAIN_PREFIX "gamevpi_open_" /* and an inout pin's name */
#define LINE_PREFIX "gamevpi_line_"       /* the same, for a wire that has the pin's level */
