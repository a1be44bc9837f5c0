/* Decodes VGA: splits the signal into fields, locks on to them, and follows resets and changes
 * of mode. A field that does not fit the lock is kept until the next shows what it was. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/vga.h"

enum { LINE_COUNT_JITTER = 4 };

struct evidence vga_evidence(const struct vga *vga, const struct field *field, int lines)
{
    int64_t vsync_clocks = field->opened ? field->vsync_clocks : vga->current.vsync_clocks;
    return (struct evidence){.field = field,
                             .lines = lines,
                             .vsync_lines = vsync_clocks ? lines_of(vsync_clocks, field) : -1,
                             .start_lines = vga->start_lines};
}

static void announce(struct vga *vga, const struct field *field)
{
    const struct window *now = &vga->window, *before = &vga->announced;
    bool same_mode = now->mode == before->mode &&
                     now->clocks_per_pixel == before->clocks_per_pixel &&
                     now->width == before->width && now->height == before->height;
    if (same_mode && now->x == before->x && now->y == before->y)
        return;
    struct text found = {0}, options = {0};
    if (now->mode)
        text_add(&found, "%s", now->mode->name);
    else
        text_add(&found, "%dx%d in no known mode", now->width, now->height);
    if (now->mode && now->mode->rate)
        text_add(&options, "mode=%s", now->mode->name);
    else
        text_add(&options, "size=%dx%d", now->width, now->height);
    capture_remark(&vga->capture,
                   "%s %s: %d clocks a line, %d a pixel, hsync active %s, vsync active %s\n"
                   "as options: \"%s clocks=%d origin=%d,%d\"",
                   !before->width ? "found"
                   : same_mode    ? "the picture moved in"
                                  : "changed to",
                   text_string(&found), now->period, now->clocks_per_pixel,
                   field->hsync_high ? "high" : "low", field->vsync_high ? "high" : "low",
                   text_string(&options), now->clocks_per_pixel, now->x, now->y);
    text_free(&found);
    text_free(&options);
    vga->announced = *now;
}

/* `complete` says that the field runs from one vsync to the next. */
static void report_timing(struct vga *vga, const struct raster *raster, bool complete)
{
    const struct field *field = raster->field;
    const struct window *window = &vga->window;
    struct timing timing = {
        .mode = window->mode,
        .complete = complete,
        .has_hsync = true,
        .width = window->width,
        .height = window->height,
        .clocks_per_pixel = window->clocks_per_pixel,
        .line_clocks = field->period,
        .lines = complete ? field->lines : window->lines,
        .odd_line_clocks = complete ? field->odd_line_clocks : 0,
        .odd_pulse_clocks = complete ? field->odd_hsync_clocks : 0,
        .hsync_clocks = field->hsync_clocks,
        .vsync_lines = complete ? lines_of(field->vsync_clocks, field) : -1,
        .hsync_high = field->hsync_high,
        .vsync_high = field->vsync_high,
        .origin_x = window->x,
        .origin_y = window->y,
    };
    window_find_stray(window, raster, &timing);
    vga->capture.listener.timing(vga->capture.listener.context, &timing);
}

static struct frame *take_picture(const struct vga *vga, const struct window *window,
                                  const struct raster *raster)
{
    return vga->capture.settings.whole_raster ? window_show_raster(window, raster)
                                              : window_crop(window, raster);
}

void vga_deliver(struct vga *vga, struct field *field, const struct raster *raster, bool complete)
{
    if (!window_is_covered(&vga->window, raster))
        return;
    announce(vga, field);
    report_timing(vga, raster, complete);
    struct frame *frame = field->delivered ? NULL : take_picture(vga, &vga->window, raster);
    field->delivered = true;
    if (!frame)
        return;
    frame->time = trace_time(&vga->trace, min64(field->end, vga->trace.end - 1));
    vga->last_frame_clock = vga->trace.end;
    vga->fruitless_fields = 0;
    vga->capture.listener.frame(vga->capture.listener.context, frame);
}

