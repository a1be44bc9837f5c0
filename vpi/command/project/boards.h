/* Knows a board by the package pins that a pin file gives to its digits or its VGA connector. */
#pragma once

#include "command/project/project_file.h"

/* Returns a line for the brief, as BRIEF_DIGITS describes it; or NULL if the board is not known. */
char *board_describe_digits(const struct project_file *pin_file);
/* Returns a line for the brief, as BRIEF_COLOR describes it. */
char *board_describe_color(const struct project_file *pin_file);
