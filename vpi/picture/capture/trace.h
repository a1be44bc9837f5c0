/* The recent past of a video signal, a word for each clock. Decoders buffer first and measure
 * afterwards, which is how they keep the frame that comes before the first vsync. */
#pragma once

#include "picture/capture/capture.h"

/* A word is a pixel with two levels above it: the line signal (hsync or enable), and vsync. */
enum { TRACE_LINE_SHIFT = 26, TRACE_VSYNC_SHIFT = 28, TRACE_PIXEL = (1 << TRACE_LINE_SHIFT) - 1 };

enum {
    TRACE_MAX_LINE_CLOCKS = 1 << 15,
    TRACE_MAX_LINES = 4600,
    TRACE_MAX_FRAME_CLOCKS = 24 << 20,
};

/* How the decoders watch for a signal that will give no picture. */
enum {
    CHECKUP_CLOCKS = 1 << 16,
    SILENT_CLOCKS = 1 << 20, /* with no line signal: nothing in the trace can become a picture */
    HOPELESS_FIELDS = 8,
};

/* From `clock` on, clocks come `period` apart. */
struct pace {
    int64_t clock;
    uint64_t time, period;
};

/* What one of the two signals has done so far. */
struct activity {
    enum level level;
    int64_t changes; /* between 0 and 1 */
};

/* Clocks are numbered from 0; those from `first` up to `end` are held. */
struct trace {
    int64_t first, end, room_until;
    uint32_t *words;
    uint32_t levels; /* the top bits of the latest word */
    struct pace *paces;
    int pace_count;
    uint64_t next_time, period;
    struct activity line, vsync;
};

enum { TRACE_LINE_CHANGED = 1, TRACE_VSYNC_CHANGED = 2 };

void trace_init(struct trace *trace);
void trace_free(struct trace *trace);
void trace_discard_before(struct trace *trace, int64_t clock);
uint64_t trace_time(const struct trace *trace, int64_t clock);

/* Copies `count` pixels, one every `step` clocks, with their times, to index `at` of a frame.
 * Those that the trace does not hold are left as they are. */
void trace_copy(const struct trace *trace, int64_t clock, int step, int count, struct frame *frame,
                int at);

/* The first clock in [from, to) that is not black, or `to`. X counts only if asked for. */
int64_t trace_first_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown);
/* One past the last such clock, or `from`. */
int64_t trace_last_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown);
/* The first clock in (from, to) at which the line signal changes, or `to`. */
int64_t trace_next_line_change(const struct trace *trace, int64_t from, int64_t to);

/* Says why these signals gave no frame. `line_name` is what the user calls the line signal. */
void trace_explain(const struct trace *trace, const char *line_name, int expected_lines,
                   struct text *why);

/* The slow paths of trace_append. */
void trace_make_room(struct trace *trace);
void trace_change_pace(struct trace *trace, uint64_t time);
int trace_change_levels(struct trace *trace, uint32_t levels);

/* Returns which signals have just changed between 0 and 1, as TRACE_..._CHANGED flags. */
static inline int trace_append(struct trace *trace, pixel_t color, enum level line,
                               enum level vsync, uint64_t time)
{
    uint32_t levels = (uint32_t)line << TRACE_LINE_SHIFT | (uint32_t)vsync << TRACE_VSYNC_SHIFT;
    if (trace->end == trace->room_until)
        trace_make_room(trace);
    if (time != trace->next_time)
        trace_change_pace(trace, time);
    trace->next_time = time + trace->period;
    trace->words[trace->end++ - trace->first] = color | levels;
    return levels == trace->levels ? 0 : trace_change_levels(trace, levels);
}

static inline bool trace_holds(const struct trace *trace, int64_t clock)
{
    return clock >= trace->first && clock < trace->end;
}

static inline enum level trace_line_level(const struct trace *trace, int64_t clock)
{
    return (enum level)(trace->words[clock - trace->first] >> TRACE_LINE_SHIFT & 3);
}

static inline enum level trace_vsync_level(const struct trace *trace, int64_t clock)
{
    return (enum level)(trace->words[clock - trace->first] >> TRACE_VSYNC_SHIFT & 3);
}
