#include "picture/capture/de_lines.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

static void find_pulses(struct field *field, const struct trace *trace)
{
    const struct edge *edge = &trace->edges[trace_edge_at(trace, field->start)];
    for (const struct edge *last = &trace->edges[trace->edge_count - 1]; edge <= last; edge++) {
        int64_t start = max64(edge->clock, field->start);
        int64_t end = edge < last ? min64(edge[1].clock, field->end) : field->end;
        if (edge->level == LEVEL_HIGH && end > start) {
            GROW(field->pulses, field->pulse_count);
            field->pulses[field->pulse_count++] = (struct span){start, (int)(end - start)};
        }
    }
}

static int64_t gap_before(const struct field *field, int pulse)
{
    const struct span *previous = &field->pulses[pulse - 1];
    return field->pulses[pulse].start - previous->start - previous->length;
}

static void add_line(struct field *field, int64_t start, int length)
{
    GROW(field->lines, field->line_count);
    field->lines[field->line_count++] = (struct span){start, length};
}

/* Sets `usual` to the median, and `odd` to some other of the values, or to 0 if there is none.
 * Returns how many equal the median. */
static int find_usual(int64_t *values, int count, int *usual, int *odd)
{
    *usual = (int)median(values, count);
    *odd = 0;
    int alike = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] == *usual)
            alike++;
        else
            *odd = (int)values[i];
    }
    return alike;
}

/* Starts a line after each gap of at least `blanking`. Returns how many have the usual length. */
static int split_at_gaps(struct field *field, int64_t blanking)
{
    int64_t *values = memory_zeroed((size_t)field->pulse_count, sizeof *values);
    int64_t enabled = 0, line_began = 0;
    field->line_count = 0;
    for (int i = 0; i < field->pulse_count; i++) {
        if (i == 0 || gap_before(field, i) >= blanking) {
            values[field->line_count] = field->pulses[i].start - line_began;
            line_began = field->pulses[i].start;
            add_line(field, enabled, 0);
        }
        field->lines[field->line_count - 1].length += field->pulses[i].length;
        enabled += field->pulses[i].length;
    }
    /* The first line has no period, and in a lead-in reset may have stretched the second's. */
    int skipped = field->line_count > 2 && !field->is_opened ? 2 : 1;
    int periods = field->line_count - skipped;
    int alike =
        find_usual(values + skipped, periods, &field->shape.line_clocks, &field->odd_line_clocks);
    field->shape.is_uneven = periods - alike >= max64(2, periods / 50);

    for (int i = 0; i < field->line_count; i++)
        values[i] = field->lines[i].length;
    alike = find_usual(values, field->line_count, &field->shape.enabled_clocks,
                       &field->odd_pulse_clocks);
    free(values);
    return alike;
}

static int64_t longest_gap_under(const struct field *field, int64_t limit)
{
    int64_t longest = 0;
    for (int i = 1; i < field->pulse_count; i++)
        if (gap_before(field, i) < limit)
            longest = max64(longest, gap_before(field, i));
    return longest;
}

/* An enable may also drop in mid-line, and a reset may leave one long gap. Blanking is the
 * longest gap that cuts the field into several lines, nearly all of one length. */
static void split_into_even_lines(struct field *field)
{
    enum { GAPS_TRIED = 64, SEVERAL = 3 };
    int64_t gap = INT64_MAX;
    for (int tried = 0; tried < GAPS_TRIED; tried++) {
        gap = longest_gap_under(field, gap);
        if (gap == 0)
            break;
        int usual = split_at_gaps(field, gap);
        if (usual >= SEVERAL && 4 * usual >= 3 * field->line_count &&
            field->shape.enabled_clocks <= TRACE_MAX_LINE_CLOCKS)
            return;
    }
    split_at_gaps(field, 1);
}

/* Counts back from the end, since it is the start that a reset disturbs. */
static void split_by_count(struct field *field, int line_length)
{
    const struct span *last = &field->lines[field->line_count - 1];
    int64_t enabled = last->start + last->length;
    field->line_count = 0;
    field->shape.enabled_clocks = line_length;
    field->shape.is_uneven = true;
    field->odd_pulse_clocks = (int)(enabled % line_length);
    if (field->odd_pulse_clocks && field->is_opened)
        add_line(field, 0, field->odd_pulse_clocks);
    for (int64_t start = enabled % line_length; start < enabled; start += line_length)
        add_line(field, start, line_length);
}

