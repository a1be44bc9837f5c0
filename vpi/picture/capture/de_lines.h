/* The pulses of a data enable, and the lines that they make up. A line is counted in enabled
 * clocks from the field's first, since an enable may drop in the middle of one. */
#pragma once

#include "picture/capture/field.h"

enum { DE_MAX_LAG = 8 };

/* With a `line_length`, a line ends after that many enabled clocks. Otherwise the gaps between
 * pulses decide. */
void de_measure(struct field *field, const struct trace *trace, int line_length);

/* How many gaps between pulses have colour at their ends, if colour lags the enable by `lag`. */
int de_count_lit_gaps(const struct field *field, const struct trace *trace, int lag);

/* The lag of a colour that keeps its last value through blanking, or 0. That is weaker evidence
 * than black is, so the picture is not moved by it. */
int de_find_held_lag(const struct field *field, const struct trace *trace);

/* Copies lines, from `first_line` on, into the rows of a frame. */
void de_copy(const struct field *field, const struct trace *trace, int first_line,
             int clocks_per_pixel, int lag, struct frame *frame);
/* Whether more speaks for this lag than dark gaps between the lines. Either the lines above and
 * below the picture are dark too, or some line's colour is offset by exactly the lag. */
bool de_confirms_lag(const struct field *field, const struct trace *trace, int lag);
