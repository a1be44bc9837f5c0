/* A field is a stretch of a scan that may hold one picture. A period is a field that runs from one
 * vsync to the next. A lead-in is one that starts at power-on, or where a reset ends. */
#pragma once

#include "base/number.h"
#include "picture/capture/trace.h"

enum { NO_CLOCK = -1 };

struct span {
    int64_t start;
    int length;
};

/* What the periods of a steady signal have in common. */
struct shape {
    int line_clocks, lines;
    int enabled_clocks, enabled_lines; /* of a data enable: in a line, and in the field */
    bool has_half_line; /* it lasts half a line more than `lines`, as an interlaced field does */
    bool is_uneven;     /* lines differ in length by design: a fractional clock, or a stream */
};

struct field {
    /* Filled in as the signal goes by. */
    int64_t start, end;
    bool is_opened, is_closed; /* whether start and end are leading edges of vsync */
    bool is_overrun;           /* it grew past the limits, and its start was discarded */
    bool is_delivered;         /* its picture has gone to the listener */
    bool has_unknown_sync;
    bool vsync_high;
    int64_t vsync_clocks;   /* of the opening pulse; for a lead-in, of the closing one */
    int64_t reset_at;       /* where a reset came that may have cut it, or NO_CLOCK */
    int64_t released_at;    /* where that reset ended, or NO_CLOCK */
    bool follows_other_run; /* a lead-in with a running signal before it, not power-on */

    /* Measured. */
    struct shape shape;
    struct span *lines; /* as the decoder defines them; NULL if there were too few to measure */
    int line_count;
    int head, tail;       /* regular lines at the start, and at the end */
    int odd_line_clocks;  /* the length of the line that is most unlike the rest, or 0 */
    int odd_pulse_clocks; /* the same for a pulse of the line signal */

    int hsync_clocks;
    bool hsync_high;
    /* Clocks to `end` from the hsync that ends the last line, or from the enable's last rise. */
    int vsync_phase;

    struct span *pulses; /* of a data enable */
    int pulse_count;
};

/* Frees what was measured. */
void field_free(struct field *field);

static inline bool field_is_regular(const struct field *field)
{
    return field->lines && field->head == field->line_count && !field->is_overrun;
}

/* Rounded to whole lines. */
static inline int field_lines_in(const struct field *field, int64_t clocks)
{
    int line = field->shape.line_clocks;
    return line ? (int)((clocks + line / 2) / line) : 0;
}

/* Whether two places in a line are about half a line apart. */
static inline bool field_is_half_line(const struct field *field, int64_t clocks)
{
    int line = field->shape.line_clocks;
    return line >= 8 && is_near((clocks % line + line) % line, line / 2, line / 8);
}

/* Whether a period is broken, given the shape that the signal's periods have had. If it is, the
 * reason is added to `flaw`. With `counts_all_lines`, lines in blanking are counted too. */
bool field_find_flaw(const struct field *field, struct shape shape, bool counts_all_lines,
                     const char *line_name, struct text *flaw);
