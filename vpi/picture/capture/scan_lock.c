/* Learns the shape of a scan's periods, and turns each field into a frame, good or broken. */
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "picture/capture/scan.h"

static bool find_flaw(const struct scan *scan, const struct field *period, struct shape shape,
                      struct text *flaw)
{
    /* A data enable may idle between pictures for as long as it likes, until it proves steady. */
    bool counts_all = scan->decoder->counts_blank_lines || (scan->repeats > 1 && !shape.is_uneven);
    return field_find_flaw(period, shape, counts_all, scan->decoder->line_name, flaw);
}

static bool fits(const struct scan *scan, const struct field *period, struct shape shape)
{
    struct text flaw = {0};
    bool is_broken = find_flaw(scan, period, shape, &flaw);
    text_free(&flaw);
    return !is_broken;
}

bool scan_fits_lock(const struct scan *scan, const struct field *period)
{
    return fits(scan, period, scan->shape);
}

/* Notes how long a frame takes, so that scan_watch.c knows when the next is overdue. */
static void note_frame(struct scan *scan, const struct field *field, const struct timing *timing)
{
    const struct trace *trace = &scan->trace;
    int64_t clocks = field->end - field->start;
    int64_t lines = max64(timing->raster.lines, scan->shape.lines);
    if (!lines) /* a lead-in lacks at most the blanking of a period */
        lines = timing->mode ? axis_total(timing->mode->vertical)
                             : 3 * field_lines_in(field, clocks) / 2;
    scan->mode = timing->mode;
    scan->frame_clocks = lines * field->shape.line_clocks;
    uint64_t ticks = trace_time(trace, field->end - 1) - trace_time(trace, field->start);
    scan->frame_ticks = ticks / (uint64_t)max64(clocks - 1, 1) * (uint64_t)scan->frame_clocks;
}

/* In no known mode, a pixel is taken to be a clock. That is plainly wrong if the picture is far too
 * wide, and its colour and its lines keep to a coarser grid. */
static void look_for_wide_pixels(struct scan *scan, const struct frame *frame)
{
    if (scan->has_reported_wide_pixels || scan->capture.settings.clocks_per_pixel ||
        frame->width < 2 * frame->height)
        return;
    int changes, grid = frame_find_grid(frame, &changes);
    int clocks = (int)min64(grid, frame->width / frame->height);
    while (clocks > 1 && grid % clocks)
        clocks--;
    if (clocks <= 1 || !changes)
        return;
    scan->has_reported_wide_pixels = true;
    capture_remark(
        &scan->capture,
        "colour changes only every %d clocks: for a picture of %dx%d, give +gamevpi.clocks=%d",
        grid, frame->width / clocks, frame->height, clocks);
}

/* Takes over the frame. Returns whether there was one. */
static bool deliver(struct scan *scan, struct field *field, struct frame *frame,
                    struct timing *timing)
{
    if (!frame)
        return false;
    timing->is_broken = frame->flaw[0] != '\0';
    if (!timing->is_broken)
        note_frame(scan, field, timing);
    int64_t last = field->end - 1, a_line_before = last - timing->raster.line_clocks;
    if (a_line_before >= field->start)
        timing->line_ticks =
            trace_time(&scan->trace, last) - trace_time(&scan->trace, a_line_before);
    if (field->reset_at == NO_CLOCK) /* else a reset may have put its own levels on the pins */
        scan->capture.listener.timing(scan->capture.listener.context, timing);
    if (field->is_delivered) {
        if (timing->is_broken)
            scan->capture.listener.late_flaw(scan->capture.listener.context, frame->flaw);
        frame_free(frame);
        return true;
    }
    field->is_delivered = true;
    frame->raster = timing->raster;
    frame->time = trace_time(&scan->trace, field->end - 1);
    scan->delivered_at = scan->trace.end;
    scan->fruitless_fields = 0;
    if (scan->is_interlaced)
        frame = scan_weave(scan, frame);
    if (!frame)
        return true;
    if (!timing->mode && !timing->is_broken)
        look_for_wide_pixels(scan, frame);
    bool precedes_reset = frame_time_of(frame, frame_area(frame) - 1) < scan->reset_time;
    scan->lapse = precedes_reset ? NO_FRAME_SINCE_RESET : NULL;
    scan->capture.listener.frame(scan->capture.listener.context, frame);
    return true;
}

/* Of two interlaced fields, the decoder is given the one with fewer whole lines. */
static bool is_longer_field(const struct field *period)
{
    return period->shape.has_half_line && period->line_count > period->shape.lines;
}

static void lock_on(struct scan *scan, const struct field *period, const struct field *lead_in,
                    bool is_interlaced)
{
    if (is_interlaced)
        capture_remark(&scan->capture, "the signal is interlaced: sizes and places are those of "
                                       "one field, and two are woven into each frame");
    scan_drop_first_field(scan);
    scan->is_interlaced = is_interlaced;
    scan->shape = period->shape;
    scan->repeats = 0;
    scan->decoder->lock(scan, period, lead_in);
    scan->is_locked = true;
}

/* A new shape is a change of mode if it is a standard one, or when it comes a second time. */
static bool is_change_of_mode(const struct scan *scan, const struct field *period)
{
    if (scan_fits_lock(scan, period) || !fits(scan, period, period->shape) ||
        is_longer_field(period))
        return false;
    return fits(scan, period, scan->last_shape) ||
           (scan->decoder->is_standard(scan, period) && !period->shape.has_half_line);
}

