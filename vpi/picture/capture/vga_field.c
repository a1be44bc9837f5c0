#include "picture/capture/vga_field.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

struct clocks {
    int64_t *at;
    int count;
};

static void clocks_add(struct clocks *clocks, int64_t clock)
{
    GROW(clocks->at, clocks->count);
    clocks->at[clocks->count++] = clock;
}

/* Gathers, for each level of hsync, the clocks at which it began and how long it was held. */
static void gather_levels(const struct field *field, const struct trace *trace,
                          struct clocks began[2], struct clocks held[2])
{
    int64_t end = min64(field->end + 1, trace->end);
    int64_t clock = max64(trace->first, field->start - (field->opened ? TRACE_MAX_LINE_CLOCKS : 0));
    enum level previous = LEVEL_UNKNOWN;
    while (clock < end) {
        enum level level = trace_line_level(trace, clock);
        int64_t next = trace_next_line_change(trace, clock, end);
        if (level != LEVEL_UNKNOWN && previous != LEVEL_UNKNOWN) {
            clocks_add(&began[level], clock);
            if (clock >= field->start && next < end)
                clocks_add(&held[level], next - clock);
        }
        previous = level;
        clock = next;
    }
}

static int64_t median_period(const struct clocks *edges, int64_t from)
{
    struct clocks periods = {0};
    for (int i = 1; i < edges->count; i++)
        if (edges->at[i - 1] >= from)
            clocks_add(&periods, edges->at[i] - edges->at[i - 1]);
    int64_t period = median(periods.at, periods.count);
    free(periods.at);
    return period;
}

static void choose_edges(struct field *field, const struct clocks *leading)
{
    struct clocks edges = {0};
    int64_t earliest = field->opened ? field->start - field->period / 2 : field->start;
    for (int i = 0; i < leading->count; i++)
        if (leading->at[i] >= earliest)
            clocks_add(&edges, leading->at[i]);
    if (edges.count == 0)
        return;
    /* The nearest edge may be the one still to come; and an open field ends in mid-line. */
    int64_t last = edges.at[edges.count - 1];
    if (!field->closed || field->end - last > field->period / 2)
        clocks_add(&edges, last + field->period);
    field->edges = edges.at;
    field->lines = edges.count - 1;
    field->vsync_phase = (int)(field->end - edges.at[field->lines]);
}

static void find_odd_lines(struct field *field)
{
    field->head = field->tail = field->lines;
    field->odd_line_clocks = 0;
    for (int line = 0; line < field->lines; line++) {
        int64_t length = field->edges[line + 1] - field->edges[line];
        if (length != field->period && !field->odd_line_clocks)
            field->odd_line_clocks = (int)length;
        if (!is_near(length, field->period, FIELD_LINE_JITTER)) {
            field->head = (int)min64(field->head, line);
            field->tail = field->lines - 1 - line;
        }
    }
    if (field->vsync_phase > field->period) /* hsync had stopped before vsync came */
        field->tail = 0;
}

bool field_measure(struct field *field, const struct trace *trace, enum polarity hsync)
{
    struct clocks began[2] = {{0}}, held[2] = {{0}};
    gather_levels(field, trace, began, held);
    int64_t low = median(held[0].at, held[0].count), high = median(held[1].at, held[1].count);
    field->hsync_high = hsync == POLARITY_GUESS ? high < low : hsync == POLARITY_HIGH;
    field->hsync_clocks = (int)(field->hsync_high ? high : low);
    const struct clocks *widths = &held[field->hsync_high];
    field->odd_hsync_clocks = 0;
    for (int i = 0; i < widths->count; i++)
        if (widths->at[i] != field->hsync_clocks)
            field->odd_hsync_clocks = (int)widths->at[i];
    field->period = (int)median_period(&began[field->hsync_high], field->start);

    field_free(field);
    if (field->period > 0 && field->period <= TRACE_MAX_LINE_CLOCKS)
        choose_edges(field, &began[field->hsync_high]);
    for (int level = 0; level < 2; level++) {
        free(began[level].at);
        free(held[level].at);
    }
    if (field->lines < FIELD_MIN_LINES || field->lines > TRACE_MAX_LINES) {
        field_free(field);
        return false;
    }
    find_odd_lines(field);
    return true;
}

void field_free(struct field *field)
{
    free(field->edges);
    field->edges = NULL;
    field->lines = 0;
}

struct raster raster_from_start(const struct trace *trace, const struct field *field, int lines)
{
    return (struct raster){.trace = trace, .field = field, .end = lines};
}

struct raster raster_from_end(const struct trace *trace, const struct field *field, int frame_lines)
{
    int first = frame_lines - field->tail - 1;
    return (struct raster){.trace = trace,
                           .field = field,
                           .first = (int)max64(first, 0),
                           .end = frame_lines,
                           .shift = field->lines - frame_lines,
                           .first_is_guessed = first >= 0};
}

int64_t raster_line_start(const struct raster *raster, int line)
{
    const struct field *field = raster->field;
    if (line == raster->first && raster->first_is_guessed)
        return field->edges[line + 1 + raster->shift] - field->period;
    return field->edges[line + raster->shift];
}

void raster_find_lit(const struct raster *raster, bool count_unknown, struct box *lit)
{
    for (int line = raster->first + raster->first_is_guessed; line < raster->end; line++) {
        int64_t start = raster_line_start(raster, line);
        int64_t end = min64(start + raster->field->period, raster_line_start(raster, line + 1));
        end = min64(end, raster->field->end);
        int64_t left = trace_first_lit(raster->trace, start, end, count_unknown);
        if (left >= end)
            continue;
        int64_t right = trace_last_lit(raster->trace, left, end, count_unknown);
        box_include(lit, (int)(left - start), line);
        box_include(lit, (int)(right - 1 - start), line);
    }
}
