#include "picture/capture/de_field.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

static void find_pulses(struct de_field *field, const struct trace *trace)
{
    for (int64_t clock = field->start, next; clock < field->end; clock = next) {
        next = trace_next_line_change(trace, clock, field->end);
        if (trace_line_level(trace, clock) == LEVEL_HIGH) {
            GROW(field->pulses, field->pulse_count);
            field->pulses[field->pulse_count++] = (struct span){clock, (int)(next - clock)};
        }
    }
}

static int64_t gap_before(const struct de_field *field, int pulse)
{
    const struct span *previous = &field->pulses[pulse - 1];
    return field->pulses[pulse].start - previous->start - previous->length;
}

static void add_line(struct de_field *field, int64_t start, int length)
{
    GROW(field->lines, field->line_count);
    field->lines[field->line_count++] = (struct span){start, length};
}

/* Starts a line after each gap of at least `blanking`. Returns how many have the usual length. */
static int split_at_gaps(struct de_field *field, int64_t blanking)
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
    /* The first line has no period, and reset may have stretched the second's. */
    int skipped = field->line_count > 2 ? 2 : 1, periods = field->line_count - skipped;
    field->period = (int)median(values + skipped, periods);
    field->odd_period = 0;
    for (int i = skipped; i < field->line_count; i++)
        if (values[i] != field->period)
            field->odd_period = (int)values[i];

    for (int i = 0; i < field->line_count; i++)
        values[i] = field->lines[i].length;
    field->line_length = (int)median(values, field->line_count);
    int usual = 0;
    field->odd_length = 0;
    for (int i = 0; i < field->line_count; i++) {
        usual += values[i] == field->line_length;
        if (values[i] != field->line_length)
            field->odd_length = (int)values[i];
    }
    free(values);
    return usual;
}

static int64_t longest_gap_under(const struct de_field *field, int64_t limit)
{
    int64_t longest = 0;
    for (int i = 1; i < field->pulse_count; i++)
        if (gap_before(field, i) < limit)
            longest = max64(longest, gap_before(field, i));
    return longest;
}

/* An enable may also drop in mid-line, and a reset may leave one long gap. Blanking is the
 * longest gap that cuts the field into several lines, nearly all of one length. */
static void split_into_even_lines(struct de_field *field)
{
    enum { GAPS_TRIED = 64, SEVERAL = 3 };
    int64_t gap = INT64_MAX;
    for (int tried = 0; tried < GAPS_TRIED && (gap = longest_gap_under(field, gap)) > 0; tried++) {
        int usual = split_at_gaps(field, gap);
        if (usual >= SEVERAL && 4 * usual >= 3 * field->line_count &&
            field->line_length <= TRACE_MAX_LINE_CLOCKS)
            return;
    }
    split_at_gaps(field, 1);
}

/* Counts back from the end, since it is the start that a reset disturbs. */
static void split_by_count(struct de_field *field, int line_length)
{
    const struct span *last = &field->lines[field->line_count - 1];
    int64_t enabled = last->start + last->length;
    field->line_count = 0;
    field->line_length = line_length;
    field->odd_length = 0;
    for (int64_t start = enabled % line_length; start < enabled; start += line_length)
        add_line(field, start, line_length);
}

bool de_field_measure(struct de_field *field, const struct trace *trace, int line_length)
{
    de_field_free(field);
    find_pulses(field, trace);
    if (field->pulse_count == 0)
        return false;
    split_into_even_lines(field);
    /* Lines that are a little off are lines still: counting through them would shear the picture.
     */
    if (line_length && !is_near(field->line_length, line_length, line_length / 16))
        split_by_count(field, line_length);

    int line = field->line_count;
    while (line > 0 && field->lines[line - 1].length == field->line_length)
        line--;
    if (line > 0 && field->lines[line - 1].length > field->line_length)
        line--;
    field->tail = field->line_count - line;
    if (field->line_count == 0)
        de_field_free(field);
    return field->line_count > 0;
}

void de_field_free(struct de_field *field)
{
    free(field->pulses);
    free(field->lines);
    field->pulses = field->lines = NULL;
    field->pulse_count = field->line_count = 0;
}

static bool is_dark_outside(const struct de_field *field, const struct trace *trace, int lag)
{
    for (int i = 1; i < field->pulse_count; i++) {
        int64_t end = field->pulses[i].start + lag, start = end - gap_before(field, i);
        /* The colour of a long gap may be a reset's. A lag shows at the ends. */
        int64_t head_end = min64(start + DE_MAX_LAG, end);
        if (trace_first_lit(trace, start, head_end, false) < head_end ||
            trace_first_lit(trace, max64(end - DE_MAX_LAG, start), end, false) < end)
            return false;
    }
    return true;
}

int de_field_find_lag(const struct de_field *field, const struct trace *trace, int lag)
{
    if (is_dark_outside(field, trace, lag))
        return lag;
    for (int size = 0; size <= DE_MAX_LAG; size++) {
        if (is_dark_outside(field, trace, size))
            return size;
        if (is_dark_outside(field, trace, -size))
            return -size;
    }
    return lag;
}

void de_field_copy(const struct de_field *field, const struct trace *trace, int first_line,
                   int clocks_per_pixel, int lag, struct frame *frame)
{
    int k = clocks_per_pixel;
    const struct span *pulse = field->pulses;
    int64_t pulse_offset = 0; /* the enabled clocks before `pulse` */
    for (int row = 0; row < frame->height && first_line + row < field->line_count; row++) {
        struct span line = field->lines[first_line + row];
        /* Counters held in reset make the first line too long: its last clocks are the line. */
        int excess = row == 0 ? (int)max64(line.length - field->line_length, 0) : 0;
        int64_t at = line.start + excess + k / 2;
        int pixels = (int)min64(line.length / k, frame->width);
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
