/* The pulses of a data enable between two vsyncs, and the lines that they make up. */
#pragma once

#include "picture/capture/trace.h"

struct span {
    int64_t start;
    int length;
};

struct de_field {
    int64_t start, end;
    bool opened; /* it began at a vsync, not at the start of the signal */
    bool delivered;

    /* Measured. */
    struct span *pulses; /* in clocks */
    int pulse_count;
    struct span *lines; /* in enabled clocks, counted from the field's first */
    int line_count;
    int line_length; /* the enabled clocks of most lines */
    int tail;        /* whole lines at the end; the first of them may be too long */
    int period, odd_period, odd_length;
};

/* With a `line_length`, a line ends after that many enabled clocks. Otherwise the gaps between
 * pulses tell. False if there are too few lines. */
bool de_field_measure(struct de_field *field, const struct trace *trace, int line_length);
void de_field_free(struct de_field *field);

/* The smallest lag of colour behind the enable that leaves nothing lit outside it, or `lag` if
 * that will do or none will. */
int de_field_find_lag(const struct de_field *field, const struct trace *trace, int lag);

enum { DE_MAX_LAG = 8 };

/* Copies lines, from `first_line` on, into the rows of a frame. */
void de_field_copy(const struct de_field *field, const struct trace *trace, int first_line,
                   int clocks_per_pixel, int lag, struct frame *frame);
