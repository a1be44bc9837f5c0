/* Recognises a board by the package pins that a pin file gives to its digits or its VGA connector.
 */
#pragma once

#include "base/name_set.h"

/* `ports` has a port for each package pin, as in struct constraints. Returns a line for the brief,
 * as BRIEF_DIGITS describes it; or NULL if the board is not known. */
char *board_describe_digits(const struct name_set *ports);
/* Returns a line for the brief, as BRIEF_COLOR describes it. */
char *board_describe_color(const struct name_set *ports);
