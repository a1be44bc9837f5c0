/* Decodes video with a data enable, as DVI, HDMI and LCD panels have. Any edge of vsync ends a
 * picture, so its polarity does not matter. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/de_field.h"

enum { KEPT_CLOCKS = 4096 };

struct size {
    int line_length, lines, clocks_per_pixel;
};

struct de {
    struct capture capture;
    struct trace trace;
    struct de_field current;
    struct de_field pending; /* has no lines when there is none */
    struct size size, announced;
    bool confirmed; /* the size has been seen from one vsync to the next, or was given */
    int lag, announced_lag;
    int64_t judge_at; /* when colour that lags the end of `current` will have arrived; or 0 */
    int64_t field_began, last_enable_clock, last_frame_clock;
    int fruitless_fields;

    int64_t vsync_edges[3]; /* the latest last */
    bool vsync_high;
    const struct video_mode *mode; /* as last reported */
    int64_t frame_clocks;
};

static int given_width(const struct capture_settings *settings)
{
    return settings->width ? settings->width : settings->mode.horizontal.visible;
}

static int given_height(const struct capture_settings *settings)
{
    return settings->width ? settings->height : settings->mode.vertical.visible;
}

static bool measure(const struct de *de, struct de_field *field)
{
    const struct capture_settings *settings = &de->capture.settings;
    int width = given_width(settings), k = settings->clocks_per_pixel;
    if (!de_field_measure(field, &de->trace, width * k))
        return false;
    bool has_slow_pixels = width && field->line_length % width == 0 &&
                           (field->line_length == width || field->tail == given_height(settings));
    return !width || k || has_slow_pixels || de_field_measure(field, &de->trace, width);
}

/* The mode that shows this picture, preferring one with this line period; or NULL. */
static const struct video_mode *mode_showing(const struct de *de, const struct de_field *field,
                                             int lines)
{
    const struct capture_settings *settings = &de->capture.settings;
    const struct video_mode *found = settings->mode.name ? &settings->mode : NULL;
    for (int i = 0; i < video_mode_count && !settings->mode.name; i++) {
        const struct video_mode *mode = &video_modes[i];
        int k = field->line_length / mode->horizontal.visible;
        if (mode->vertical.visible == lines && k * mode->horizontal.visible == field->line_length &&
            (!found || field->period == k * axis_total(mode->horizontal)))
            found = mode;
    }
    return found;
}

static struct size size_of(const struct de *de, const struct de_field *field, int lines)
{
    const struct capture_settings *settings = &de->capture.settings;
    const struct video_mode *mode = mode_showing(de, field, lines);
    int width = given_width(settings) ? given_width(settings) : mode ? mode->horizontal.visible : 0;
    int k = settings->clocks_per_pixel ? settings->clocks_per_pixel
            : width                    ? (field->line_length + width / 2) / width
                                       : 1;
    return (struct size){field->line_length, given_width(settings) ? given_height(settings) : lines,
                         k};
}

static struct frame *take_picture(const struct de *de, const struct de_field *field,
                                  struct size size, int first_line)
{
    struct error ignored;
    int width = given_width(&de->capture.settings);
    if (!width)
        width = size.line_length / size.clocks_per_pixel;
    if (!frame_size_allowed(width, size.lines, &ignored))
        return NULL;
    struct frame *frame = frame_new_timed(width, size.lines);
    de_field_copy(field, &de->trace, first_line, size.clocks_per_pixel, de->lag, frame);
    return frame;
}

static void announce(struct de *de)
{
    struct size size = de->size;
    if (size.line_length == de->announced.line_length && size.lines == de->announced.lines &&
        de->lag == de->announced_lag)
        return;
    capture_remark(&de->capture, "%s \"size=%dx%d clocks=%d delay=%d\"",
                   de->announced.lines ? "changed to" : "found",
                   size.line_length / size.clocks_per_pixel, size.lines, size.clocks_per_pixel,
                   de->lag);
    de->announced = size;
    de->announced_lag = de->lag;
}

static void report_timing(struct de *de, const struct de_field *field)
{
    const int64_t *edges = de->vsync_edges;
    int period = (int)max64(field->period, 1), k = de->size.clocks_per_pixel;
    const struct video_mode *mode = mode_showing(de, field, de->size.lines);
    if (!mode && de->size.line_length != field->line_length)
        mode = de->mode;
    bool is_given = mode == &de->capture.settings.mode;
    struct timing timing = {
        .mode = mode && (is_given ||
                         is_near(period, (int64_t)k * axis_total(mode->horizontal), period / 40))
                    ? mode
                    : NULL,
        .complete = true,
        .width = field->line_length / k,
        .height = field->line_count,
        .clocks_per_pixel = k,
        .line_clocks = period,
        .odd_line_clocks = field->odd_period,
        .odd_pulse_clocks = field->odd_length,
        .lines = (int)((edges[2] - edges[0] + period / 2) / period),
        .vsync_lines = (int)((edges[1] - edges[0] + period / 2) / period),
        .vsync_high = de->vsync_high,
    };
    de->mode = timing.mode;
    de->frame_clocks = (int64_t)timing.lines * period;
    de->capture.listener.timing(de->capture.listener.context, &timing);
}

