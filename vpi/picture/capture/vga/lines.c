#include "picture/capture/vga/lines.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

/* A pixel clock that is a fraction of the clock makes lines differ by this much. */
enum { JITTER_CLOCKS = 2 };

struct clocks {
    int64_t *at;
    int count;
};

static void clocks_add(struct clocks *clocks, int64_t clock)
{
    GROW(clocks->at, clocks->count);
    clocks->at[clocks->count++] = clock;
}

/* Gathers, for each level of hsync, the clocks at which it began and how long it was held. The
 * edge that starts a period's first line may come before the period does. */
static void gather_levels(const struct field *field, const struct trace *trace,
                          struct clocks began[2], struct clocks held[2])
{
    int64_t from = field->start - (field->is_opened ? TRACE_MAX_LINE_CLOCKS : 0), since = NO_CLOCK;
    const struct edge *edge = &trace->edges[trace_edge_at(trace, from)];
    enum level known = edge->level;
    for (edge++; edge < trace->edges + trace->edge_count && edge->clock <= field->end; edge++) {
        if (edge->level == LEVEL_UNKNOWN || edge->level == known)
            continue;
        if (since >= field->start)
            clocks_add(&held[known], edge->clock - since);
        if (known != LEVEL_UNKNOWN) {
            since = edge->clock;
            clocks_add(&began[edge->level], since);
        }
        known = edge->level;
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

static void add_line(struct field *field, int64_t start, int64_t end)
{
    GROW(field->lines, field->line_count);
    field->lines[field->line_count++] = (struct span){start, (int)(end - start)};
}

static void find_lines(struct field *field, const struct clocks *leading)
{
    int period = field->shape.line_clocks;
    int64_t earliest = field->is_opened ? field->start - period / 2 : field->start;
    for (int i = 1; i < leading->count; i++)
        if (leading->at[i - 1] >= earliest)
            add_line(field, leading->at[i - 1], leading->at[i]);
    /* An open field ends in mid-line. So does a closed one whose nearest hsync is still to come. */
    int64_t last = leading->at[leading->count - 1];
    if (!field->is_closed || field->end - last > period / 2) {
        add_line(field, last, last + period);
        last += period;
    }
    field->vsync_phase = (int)(field->end - last);
    field->shape.lines = field->line_count;
}

static void find_odd_lines(struct field *field)
{
    int period = field->shape.line_clocks, jittery = 0, worst = 0;
    for (int i = 0; i < field->line_count; i++) {
        int error = abs(field->lines[i].length - period);
        if (error > 0 && error <= JITTER_CLOCKS)
            jittery++;
        if (error > worst) {
            worst = error;
            field->odd_line_clocks = field->lines[i].length;
        }
    }
    field->shape.is_uneven = jittery >= max64(4, field->line_count / 50);
    field->head = field->tail = field->line_count;
    for (int i = 0; i < field->line_count; i++) {
        if (!is_near(field->lines[i].length, period, field->shape.is_uneven ? JITTER_CLOCKS : 0)) {
            field->head = (int)min64(field->head, i);
            field->tail = field->line_count - 1 - i;
        }
    }
    if (field->vsync_phase > period / 2) { /* hsync had stopped before the field ended */
        field->head = (int)min64(field->head, field->line_count - 1);
        field->tail = 0;
        field->odd_line_clocks = period + field->vsync_phase;
    }
}

void vga_measure(struct field *field, const struct trace *trace, enum polarity hsync)
{
    struct clocks began[2] = {{0}}, held[2] = {{0}};
    gather_levels(field, trace, began, held);
    int64_t low = median(held[0].at, held[0].count), high = median(held[1].at, held[1].count);
    field->hsync_high = hsync == POLARITY_GUESS ? high < low : hsync == POLARITY_HIGH;
    field->hsync_clocks = (int)(field->hsync_high ? high : low);
    const struct clocks *widths = &held[field->hsync_high], *leading = &began[field->hsync_high];
    for (int i = 0; i < widths->count; i++)
        if (widths->at[i] != field->hsync_clocks)
            field->odd_pulse_clocks = (int)widths->at[i];

    int64_t period = median_period(leading, field->start);
    if (leading->at && period > 0 && period <= TRACE_MAX_LINE_CLOCKS) {
        field->shape.line_clocks = (int)period;
        find_lines(field, leading);
        find_odd_lines(field);
    }
    for (int level = 0; level < 2; level++) {
        free(began[level].at);
        free(held[level].at);
    }
    if (field->line_count < VGA_FEWEST_LINES || field->line_count > TRACE_MAX_LINES)
        field_free(field);
}

struct rows rows_from_start(const struct trace *trace, const struct field *field, int count)
{
    return (struct rows){.trace = trace, .field = field, .end = count};
}

struct rows rows_from_end(const struct trace *trace, const struct field *field, int count, int end)
{
    int first = end - count - 1;
    return (struct rows){.trace = trace,
                         .field = field,
                         .first = (int)max64(first, 0),
                         .end = count > 0 ? end : 0,
                         .shift = field->line_count - end,
                         .first_is_guessed = first >= 0};
}

struct span rows_line(const struct rows *rows, int row)
{
    const struct span *lines = rows->field->lines;
    int period = rows->field->shape.line_clocks;
    if (row == rows->first && rows->first_is_guessed)
        return (struct span){lines[row + 1 + rows->shift].start - period, period};
    return lines[row + rows->shift];
}
