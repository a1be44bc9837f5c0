/* Writes names and values as the source would have them. */
#pragma once

#include "watch/causes/trace/wired.h"

struct notation *notation_new(const struct wired *wired);
/* As in "bricks[3]" or "colour[11:8]". `member` is a string such as ".red", or 0. */
char *notation_name(const struct notation *notation, struct bits bits, int member);
/* Writes a value by its name if it has one, or else in the base of the constants that the net is
 * given or compared with. `bits.net` is -1 for a value that belongs to no net. */
char *notation_value(const struct notation *notation, struct bits bits, struct logic value);
/* Whether the values of this net go by names. */
bool notation_has_names(const struct notation *notation, int net);
/* As in 12'hf00. A value with X in only some bits is binary, whatever the base. */
char *literal_of(struct logic value, int width, char base);