/* Delivers the last lines of a field, if it has enough. */
static void deliver(struct de *de, struct de_field *field)
{
    if (field->delivered || field->line_count < de->size.lines ||
        field->line_length != de->size.line_length)
        return;
    int first_line = field->line_count - de->size.lines;
    bool starts_late = !field->opened && field->lines[0].length < field->line_length;
    if (field->tail < de->size.lines && (first_line > 0 || starts_late))
        return;
    if (!de->capture.settings.has_delay)
        de->lag = de_field_find_lag(field, &de->trace, de->lag);
    struct frame *frame = take_picture(de, field, de->size, first_line);
    if (!frame)
        return;
    announce(de);
    frame->time = trace_time(&de->trace, field->end - 1);
    field->delivered = true;
    de->last_frame_clock = de->trace.end;
    de->fruitless_fields = 0;
    de->capture.listener.frame(de->capture.listener.context, frame);
}

static bool same_size(struct size size, const struct de_field *field)
{
    return size.line_length == field->line_length && size.lines == field->line_count;
}

/* A signal may start in mid-picture, so a first field is trusted only if no mode is taller. */
static bool is_surely_whole(const struct de *de, const struct de_field *field)
{
    const struct video_mode *mode = mode_showing(de, field, field->tail);
    for (int i = 0; mode && i < video_mode_count; i++)
        if (video_modes[i].horizontal.visible == mode->horizontal.visible &&
            video_modes[i].vertical.visible > mode->vertical.visible)
            return false;
    return mode != NULL;
}

/* A reset leaves part of a picture, a break in the rhythm, and a whole picture. */
static void review_timing(struct de *de, const struct de_field *field)
{
    bool is_restart = field->line_count > de->size.lines && field->tail >= de->size.lines &&
                      (field->odd_period % max64(field->period, 1) || field->odd_length);
    if (de->size.lines && field->opened && de->vsync_edges[0] > 0 && !is_restart)
        report_timing(de, field);
}

static void judge(struct de *de, struct de_field *field)
{
    struct de_field *pending = &de->pending;
    bool is_given = given_width(&de->capture.settings) != 0;
    bool regular = field->opened && field->tail == field->line_count;
    bool repeats = pending->opened && pending->line_count == field->line_count &&
                   pending->line_length == field->line_length;
    if (is_given || same_size(de->size, field) || repeats || (regular && !de->confirmed)) {
        de->size = size_of(de, field, field->line_count);
        de->confirmed = true;
        if (!de->capture.settings.has_delay)
            de->lag = de_field_find_lag(field, &de->trace, de->lag);
        review_timing(de, field);
        deliver(de, pending);
        if (field->opened || !de->capture.settings.needs_timing) {
            deliver(de, field);
            de_field_free(pending);
            de_field_free(field);
            return;
        }
    } else if (!de->size.lines && is_surely_whole(de, field) &&
               !de->capture.settings.needs_timing) {
        de->size = size_of(de, field, field->tail);
        deliver(de, field);
    } else {
        if (!de->size.lines && pending->lines &&
            (pending->line_count == field->tail || pending->line_count == field->line_count)) {
            de->size = size_of(de, pending, pending->line_count);
            deliver(de, pending);
        }
        review_timing(de, field);
        if (field->tail == de->size.lines) /* a whole picture after a reset */
            deliver(de, field);
    }
    de_field_free(pending);
    *pending = *field;
}

static void start_field(struct de *de, int64_t start, bool opened)
{
    de->current = (struct de_field){.start = start, .opened = opened};
    de->judge_at = 0;
    trace_discard_before(&de->trace, (de->pending.lines ? de->pending.start : start) - KEPT_CLOCKS);
}

static void close_field(struct de *de)
{
    struct de_field field = de->current;
    de->fruitless_fields++;
    if (measure(de, &field))
        judge(de, &field);
    else
        de_field_free(&de->pending);
    start_field(de, field.end, true);
}

static void vsync_changed(struct de *de)
{
    int64_t clock = de->trace.end - 1;
    if (de->judge_at)
        close_field(de);
    de->vsync_edges[0] = de->vsync_edges[1];
    de->vsync_edges[1] = de->vsync_edges[2];
    de->vsync_edges[2] = clock;
    /* An enable that is on in reset is not yet a picture: wait for it to pulse. */
    int64_t fewest = given_width(&de->capture.settings) ? 1 : 3;
    if (de->trace.line.changes - de->field_began < fewest || clock == de->current.start)
        return;
    de->field_began = de->trace.line.changes;
    de->vsync_high = de->trace.vsync.level == LEVEL_HIGH;
    de->current.end = clock;
    de->judge_at = de->trace.end + max64(de->lag, DE_MAX_LAG);
}

