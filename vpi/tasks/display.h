/* Formats text as $display does. gamevpi takes over $error and $fatal, and so cannot leave their
 * messages to the simulator's own formatter.
 *
 * Not modelled: $timeformat, and the strength, library and pattern formats. */
#pragma once

#include "tasks/task.h"

/* Formats the call's arguments from `first` on. */
void display_format(struct text *text, const struct call *call, int first);
/* Adds binary digits as binary, octal or hexadecimal, for 1, 3 or 4 bits a digit. */
void display_add_digits(struct text *text, const char *digits, size_t bits_per_digit);