void de_measure(struct field *field, const struct trace *trace, int line_length)
{
    field_free(field);
    find_pulses(field, trace);
    if (field->pulse_count == 0)
        return;
    split_into_even_lines(field);
    /* Counting through lines that are only a little off would shear the picture. */
    if (line_length && !is_near(field->shape.enabled_clocks, line_length, line_length / 16))
        split_by_count(field, line_length);

    int count = field->line_count, usual = field->shape.enabled_clocks;
    while (field->head < count && field->lines[field->head].length == usual)
        field->head++;
    while (field->tail < count && field->lines[count - 1 - field->tail].length == usual)
        field->tail++;
    /* Counters held in reset make a picture's first line too long. */
    if (field->tail < count && field->lines[count - 1 - field->tail].length > usual)
        field->tail++;
    field->shape.enabled_lines = count;
    field->shape.lines = field_lines_in(field, field->end - field->start);
    field->vsync_phase = (int)(field->end - field->pulses[field->pulse_count - 1].start);
    if (count == 0)
        field_free(field);
}

/* Whether the clocks in [from, to) have any colour but black and X. */
static bool has_light(const struct trace *trace, int64_t from, int64_t to)
{
    return trace_first_lit(trace, from, to, false) < to;
}

int de_count_lit_gaps(const struct field *field, const struct trace *trace, int lag)
{
    int count = 0;
    for (int i = 1; i < field->pulse_count; i++) {
        int64_t end = field->pulses[i].start + lag, start = end - gap_before(field, i);
        if (has_light(trace, start, min64(start + DE_MAX_LAG, end)) ||
            has_light(trace, max64(end - DE_MAX_LAG, start), end))
            count++;
    }
    return count;
}

/* A design that is lit above or below its picture does not blank, so its colour may end just after
 * the enable by chance. */
bool de_confirms_lag(const struct field *field, const struct trace *trace, int lag)
{
    const struct span *last = &field->pulses[field->pulse_count - 1];
    int64_t line = field->shape.line_clocks, top = field->pulses[0].start - DE_MAX_LAG;
    int64_t bottom = last->start + last->length + DE_MAX_LAG;
    if (!has_light(trace, max64(top - line, trace->first), top) &&
        !has_light(trace, bottom, min64(bottom + line, field->end)))
        return true;
    for (const struct span *it = field->pulses; it <= last; it++) {
        int64_t end = it->start + it->length;
        bool shows_lag = lag > 0 ? trace_first_lit(trace, it->start, end, false) == it->start + lag
                                 : trace_last_lit(trace, it->start, end, false) == end + lag;
        if (shows_lag)
            return true;
    }
    return false;
}

static pixel_t pixel_at(const struct trace *trace, int64_t clock)
{
    return trace_holds(trace, clock) ? trace->pixels[clock - trace->first] : PIXEL_UNWRITTEN;
}

/* A held colour lasts from a line's last pixel to the next one's first. Both those ends must show
 * the lag, on many lines, and no line may speak against it. */
int de_find_held_lag(const struct field *field, const struct trace *trace)
{
    int lag = 0, most = DE_MAX_LAG, witnesses = 0;
    for (int i = 1; i < field->pulse_count && most > 0; i++) {
        int64_t rise = field->pulses[i].start, fall = rise - gap_before(field, i);
        int64_t from = rise - 1, to = rise; /* the clocks that have the held colour */
        pixel_t held = pixel_at(trace, from);
        while (from >= fall && pixel_at(trace, from - 1) == held)
            from--;
        while (to <= rise + DE_MAX_LAG && pixel_at(trace, to) == held)
            to++;
        int64_t lag_at_fall = from + 1 - fall, lag_at_rise = to - rise;
        most = (int)min64(most, lag_at_rise);
        if (held && lag_at_fall == lag_at_rise && lag_at_rise > 0 && (!lag || lag == lag_at_rise)) {
            lag = (int)lag_at_rise;
            witnesses++;
        }
    }
    return 3 * witnesses >= field->line_count && lag <= most ? lag : 0;
}

void de_copy(const struct field *field, const struct trace *trace, int first_line,
             int clocks_per_pixel, int lag, struct frame *frame)
{
    int k = clocks_per_pixel;
    const struct span *pulse = field->pulses;
    int64_t pulse_offset = 0; /* the enabled clocks before `pulse` */
    for (int row = 0; row < frame->height && first_line + row < field->line_count; row++) {
        struct span line = field->lines[first_line + row];
        /* If a reset has made the first line too long, its last clocks are the ones to keep. */
        int excess = row == 0 ? (int)max64(line.length - field->shape.enabled_clocks, 0) : 0;
        int64_t at = line.start + excess + k / 2;
        int pixels = (int)min64((line.length - excess) / k, frame->width);
        for (int x = 0; x < pixels;) {
            for (; at >= pulse_offset + pulse->length; pulse++)
                pulse_offset += pulse->length;
            int run = (int)min64((pulse_offset + pulse->length - at + k - 1) / k, pixels - x);
            trace_copy(trace, pulse->start + at - pulse_offset + lag, k, run, frame,
                       row * frame->width + x);
            x += run;
            at += (int64_t)run * k;
        }
    }
}
