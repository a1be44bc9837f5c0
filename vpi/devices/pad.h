/* Game controllers, whose buttons follow the keys and are sent to the design a bit at a time. */
#pragma once

#include "devices/board.h"

/* pad.c. The pad of an NES, or of a Super NES. */
void pad_attach(struct board *board, struct pin latch, struct pin clock, struct pin data,
                bool is_snes);

/* gamepad.c. Tiny Tapeout's Gamepad Pmod, on three neighbouring bits of an input: latch, clock and
 * data. It keeps time by the design's clock. */
void gamepad_attach(struct board *board, struct screen *screen, struct pin latch,
                    uint64_t clock_ticks);

/* pad.c and gamepad.c share the rest. */
enum { SNES_BUTTONS = 12 };
/* Binds the buttons of a Super NES pad, or the eight of an NES pad, in the order of sending. */
void pad_bind_buttons(struct run *run, bool *is_pressed, bool is_snes);
