#include "picture/capture/trace.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

void trace_init(struct trace *trace)
{
    *trace = (struct trace){.levels = UINT32_MAX,
                            .next_time = UINT64_MAX,
                            .line.level = LEVEL_UNKNOWN,
                            .vsync.level = LEVEL_UNKNOWN};
}

void trace_free(struct trace *trace)
{
    free(trace->words);
    free(trace->paces);
}

void trace_make_room(struct trace *trace)
{
    int64_t capacity = max64((trace->end - trace->first) * 3 / 2, 1 << 16);
    trace->words = memory_resize(trace->words, (size_t)capacity, sizeof *trace->words);
    trace->room_until = trace->first + capacity;
}

void trace_change_pace(struct trace *trace, uint64_t time)
{
    struct pace *last = trace->pace_count ? &trace->paces[trace->pace_count - 1] : NULL;
    if (last && last->clock == trace->end - 1) {
        trace->period = last->period = time - last->time;
        return;
    }
    GROW(trace->paces, trace->pace_count);
    trace->paces[trace->pace_count++] = (struct pace){trace->end, time, trace->period};
}

static bool note_level(struct activity *activity, enum level level)
{
    bool changed =
        level != activity->level && level != LEVEL_UNKNOWN && activity->level != LEVEL_UNKNOWN;
    activity->changes += changed;
    activity->level = level;
    return changed;
}

int trace_change_levels(struct trace *trace, uint32_t levels)
{
    trace->levels = levels;
    bool line = note_level(&trace->line, trace_line_level(trace, trace->end - 1));
    bool vsync = note_level(&trace->vsync, trace_vsync_level(trace, trace->end - 1));
    return (line ? TRACE_LINE_CHANGED : 0) | (vsync ? TRACE_VSYNC_CHANGED : 0);
}

static int pace_at(const struct trace *trace, int64_t clock)
{
    int low = 0, high = trace->pace_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (trace->paces[middle].clock <= clock)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

void trace_discard_before(struct trace *trace, int64_t clock)
{
    if (clock <= trace->first)
        return;
    memmove(trace->words, trace->words + (clock - trace->first),
            (size_t)(trace->end - clock) * sizeof *trace->words);
    trace->room_until += clock - trace->first;
    trace->first = clock;

    int stale = pace_at(trace, clock);
    trace->pace_count -= stale;
    memmove(trace->paces, trace->paces + stale, (size_t)trace->pace_count * sizeof *trace->paces);
}

uint64_t trace_time(const struct trace *trace, int64_t clock)
{
    const struct pace *pace = &trace->paces[pace_at(trace, clock)];
    return pace->time + (uint64_t)(clock - pace->clock) * pace->period;
}

void trace_copy(const struct trace *trace, int64_t clock, int step, int count, struct frame *frame,
                int at)
{
    for (; count > 0 && clock < trace->first; count--, at++)
        clock += step;
    while (count > 0 && clock < trace->end) {
        int next = pace_at(trace, clock) + 1;
        int64_t pace_end = next < trace->pace_count ? trace->paces[next].clock : trace->end;
        int run = (int)min64(count, (pace_end - clock + step - 1) / step);
        uint64_t time = trace_time(trace, clock);
        uint64_t time_step = trace->paces[next - 1].period * (uint64_t)step;
        const uint32_t *word = &trace->words[clock - trace->first];
        pixel_t *pixels = frame->pixels + at;
        uint64_t *times = frame->times + at;
        for (ptrdiff_t i = 0; i < run; i++, time += time_step) {
            pixels[i] = word[i * step] & TRACE_PIXEL;
            times[i] = time;
        }
        clock += (int64_t)run * step;
        at += run;
        count -= run;
    }
}

static bool is_lit(uint32_t word, bool count_unknown)
{
    return (word & TRACE_PIXEL) && (count_unknown || pixel_is_known(word & TRACE_PIXEL));
}

int64_t trace_first_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown)
{
    for (int64_t i = max64(from - trace->first, 0), end = min64(to, trace->end) - trace->first;
         i < end; i++)
        if (is_lit(trace->words[i], count_unknown))
            return trace->first + i;
    return to;
}

int64_t trace_last_lit(const struct trace *trace, int64_t from, int64_t to, bool count_unknown)
{
    for (int64_t i = min64(to, trace->end) - trace->first, first = max64(from - trace->first, 0);
         i > first; i--)
        if (is_lit(trace->words[i - 1], count_unknown))
            return trace->first + i;
    return from;
}

int64_t trace_next_line_change(const struct trace *trace, int64_t from, int64_t to)
{
    const uint32_t *word = &trace->words[from - trace->first], *end = word + (to - from);
    uint32_t level = *word;
    while (++word < end && !((*word ^ level) & 3U << TRACE_LINE_SHIFT))
        continue;
    return to - (end - word);
}

void trace_explain(const struct trace *trace, const char *line_name, int expected_lines,
                   struct text *why)
{
    long long clocks = trace->end, lines = trace->line.changes / 2;
    const char *advice = "is the design reset, and is the signal connected?";
    if (trace->vsync.changes > 8 && trace->vsync.changes > 4 * trace->line.changes) {
        text_add(why,
                 "%s and vsync look swapped: vsync pulsed %lld times, %s %lld; check the order of "
                 "the arguments",
                 line_name, (long long)trace->vsync.changes / 2, line_name, lines);
    } else if (trace->line.changes < 3 || trace->line.level == LEVEL_UNKNOWN) {
        text_add(why, "%s is stuck at %c after %lld clock%s: %s", line_name,
                 level_letter(trace->line.level), clocks, plural(clocks),
                 clocks < 2000 && trace->line.level != LEVEL_UNKNOWN
                     ? "the run may be shorter than one line, so run for longer"
                     : advice);
    } else if (trace->vsync.changes >= 6) {
        text_add(why, "%s and vsync pulse, but no two frames are alike: %lld lines in %lld frames",
                 line_name, lines, (long long)trace->vsync.changes / 2);
    } else if (trace->vsync.level == LEVEL_UNKNOWN ||
               lines > (expected_lines ? expected_lines * 21 / 10 : 2 * 1250) ||
               (expected_lines && lines > expected_lines + 8 && trace->vsync.changes < 2)) {
        text_add(why, "vsync is stuck at %c after %lld lines: %s", level_letter(trace->vsync.level),
                 lines, advice);
    } else {
        text_add(why, "the signal is only %lld lines (%lld clocks) into the first frame", lines,
                 clocks);
        if (expected_lines > lines)
            text_add(why, " of about %d lines", expected_lines);
        else if (trace->vsync.changes == 0)
            text_add(why, ", with vsync still at %c", level_letter(trace->vsync.level));
        text_add(why, ": run for longer, or wait with $count_frames");
    }
}
