/* Inspects a scan between frames: whether it has stopped, how far it has come, and why it has given
 * no frame. */
#include "base/number.h"
#include "picture/capture/scan.h"

void scan_report(const struct scan *scan, struct timing timing)
{
    timing.mode = scan->mode;
    scan->capture.listener.timing(scan->capture.listener.context, &timing);
}

static bool clock_has_stopped(const struct scan *scan, uint64_t now)
{
    return now > trace_time(&scan->trace, scan->trace.end - 1) + scan->frame_ticks;
}

/* A lead-in may be longer than a period. With a data enable, a picture that was delivered early
 * stays valid for one more period. */
static bool vsync_is_overdue(const struct scan *scan, bool is_generous)
{
    const struct field *field = &scan->current;
    if (!field->is_opened || field->reset_at != NO_CLOCK ||
        (field->is_delivered && !scan->decoder->counts_blank_lines))
        is_generous = true;
    int64_t allowed = (is_generous && !scan->is_in_reset ? 2 : 1) * scan->frame_clocks;
    return scan->trace.end - scan->alive_at > allowed + scan->frame_clocks / 8;
}

/* Whether the open field is a period of a signal whose lines never rest. */
static bool lines_are_due(const struct scan *scan)
{
    return scan->is_locked && scan->decoder->counts_blank_lines && scan->current.is_opened &&
           scan->current.reset_at == NO_CLOCK;
}

static int64_t clocks_without_lines(const struct scan *scan)
{
    enum { MOST_LINES = 4 };
    int64_t resting = scan->trace.end - scan->line.changed_at;
    bool is_too_long = resting > MOST_LINES * (int64_t)scan->shape.line_clocks;
    return lines_are_due(scan) && is_too_long ? resting : 0;
}

void scan_watch_open_period(const struct scan *scan)
{
    if (!lines_are_due(scan))
        return;
    struct field field = scan_measure(scan, scan->current, scan->trace.end);
    if (clocks_without_lines(scan))
        scan_report(scan, (struct timing){.silent_clocks = clocks_without_lines(scan),
                                          .silent_sync = "hsync"});
    else if (field.lines && field.head < field.line_count && !scan->shape.is_uneven)
        scan_report(scan, (struct timing){.odd_line_clocks = field.odd_line_clocks,
                                          .usual_line_clocks = scan->shape.line_clocks});
    field_free(&field);
}

void scan_watch_for_silence(const struct scan *scan, uint64_t now, bool is_running)
{
    if (!scan->frame_clocks || scan->is_in_reset)
        return;
    if (clock_has_stopped(scan, now))
        scan_report(scan, (struct timing){.clock_has_stopped = true});
    else if (vsync_is_overdue(scan, is_running))
        scan_report(scan, (struct timing){.silent_clocks = scan->trace.end - scan->alive_at,
                                          .silent_sync = "vsync"});
}

bool scan_is_stale(const struct capture *capture, uint64_t now, struct text *why)
{
    const struct scan *scan = (const struct scan *)capture;
    size_t before = why->length;
    if (scan->lapse)
        text_add(why, "%s", scan->lapse);
    else if (!scan->frame_clocks)
        return false;
    else if (clock_has_stopped(scan, now))
        text_add(why, "the clock has stopped for longer than a frame");
    else if (vsync_is_overdue(scan, false))
        text_add(why,
                 scan->is_in_reset ? "the design has been in reset for %lld clocks"
                                   : "vsync has stopped: none for %lld clocks",
                 (long long)(scan->trace.end - scan->alive_at));
    else if (clocks_without_lines(scan))
        text_add(why, "hsync has stopped: none for %lld clocks",
                 (long long)clocks_without_lines(scan));
    return why->length > before;
}

struct progress scan_progress(const struct capture *capture)
{
    const struct scan *scan = (const struct scan *)capture;
    struct field field = scan_measure(scan, scan->current, scan->trace.end);
    struct progress progress = {.line = (int)((scan->line.changes - scan->field_began) / 2),
                                .lines =
                                    field.lines ? scan->decoder->expected_lines(scan, &field) : 0};
    field_free(&field);
    return progress;
}

struct frame *scan_preview(const struct capture *capture)
{
    const struct scan *scan = (const struct scan *)capture;
    struct field field = scan_measure(scan, scan->current, scan->trace.end);
    struct frame *frame = field.lines ? scan->decoder->preview(scan, &field) : NULL;
    field_free(&field);
    return frame;
}

static void explain_short_run(const struct scan *scan, int expected_lines, struct text *why)
{
    long long lines = scan->line.changes / 2;
    text_add(why, "the signal is only %lld lines (%lld clocks) into the first frame", lines,
             (long long)scan->trace.end);
    if (expected_lines > lines)
        text_add(why, " of about %d lines", expected_lines);
    else if (scan->vsync.changes == 0)
        text_add(why, ", with vsync still at %c", level_letter(scan->vsync.level));
    text_add(why, ": run for longer");
}

bool scan_syncs_look_swapped(const struct scan *scan)
{
    int64_t lines = scan->line.changes / 2, vsyncs = scan->vsync.changes / 2;
    return vsyncs > 4 && vsyncs > 4 * lines && !scan->is_locked &&
           scan->line.level != LEVEL_UNKNOWN;
}

void scan_explain(const struct capture *capture, struct text *why)
{
    enum { MOST_LINES = 1250, LONGEST_LINE = 2000 };
    const struct scan *scan = (const struct scan *)capture;
    const struct activity *line = &scan->line, *vsync = &scan->vsync;
    const char *name = scan->decoder->line_name;
    const char *advice = scan->is_in_reset ? "the design is in reset"
                                           : "is the design reset, and is the signal connected?";
    long long clocks = scan->trace.end, lines = line->changes / 2, vsyncs = vsync->changes / 2;
    long long since_vsync = (line->changes - scan->vsync_began) / 2;
    int expected = scan_progress(capture).lines;
    bool line_is_stuck =
        line->changes < 3 || line->level == LEVEL_UNKNOWN ||
        clocks - line->changed_at > max64(scan->frame_clocks, 8 * (int64_t)TRACE_MAX_LINE_CLOCKS);
    bool vsync_is_stuck =
        vsync->level == LEVEL_UNKNOWN || since_vsync > (expected ? expected + 8 : 2 * MOST_LINES);

    if (clocks == 0)
        text_add(why, "the clock that samples the video has not ticked");
    else if (scan->does_not_fit)
        text_add(why,
                 "the picture does not fit the raster of %d clocks by %d lines, or the size "
                 "limit: check the size and the origin",
                 scan->shape.line_clocks, scan->shape.lines);
    else if (scan_syncs_look_swapped(scan))
        text_add(why,
                 "%s and vsync look swapped: vsync pulsed %lld times, %s %lld, so exchange the two "
                 "signals",
                 name, vsyncs, name, lines);
    else if (line_is_stuck)
        text_add(why, "%s is stuck at %c after %lld clock%s: %s", name, level_letter(line->level),
                 clocks, plural(clocks),
                 clocks < LONGEST_LINE && line->level != LEVEL_UNKNOWN && !scan->is_in_reset
                     ? "the run may be shorter than one line, so run for longer"
                     : advice);
    else if (vsync_is_stuck)
        text_add(why, "vsync is stuck at %c after %lld lines: %s", level_letter(vsync->level),
                 lines, advice);
    else if (vsyncs >= 3 && !scan->is_locked)
        text_add(why, "%s and vsync pulse, but make no frame: %lld lines in %lld periods", name,
                 lines, vsyncs);
    else
        explain_short_run(scan, expected, why);
}