/* Delivers one frame under the present lock, letting it correct the window first. */
static void review_and_deliver(struct vga *vga, struct field *field, struct raster raster)
{
    if (field->delivered || !window_is_covered(&vga->window, &raster))
        return;
    struct evidence evidence = vga_evidence(vga, field, vga->window.lines);
    evidence_add(&evidence, &raster);
    if (field->closed || raster.end > vga->window.y + vga->window.height + 1)
        window_review(&vga->window, &vga->capture.settings, &evidence);
    vga_deliver(vga, field, &raster, false);
}

static bool same_shape(const struct field *a, const struct field *b)
{
    return a->opened && b->opened && a->period == b->period && is_near(a->lines, b->lines, 1);
}

/* Takes a field as one true period of the signal, and with it the one kept from before. */
static void accept(struct vga *vga, struct field *field, bool relock)
{
    struct field *pending = &vga->pending;
    struct raster raster = raster_from_start(&vga->trace, field, field->lines), earlier = {0};
    struct evidence evidence = vga_evidence(vga, field, field->lines);
    evidence_add(&evidence, &raster);

    bool has_earlier = pending->edges && is_near(pending->period, field->period, FIELD_LINE_JITTER);
    if (has_earlier) {
        earlier = same_shape(pending, field) && relock
                      ? raster_from_start(&vga->trace, pending, pending->lines)
                      : raster_from_end(&vga->trace, pending, field->lines);
        if (vga->lock != LOCKED)
            evidence_add(&evidence, &earlier);
    }
    if (relock) {
        if (vga->lock == LOCKED)
            vga->start_lines = evidence.start_lines = 0;
        vga->window = window_choose(&vga->capture.settings, &evidence);
    } else {
        window_review(&vga->window, &vga->capture.settings, &evidence);
    }
    vga->lock = LOCKED;
    if (has_earlier && !pending->delivered)
        vga_deliver(vga, pending, &earlier, false);
    vga_deliver(vga, field, &raster, true);
    field_free(pending);
    field_free(field);
}

/* After a reset the signal runs up to vsync as it did after power-on, or from the picture's top. */
static bool looks_restarted(const struct vga *vga, const struct field *field)
{
    int lines = field->tail + 1;
    return (field->tail < field->lines || !field->opened) &&
           (lines == vga->start_lines || lines == vga->window.lines - vga->window.y);
}

static bool has_same_period(const struct vga *vga, const struct field *field)
{
    return vga->lock != UNLOCKED && is_near(field->period, vga->window.period, FIELD_LINE_JITTER);
}

static bool is_another_mode(const struct vga *vga, const struct field *field)
{
    struct evidence evidence = vga_evidence(vga, field, field->lines);
    const struct video_mode *mode = window_choose(&vga->capture.settings, &evidence).mode;
    return mode && mode != vga->window.mode;
}

static void keep_disturbed_field(struct vga *vga, struct field *field)
{
    if (vga->lock == UNLOCKED) /* the field before may hold a picture, and is about to go */
        vga_guess_at_vsync(vga, false);
    const struct window *window = &vga->window;
    bool same_period = has_same_period(vga, field);
    bool is_restart = same_period && looks_restarted(vga, field);
    if (same_period && field->opened && field->head < field->lines &&
        field->head <= window->lines) {
        /* A picture may have been complete before the disturbance; another may follow it. */
        review_and_deliver(vga, field, raster_from_start(&vga->trace, field, field->head));
        field->delivered = field->delivered && field->tail + 1 < window->height;
    }
    if (is_restart && !field->delivered) {
        capture_remark(&vga->capture, "sync started afresh, as after a reset");
        review_and_deliver(vga, field, raster_from_end(&vga->trace, field, window->lines));
    } else if (!is_restart && field->opened &&
               (same_period || (vga->lock != UNLOCKED && vga->capture.settings.needs_timing))) {
        report_timing(vga, &(struct raster){.trace = &vga->trace, .field = field}, true);
    }
    field_free(&vga->pending);
    vga->pending = *field;
}

