/* A field is the stretch of a VGA signal from one vsync to the next. This measures one. */
#pragma once

#include "picture/capture/trace.h"

/* The fewest lines that make a field, and the clocks by which a regular line may be off. */
enum { FIELD_MIN_LINES = 8, FIELD_LINE_JITTER = 2 };

struct field {
    /* Filled in as the signal goes by. */
    int64_t start, end;
    bool opened, closed; /* whether start and end are leading edges of vsync */
    bool vsync_high;
    int64_t vsync_clocks; /* of the opening pulse */
    bool delivered;       /* its picture has been given out */

    /* Measured. Line 0 starts at the hsync edge nearest the edge of vsync. */
    int64_t *edges; /* edges[i] is the clock at which line i starts; edges[lines] ends the last */
    int lines;
    int period, hsync_clocks, odd_line_clocks, odd_hsync_clocks;
    bool hsync_high;
    int head, tail;  /* regular lines at the start, and at the end */
    int vsync_phase; /* clocks from edges[lines] to `end` */
};

/* False if there are too few lines to measure. */
bool field_measure(struct field *field, const struct trace *trace, enum polarity hsync);
void field_free(struct field *field);

/* Lines of a field, under the numbers that they have in a frame. */
struct raster {
    const struct trace *trace;
    const struct field *field;
    int first, end;        /* the lines that there are */
    int shift;             /* added to a line's number, gives its index in the field */
    bool first_is_guessed; /* the first line has no hsync of its own: it may be mostly reset */
};

/* The first `lines` lines, numbered from the opening vsync. */
struct raster raster_from_start(const struct trace *trace, const struct field *field, int lines);
/* The regular tail and the line before it, as the end of a frame of `frame_lines` lines. */
struct raster raster_from_end(const struct trace *trace, const struct field *field,
                              int frame_lines);
int64_t raster_line_start(const struct raster *raster, int line);

/* Grows `lit`, in clocks and lines, to hold all that is not black. */
void raster_find_lit(const struct raster *raster, bool count_unknown, struct box *lit);
