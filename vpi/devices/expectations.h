/* +gamevpi.expect: checks of a signal, the digits or the serial line, at one frame. */
#pragma once

#include "devices/board.h"

/* Reads the plusargs, and starts to follow their signals. An error ends the run. */
void expectations_start(struct run *run);
/* Returns how many frames the expectations with an @N need, or 0. */
int64_t expectations_frames(const struct run *run);
/* Names the screen whose frames they count. With NULL, they are checked as the run ends. */
void expectations_follow(struct run *run, struct screen *screen);

/* A checksum of what they see now, by which twins are compared. */
uint32_t expectations_sum_up(const struct run *run);

/* Returns whether the digits read as the text, and adds the reason if they do not. $check_digits
 * uses it too. */
bool digits_are_as_expected(const struct board *board, const char *text, struct text *why);
