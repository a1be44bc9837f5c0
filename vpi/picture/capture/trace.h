/* The recent past of a video signal: a pixel for each clock, and the edges of the line signal.
 * Decoders buffer first and measure afterwards, so they keep the picture before the first vsync. */
#pragma once

#include "picture/capture/capture.h"
#include "picture/color_table.h"

enum {
    TRACE_MAX_LINE_CLOCKS = 1 << 15,
    TRACE_MAX_LINES = 4600,
    TRACE_MAX_FRAME_CLOCKS = 24 << 20,
};

/* From `clock` on, clocks come `period` ticks apart. */
struct pace {
    int64_t clock;
    uint64_t time, period;
};

/* The line signal has this level from `clock` on. */
struct edge {
    int64_t clock;
    enum level level;
};

/* The blanking pins have this value from `clock` on. */
struct blanking {
    int64_t clock;
    uint32_t pins;
};

/* Clocks are numbered from 0; those from `first` up to `end` are held. */
struct trace {
    struct color_table colors;
    int64_t first, end, capacity;
    pixel_t *pixels;
    struct pace *paces;
    int pace_count;
    struct edge *edges; /* the first may be older than `first` */
    int edge_count;
    struct blanking *blankings; /* the first of these may be older too */
    int blanking_count;
};

void trace_init(struct trace *trace, const struct color_format *format);
void trace_free(struct trace *trace);

/* Announces a batch, whose samples are then appended in runs. */
void trace_begin_batch(struct trace *trace, const struct batch *batch);
/* Appends samples for as long as their pins equal the first one's. Returns how many that is. */
int trace_append_run(struct trace *trace, const struct sample *samples, int count);
/* The line signal has a new level from the next sample on. */
void trace_add_edge(struct trace *trace, enum level level);
void trace_add_blanking(struct trace *trace, uint32_t pins);
void trace_discard_before(struct trace *trace, int64_t clock);

uint64_t trace_time(const struct trace *trace, int64_t clock);
/* The index of the edge whose level holds at this clock. */
int trace_edge_at(const struct trace *trace, int64_t clock);
int trace_blanking_at(const struct trace *trace, int64_t clock);

/* Copies `count` pixels, one every `step` clocks, with their times, to index `at` of a frame.
 * Those that the trace does not hold are left as they are. Fill a frame from the top. */
void trace_copy(const struct trace *trace, int64_t clock, int step, int count, struct frame *frame,
                int at);

/* The first clock in [from, to) that is not black, or `to`. X counts only if asked for. */
int64_t trace_first_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown);
/* One past the last such clock, or `from`. */
int64_t trace_last_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown);

static inline bool trace_holds(const struct trace *trace, int64_t clock)
{
    return clock >= trace->first && clock < trace->end;
}

static inline enum level trace_line_level(const struct trace *trace, int64_t clock)
{
    return trace->edges[trace_edge_at(trace, clock)].level;
}