static void expect_vsync(const struct de *de)
{
    capture_expect_vsync(&de->capture, de->mode, de->trace.end - de->vsync_edges[2],
                         de->frame_clocks);
}

static void de_flush(struct capture *capture)
{
    struct de *de = (struct de *)capture;
    expect_vsync(de);
    if (de->judge_at && de->trace.end > de->last_enable_clock + de->lag)
        close_field(de);
    if (!de->size.lines && de->pending.lines && de->pending.tail == de->pending.line_count) {
        de->size = size_of(de, &de->pending, de->pending.tail);
        deliver(de, &de->pending);
    }
    struct de_field field = de->current;
    field.end = de->trace.end;
    int lines = de->size.lines ? de->size.lines : given_height(&capture->settings);
    if (!lines && measure(de, &field) && is_surely_whole(de, &field))
        lines = field.tail;
    de_field_free(&field);
    if (!lines || field.delivered || de->judge_at || de->trace.line.level != LEVEL_LOW ||
        de->trace.end < de->last_enable_clock + de->lag ||
        de->trace.line.changes - de->field_began < 2 * (int64_t)lines - 1 || !measure(de, &field))
        return;
    if (field.tail == lines && field.line_count == lines) {
        if (!de->size.lines)
            de->size = size_of(de, &field, lines);
        deliver(de, &field);
    }
    de->current.delivered = field.delivered;
    de_field_free(&field);
}

/* Keeps memory bounded when the signal never syncs, and says when waiting is of no use. */
static void checkup(struct de *de)
{
    const struct trace *trace = &de->trace;
    int64_t clocks = trace->end - de->current.start;
    bool overrun = clocks > TRACE_MAX_FRAME_CLOCKS / (trace->vsync.changes < 2 ? 2 : 1) ||
                   trace->end - max64(de->last_enable_clock, de->current.start) >= SILENT_CLOCKS;
    expect_vsync(de);
    if (overrun && !de->judge_at) {
        de_flush(&de->capture);
        de_field_free(&de->pending);
        de->field_began = trace->line.changes;
        start_field(de, trace->end - KEPT_CLOCKS, false);
    }
    if ((overrun || de->fruitless_fields > HOPELESS_FIELDS) &&
        trace->end - de->last_frame_clock >= de->capture.settings.patience)
        de->capture.listener.stalled(de->capture.listener.context);
}

static void de_clock(struct capture *capture, const struct sample *sample, uint64_t time)
{
    struct de *de = (struct de *)capture;
    int changed = trace_append(&de->trace, sample->color, sample->enable, sample->vsync, time);
    if (changed & TRACE_LINE_CHANGED)
        de->last_enable_clock = de->trace.end - 1;
    if (changed & TRACE_VSYNC_CHANGED)
        vsync_changed(de);
    if (de->trace.end == de->judge_at)
        close_field(de);
    if (de->trace.end % CHECKUP_CLOCKS == 0)
        checkup(de);
}

static struct progress de_progress(const struct capture *capture)
{
    const struct de *de = (const struct de *)capture;
    return (struct progress){(int)((de->trace.line.changes - de->field_began) / 2),
                             de->size.lines ? de->size.lines : given_height(&capture->settings)};
}

static struct frame *de_preview(const struct capture *capture)
{
    const struct de *de = (const struct de *)capture;
    struct de_field field = de->current;
    field.end = de->trace.end;
    if (!measure(de, &field))
        return NULL;
    struct size size = de->size;
    if (!size.lines) /* until the height is known, assume 4:3 */
        size = size_of(de, &field, (int)max64(field.line_length * 3 / 4, field.line_count));
    struct frame *frame = field.line_count > 2 ? take_picture(de, &field, size, 0) : NULL;
    de_field_free(&field);
    return frame;
}

static void de_explain(const struct capture *capture, struct text *why)
{
    const struct de *de = (const struct de *)capture;
    const struct capture_settings *settings = &capture->settings;
    if (given_width(settings) && de->trace.vsync.changes >= 3 && de->trace.line.changes >= 3 &&
        de->trace.vsync.changes < de->trace.line.changes && de->last_frame_clock == 0)
        text_add(why, "de is high for too few clocks between vsyncs to fill %dx%d: check the size",
                 given_width(settings), given_height(settings));
    else
        trace_explain(&de->trace, "de", 0, why);
}

static void de_free(struct capture *capture)
{
    struct de *de = (struct de *)capture;
    de_field_free(&de->pending);
    trace_free(&de->trace);
    free(de);
}

struct capture *de_capture_new(const struct capture_settings *settings)
{
    static const struct capture_kind kind = {de_clock,    de_flush,   de_explain,
                                             de_progress, de_preview, de_free};
    struct de *de = NEW(struct de);
    de->capture = (struct capture){.kind = &kind, .settings = *settings};
    de->lag = de->announced_lag = settings->delay;
    trace_init(&de->trace);
    return &de->capture;
}