static void process_period(struct scan *scan, struct field *period)
{
    if (is_change_of_mode(scan, period))
        lock_on(scan, period, NULL,
                scan_finds_interlace(scan->last_shape, scan->last_phase, period));
    scan->last_shape = period->shape;
    scan_follow_period(scan, period);

    struct text flaw = {0};
    struct timing timing = {.is_complete = true,
                            .is_broken = find_flaw(scan, period, scan->shape, &flaw)};
    if (!timing.is_broken) {
        scan->repeats = period->shape.lines == scan->shape.lines ? scan->repeats + 1 : 1;
        scan->shape.lines = period->shape.lines;
    }
    struct frame *frame = scan->decoder->picture(scan, period, &timing);
    if (frame)
        snprintf(frame->flaw, sizeof frame->flaw, "%s", text_string(&flaw));
    scan->does_not_fit = !deliver(scan, period, frame, &timing);
    text_free(&flaw);
}

/* Delivers the picture of a field that is not a whole period, if it has one. Returns whether that
 * picture has been delivered, now or earlier. */
static bool offer(struct scan *scan, struct field *field, bool must_be_sure)
{
    if (field->is_delivered || !field->lines || field->is_overrun)
        return field->is_delivered;
    struct timing timing = {0};
    struct frame *frame = scan->is_locked
                              ? scan->decoder->picture(scan, field, &timing)
                              : scan->decoder->guess(scan, field, must_be_sure, &timing);
    if (frame && field->has_unknown_sync)
        snprintf(frame->flaw, sizeof frame->flaw, "%s or vsync was X in it",
                 scan->decoder->line_name);
    return deliver(scan, field, frame, &timing);
}

static void process_field(struct scan *scan, struct field *field)
{
    if (field->is_opened)
        process_period(scan, field);
    else if (!offer(scan, field, false))
        scan->lapse = NO_FRAME_SINCE_RESET;
    field_free(field);
}

/* A first period that looks damaged or interlaced is not trusted: the next one decides. */
static bool is_doubtful(const struct scan *scan, const struct field *period,
                        const struct field *before)
{
    if (before && before->is_opened)
        return false;
    if (!fits(scan, period, period->shape) || period->shape.has_half_line)
        return true;
    return before && !scan->decoder->is_standard(scan, period) &&
           (before->shape.line_clocks != period->shape.line_clocks ||
            scan->decoder->picture_lines(scan, before) >
                scan->decoder->picture_lines(scan, period));
}

static void hold(struct scan *scan, const struct field *field)
{
    if (scan->held_count == SCAN_MAX_HELD) {
        scan_guess_held(scan, false);
        field_free(&scan->held[0]);
        scan->held_count--;
        memmove(scan->held, scan->held + 1, (size_t)scan->held_count * sizeof *scan->held);
    }
    scan->held[scan->held_count++] = *field;
}

void scan_take_field(struct scan *scan, struct field *field)
{
    scan->fruitless_fields++;
    if (scan->is_locked) {
        process_field(scan, field);
        return;
    }
    struct field *before = scan->held_count ? &scan->held[scan->held_count - 1] : NULL;
    if (!field->lines && !(field->is_opened && before))
        return;
    if (!field->lines || !field->is_opened || is_doubtful(scan, field, before)) {
        hold(scan, field);
        scan_guess_held(scan, true);
        return;
    }
    if (before && scan_finds_interlace(before->shape, before->vsync_phase, field))
        lock_on(scan, is_longer_field(field) ? before : field, NULL, true);
    else
        lock_on(scan, field, before && !before->is_opened ? before : NULL, false);
    for (int i = 0; i < scan->held_count; i++)
        process_field(scan, &scan->held[i]);
    scan->held_count = 0;
    process_field(scan, field);
}

void scan_guess_held(struct scan *scan, bool must_be_sure)
{
    const struct capture_listener *listener = &scan->capture.listener;
    if (must_be_sure && scan->capture.settings.needs_period) {
        const struct field *first = scan->held;
        bool has_waiting_lead_in = scan->held_count && !first->is_opened && !first->is_delivered &&
                                   first->lines && !first->is_overrun;
        if (has_waiting_lead_in && scan->decoder->is_sure(scan, first))
            listener->held_back(listener->context);
        return;
    }
    for (struct field *field = scan->held; field < scan->held + scan->held_count; field++) {
        if (field->is_opened && !field->is_delivered) {
            /* Frames come in order, and none can be delivered before this period. */
            scan->lapse = "the signal's first period of vsync looks broken";
            return;
        }
        if (!offer(scan, field, must_be_sure) && must_be_sure)
            return;
    }
}

void scan_drop_held(struct scan *scan)
{
    while (scan->held_count)
        field_free(&scan->held[--scan->held_count]);
}

void scan_offer_early(struct scan *scan, struct field *field, int64_t end)
{
    bool must_wait = scan->held_count && scan->held[scan->held_count - 1].is_opened;
    if (field->is_delivered || must_wait || scan->is_interlaced)
        return;
    struct field part = scan_measure(scan, *field, end);
    field->is_delivered = offer(scan, &part, false);
    field_free(&part);
    if (field->is_delivered) /* an earlier picture could no longer come before this one */
        for (int i = 0; i < scan->held_count; i++)
            scan->held[i].is_delivered = true;
}
