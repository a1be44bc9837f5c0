#include "picture/capture/trace.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

void trace_init(struct trace *trace, const struct color_format *format)
{
    *trace = (struct trace){.colors = color_table_new(format)};
    trace_add_edge(trace, LEVEL_UNKNOWN);
    trace_add_blanking(trace, 0);
}

void trace_free(struct trace *trace)
{
    color_table_free(&trace->colors);
    free(trace->pixels);
    free(trace->paces);
    free(trace->edges);
    free(trace->blankings);
}

void trace_begin_batch(struct trace *trace, const struct batch *batch)
{
    int64_t needed = trace->end - trace->first + batch->count;
    if (needed > trace->capacity) {
        trace->capacity = max64(needed * 3 / 2, 1 << 16);
        trace->pixels = memory_resize(trace->pixels, (size_t)trace->capacity, sizeof(pixel_t));
    }
    const struct pace *last = trace->paces ? &trace->paces[trace->pace_count - 1] : NULL;
    if (last && (last->period == batch->period || batch->count == 1) &&
        last->time + (uint64_t)(trace->end - last->clock) * last->period == batch->time)
        return;
    GROW(trace->paces, trace->pace_count);
    trace->paces[trace->pace_count++] = (struct pace){trace->end, batch->time, batch->period};
}

static inline uint64_t bits_of(const struct sample *sample)
{
    uint64_t bits;
    memcpy(&bits, sample, sizeof bits);
    return bits;
}

/* This loop is the cost of capture. Neighbouring samples are mostly equal, and share a look-up. */
int trace_append_run(struct trace *trace, const struct sample *samples, int count)
{
    const struct color_table colors = trace->colors;
    pixel_t *pixels = &trace->pixels[trace->end - trace->first];
    uint32_t pins = samples->pins;
    ptrdiff_t done = 0;
    while (done < count && samples[done].pins == pins) {
        uint64_t bits = bits_of(&samples[done]);
        pixel_t pixel = pins & PINS_COLOR_UNKNOWN
                            ? PIXEL_UNKNOWN
                            : color_table_look_up(&colors, samples[done].color);
        do
            pixels[done++] = pixel;
        while (done < count && bits_of(&samples[done]) == bits);
    }
    trace->end += done;
    return (int)done;
}

void trace_add_edge(struct trace *trace, enum level level)
{
    GROW(trace->edges, trace->edge_count);
    trace->edges[trace->edge_count++] = (struct edge){trace->end, level};
}

void trace_add_blanking(struct trace *trace, uint32_t pins)
{
    GROW(trace->blankings, trace->blanking_count);
    trace->blankings[trace->blanking_count++] = (struct blanking){trace->end, pins};
}

/* Finds the last item that is not after `clock`. Each item's first field must be its clock. */
static int index_at(const void *items, size_t size, int count, int64_t clock)
{
    int found = 0;
    for (; count > 1; count -= count / 2)
        if (*(const int64_t *)((const char *)items + (size_t)(found + count / 2) * size) <= clock)
            found += count / 2;
    return found;
}

static int pace_at(const struct trace *trace, int64_t clock)
{
    return index_at(trace->paces, sizeof *trace->paces, trace->pace_count, clock);
}

int trace_edge_at(const struct trace *trace, int64_t clock)
{
    return index_at(trace->edges, sizeof *trace->edges, trace->edge_count, clock);
}

int trace_blanking_at(const struct trace *trace, int64_t clock)
{
    return index_at(trace->blankings, sizeof *trace->blankings, trace->blanking_count, clock);
}

static void drop_first(void *items, size_t size, int *count, int dropped)
{
    *count -= dropped;
    memmove(items, (char *)items + (size_t)dropped * size, (size_t)*count * size);
}

void trace_discard_before(struct trace *trace, int64_t clock)
{
    if (clock <= trace->first)
        return;
    memmove(trace->pixels, trace->pixels + (clock - trace->first),
            (size_t)(trace->end - clock) * sizeof *trace->pixels);
    trace->first = clock;
    drop_first(trace->paces, sizeof *trace->paces, &trace->pace_count, pace_at(trace, clock));
    drop_first(trace->edges, sizeof *trace->edges, &trace->edge_count, trace_edge_at(trace, clock));
    drop_first(trace->blankings, sizeof *trace->blankings, &trace->blanking_count,
               trace_blanking_at(trace, clock));
}

static uint64_t time_at(const struct pace *pace, int64_t clock)
{
    return pace->time + (uint64_t)(clock - pace->clock) * pace->period;
}

uint64_t trace_time(const struct trace *trace, int64_t clock)
{
    return time_at(&trace->paces[pace_at(trace, clock)], clock);
}

void trace_copy(const struct trace *trace, int64_t clock, int step, int count, struct frame *frame,
                int at)
{
    for (; count > 0 && clock < trace->first; count--, at++)
        clock += step;
    while (count > 0 && clock < trace->end) {
        const struct pace *pace = &trace->paces[pace_at(trace, clock)];
        int64_t pace_end = pace + 1 < trace->paces + trace->pace_count ? pace[1].clock : trace->end;
        int run = (int)min64(count, (pace_end - clock + step - 1) / step);
        GROW(frame->stripes, frame->stripe_count);
        frame->stripes[frame->stripe_count++] =
            (struct stripe){at, time_at(pace, clock), pace->period * (uint64_t)step};

        const pixel_t *from = &trace->pixels[clock - trace->first];
        if (step == 1)
            memcpy(&frame->pixels[at], from, (size_t)run * sizeof *from);
        else
            for (ptrdiff_t i = 0; i < run; i++)
                frame->pixels[at + i] = from[i * step];
        clock += (int64_t)run * step;
        at += run;
        count -= run;
    }
}

static bool is_lit(pixel_t pixel, bool count_unknown)
{
    return pixel != 0 && (count_unknown || pixel != PIXEL_UNKNOWN);
}

int64_t trace_first_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown)
{
    static const pixel_t black[8];
    int64_t i = max64(from - trace->first, 0), end = min64(to, trace->end) - trace->first;
    while (i + COUNT_OF(black) <= end && memcmp(&trace->pixels[i], black, sizeof black) == 0)
        i += COUNT_OF(black);
    for (; i < end; i++)
        if (is_lit(trace->pixels[i], count_unknown))
            return trace->first + i;
    return to;
}

int64_t trace_last_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown)
{
    int64_t first = max64(from - trace->first, 0);
    for (int64_t i = min64(to, trace->end) - trace->first; i > first; i--)
        if (is_lit(trace->pixels[i - 1], count_unknown))
            return trace->first + i;
    return from;
}