static void judge(struct vga *vga, struct field *field)
{
    const struct window *window = &vga->window;
    bool regular = field->opened && field->tail == field->lines;
    bool same_period = has_same_period(vga, field);
    bool fits = same_period && field->opened && !looks_restarted(vga, field) &&
                is_near(field->lines, window->lines,
                        regular && vga->lock == LOCKED ? LINE_COUNT_JITTER : 0);
    if (vga->lock != LOCKED && !field->opened)
        vga->start_lines = field->tail + 1;

    if (fits)
        accept(vga, field, false);
    else if ((regular && (vga->lock != LOCKED || !same_period || is_another_mode(vga, field))) ||
             (vga->pending.edges && same_shape(&vga->pending, field)))
        accept(vga, field, true);
    else
        keep_disturbed_field(vga, field);
}

static void start_field(struct vga *vga, struct field field)
{
    vga->current = field;
    vga->field_began = vga->trace.line.changes;
    int64_t needed = vga->pending.edges ? vga->pending.start : field.start;
    trace_discard_before(&vga->trace, needed - TRACE_MAX_LINE_CLOCKS);
}

static void vsync_changed(struct vga *vga)
{
    int64_t clock = vga->trace.end - 1, lasted = vga->trace.line.changes - vga->vsync_began;
    bool is_high = vga->trace.vsync.level == LEVEL_HIGH;
    /* The asserted level is the one held for less time. */
    enum polarity polarity = vga->capture.settings.vsync;
    bool is_leading = polarity == POLARITY_GUESS ? lasted > vga->previous_vsync_level_lasted
                                                 : is_high == (polarity == POLARITY_HIGH);
    vga->previous_vsync_level_lasted = lasted;
    vga->vsync_began = vga->trace.line.changes;
    vga->last_vsync_clock = clock;

    if (!is_leading || vga->trace.line.changes - vga->field_began < 2 * (int64_t)FIELD_MIN_LINES) {
        if (vga->current.opened && !vga->current.vsync_clocks) {
            vga->current.vsync_clocks = clock - vga->current.start;
            vga_guess_at_vsync(vga, true);
        }
        return;
    }
    struct field field = vga->current;
    field.end = clock;
    field.closed = true;
    field.opened = field.opened && field.vsync_high == is_high;
    field.vsync_high = is_high;
    vga->current.vsync_clocks = 0;
    vga->fruitless_fields++;
    if (field_measure(&field, &vga->trace, vga->capture.settings.hsync))
        judge(vga, &field);
    else
        field_free(&vga->pending);
    start_field(vga, (struct field){.start = clock, .opened = true, .vsync_high = is_high});
}

static void expect_vsync(const struct vga *vga)
{
    capture_expect_vsync(&vga->capture, vga->window.mode, vga->trace.end - vga->last_vsync_clock,
                         (int64_t)vga->window.period * vga->window.lines);
}

static void vga_flush(struct capture *capture)
{
    struct vga *vga = (struct vga *)capture;
    const struct window *window = &vga->window;
    if (vga->trace.end == vga->last_flush_clock)
        return;
    vga->last_flush_clock = vga->trace.end;

    expect_vsync(vga);
    vga_guess_at_vsync(vga, false);
    vga_guess_in_mid_field(vga);
    if (vga->lock == UNLOCKED)
        return;

    /* A testbench that waits for vsync calls before the clock that would sample its edge. */
    struct field field = vga->current;
    field.end = vga->trace.end;
    int64_t clocks = field.end - field.start;
    if (field.delivered || !field.opened || capture->settings.whole_raster ||
        clocks < (int64_t)(window->y + window->height - 2) * window->period ||
        clocks > (int64_t)(window->lines + 1) * window->period ||
        !field_measure(&field, &vga->trace, capture->settings.hsync))
        return;
    if (is_near(field.period, window->period, FIELD_LINE_JITTER))
        review_and_deliver(vga, &field, raster_from_start(&vga->trace, &field, field.head));
    vga->current.delivered = field.delivered;
    field_free(&field);
}

/* Keeps memory bounded when the signal never syncs, and says when waiting is of no use. */
static void checkup(struct vga *vga)
{
    const struct trace *trace = &vga->trace;
    bool overrun = trace->line.changes - vga->field_began > 2 * (int64_t)TRACE_MAX_LINES ||
                   trace->end - vga->current.start > TRACE_MAX_FRAME_CLOCKS ||
                   trace->end - max64(vga->last_hsync_clock, vga->current.start) >= SILENT_CLOCKS;
    expect_vsync(vga);
    if (overrun) {
        vga_flush(&vga->capture);
        field_free(&vga->pending);
        start_field(vga, (struct field){.start = trace->end - TRACE_MAX_LINE_CLOCKS});
    }
    if ((overrun || vga->fruitless_fields > HOPELESS_FIELDS) &&
        trace->end - vga->last_frame_clock >= vga->capture.settings.patience)
        vga->capture.listener.stalled(vga->capture.listener.context);
}

static void vga_clock(struct capture *capture, const struct sample *sample, uint64_t time)
{
    struct vga *vga = (struct vga *)capture;
    int changed = trace_append(&vga->trace, sample->color, sample->hsync, sample->vsync, time);
    if (changed & TRACE_LINE_CHANGED)
        vga->last_hsync_clock = vga->trace.end;
    if (changed & TRACE_VSYNC_CHANGED)
        vsync_changed(vga);
    if (vga->trace.end % CHECKUP_CLOCKS == 0)
        checkup(vga);
}

static struct progress vga_progress(const struct capture *capture)
{
    const struct vga *vga = (const struct vga *)capture;
    struct progress progress = {(int)((vga->trace.line.changes - vga->field_began) / 2),
                                vga->window.lines};
    struct field field = vga->current;
    struct window window;
    if (vga->lock == UNLOCKED && vga_likely_window(vga, &field, &window))
        progress.lines = window.lines;
    field_free(&field);
    return progress;
}

static struct frame *vga_preview(const struct capture *capture)
{
    const struct vga *vga = (const struct vga *)capture;
    struct field field = vga->current;
    struct window window;
    struct frame *frame = NULL;
    if (vga_likely_window(vga, &field, &window)) {
        struct raster raster =
            field.opened ? raster_from_start(&vga->trace, &field, field.lines)
                         : raster_from_end(&vga->trace, &field, window.y + field.tail + 1);
        frame = take_picture(vga, &window, &raster);
    }
    field_free(&field);
    return frame;
}

static void vga_explain(const struct capture *capture, struct text *why)
{
    const struct vga *vga = (const struct vga *)capture;
    const struct window *window = &vga->window;
    if (vga->lock == LOCKED && vga->last_frame_clock == 0)
        text_add(why,
                 "a picture of %dx%d at origin=%d,%d does not fit the raster of %d clocks by %d "
                 "lines, or the size limit: check the options",
                 window->width, window->height, window->x, window->y, window->period,
                 window->lines);
    else
        trace_explain(&vga->trace, "hsync", vga_progress(capture).lines, why);
}

static void vga_free(struct capture *capture)
{
    struct vga *vga = (struct vga *)capture;
    field_free(&vga->pending);
    trace_free(&vga->trace);
    free(vga);
}

struct capture *vga_capture_new(const struct capture_settings *settings)
{
    static const struct capture_kind kind = {vga_clock,    vga_flush,   vga_explain,
                                             vga_progress, vga_preview, vga_free};
    struct vga *vga = NEW(struct vga);
    vga->capture = (struct capture){.kind = &kind, .settings = *settings};
    trace_init(&vga->trace);
    return &vga->capture;
}
