/* The decoder for video with a data enable, as DVI, HDMI and LCD panels have. The enable gives the
 * picture's size and place. It shows nothing of hsync, nor of lines that are lost in blanking. */
#include <stdio.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/de_lines.h"
#include "picture/capture/scan.h"

struct size {
    int width, height, clocks_per_pixel;
    int enabled_clocks; /* in a line */
};

struct de {
    struct scan scan;
    struct size size; /* a guess until the scan is locked */
    const struct video_mode *mode;
    int lag;               /* clocks by which the colour lags the enable */
    struct size announced; /* the size that the user last heard of; all zeros before that */
    int announced_lag;
    bool has_reported_cut;
};

static struct size given_size(const struct scan *scan)
{
    const struct capture_settings *settings = &scan->capture.settings;
    struct size size = {.width = settings->width,
                        .height = settings->height,
                        .clocks_per_pixel = settings->clocks_per_pixel};
    if (!size.width) {
        size.width = settings->mode.horizontal.visible;
        size.height = settings->mode.vertical.visible;
    }
    return size;
}

static void measure(const struct scan *scan, struct field *field)
{
    struct size given = given_size(scan);
    de_measure(field, &scan->trace, given.width * given.clocks_per_pixel);
    int clocks = field->shape.enabled_clocks;
    if (!field->lines || !given.width || given.clocks_per_pixel || clocks == given.width)
        return;
    bool has_slow_pixels = clocks % given.width == 0 && field->tail == given.height;
    if (!has_slow_pixels)
        de_measure(field, &scan->trace, given.width);
}

/* Returns the mode that the user gave, or else the commonest one with a picture of this size, or
 * NULL. A mode that has this line length too is preferred. */
static const struct video_mode *mode_showing(const struct scan *scan, struct shape shape, int lines)
{
    const struct video_mode *given = &scan->capture.settings.mode, *found = NULL;
    if (given->name)
        return given;
    for (int i = 0; i < video_mode_count; i++) {
        const struct video_mode *mode = &video_modes[i];
        int k = shape.enabled_clocks / mode->horizontal.visible;
        if (mode->vertical.visible != lines ||
            k * mode->horizontal.visible != shape.enabled_clocks ||
            (k > 1 && video_mode_is_divided(mode)))
            continue;
        if (shape.line_clocks == k * axis_total(mode->horizontal))
            return mode;
        if (!found)
            found = mode;
    }
    return found;
}

static bool is_standard(const struct scan *scan, const struct field *period)
{
    struct shape shape = period->shape;
    const struct video_mode *mode = mode_showing(scan, shape, shape.enabled_lines);
    return mode && shape.enabled_lines == mode->vertical.visible &&
           shape.lines == axis_total(mode->vertical) &&
           shape.line_clocks % axis_total(mode->horizontal) == 0;
}

static int picture_lines(const struct scan *scan, const struct field *field)
{
    (void)scan;
    return field->tail;
}

static struct size size_of(const struct scan *scan, const struct field *field, int lines)
{
    const struct video_mode *mode = mode_showing(scan, field->shape, lines);
    struct size size = given_size(scan);
    int clocks = field->shape.enabled_clocks, width = size.width;
    size.enabled_clocks = clocks;
    if (!width)
        width = mode ? mode->horizontal.visible : clocks;
    if (!size.clocks_per_pixel)
        size.clocks_per_pixel = (int)max64((clocks + width / 2) / max64(width, 1), 1);
    if (!size.width) {
        size.width = clocks / size.clocks_per_pixel;
        size.height = lines;
    }
    return size;
}

static void choose_size(struct de *de, const struct field *field, int lines)
{
    de->size = size_of(&de->scan, field, lines);
    de->mode = mode_showing(&de->scan, field->shape, de->size.height);
    int period = field->shape.line_clocks;
    if (de->mode && de->mode != &de->scan.capture.settings.mode &&
        !is_near(period, (int64_t)de->size.clocks_per_pixel * axis_total(de->mode->horizontal),
                 period / 40))
        de->mode = NULL;
}

static void lock(struct scan *scan, const struct field *period, const struct field *lead_in)
{
    (void)lead_in;
    choose_size((struct de *)scan, period, period->line_count);
}

/* Takes the smallest lag that leaves no colour outside the enable. Colour there on only a few lines
 * may be a sprite that hangs over the edge, so it is only reported. */
static void review_lag(struct de *de, const struct field *field)
{
    const struct trace *trace = &de->scan.trace;
    int lit = de_count_lit_gaps(field, trace, de->lag), few = (field->line_count + 2) / 3;
    for (int i = 0; lit > 0 && lit >= few && i <= 2 * DE_MAX_LAG; i++) {
        /* The lags are tried in the order 0, 1, -1, 2, -2 and so on. */
        int lag = i % 2 ? (i + 1) / 2 : -i / 2, further = i % 2 ? lag + 1 : lag - 1;
        int left = de_count_lit_gaps(field, trace, lag);
        if (left < few && left <= de_count_lit_gaps(field, trace, further) &&
            (!lag || de_confirms_lag(field, trace, lag))) {
            de->lag = lag;
            lit = left;
            break;
        }
    }
    if (lit > 0 && lit < few && !de->has_reported_cut) {
        capture_remark(
            &de->scan.capture,
            "colour outside de is cut, on %d line%s: if colour lags de, give +gamevpi.delay=", lit,
            plural(lit));
        de->has_reported_cut = true;
    }
}

static void announce(struct de *de, const struct field *field, int lines)
{
    struct size size = de->size;
    if (size.enabled_clocks == de->announced.enabled_clocks &&
        size.height == de->announced.height && de->lag == de->announced_lag)
        return;
    const struct capture *capture = &de->scan.capture;
    capture_remark(capture, "%s \"size=%dx%d clocks=%d delay=%d\"",
                   de->announced.height ? "changed to" : "found", size.width, size.height,
                   size.clocks_per_pixel, de->lag);
    int width = field->shape.enabled_clocks / size.clocks_per_pixel;
    if (width > size.width || lines > size.height)
        capture_remark(capture,
                       "de is high for %dx%d pixels: those outside the given %dx%d are cut", width,
                       lines, size.width, size.height);
    de->announced = size;
    de->announced_lag = de->lag;
}

static struct frame *copy_lines(const struct de *de, const struct field *field, struct size size,
                                int first_line)
{
    struct error ignored;
    if (!frame_size_allowed(size.width, size.height, &ignored))
        return NULL;
    struct frame *frame = frame_new(size.width, size.height, PIXEL_UNWRITTEN);
    de_copy(field, &de->scan.trace, first_line, size.clocks_per_pixel, de->lag, frame);
    return frame;
}

/* The first picture line's number, counted from the vsync before it or back from the one after. */
static int origin_line(const struct de *de, const struct field *field)
{
    int line_clocks = (int)max64(field->shape.line_clocks, 1);
    if (field->is_opened)
        return (int)((field->pulses[0].start - field->start) / line_clocks);
    const struct span *last = &field->pulses[field->pulse_count - 1];
    int64_t after = field->end - (last->start + last->length) + de->size.enabled_clocks;
    int before_vsync = (int)((after + line_clocks - 1) / line_clocks) + de->size.height - 1;
    return de->scan.shape.lines - before_vsync;
}

static void describe_timing(const struct de *de, const struct field *field, struct timing *timing)
{
    bool is_period = timing->is_complete, is_even = !field->shape.is_uneven;
    timing->mode = de->mode;
    timing->width = field->shape.enabled_clocks / de->size.clocks_per_pixel;
    timing->height = is_period ? field->line_count : de->size.height;
    timing->raster = (struct raster){.line_clocks = field->shape.line_clocks,
                                     .lines = is_period ? field->shape.lines : de->scan.shape.lines,
                                     .vsync_lines = field_lines_in(field, field->vsync_clocks),
                                     .vsync_high = field->vsync_high,
                                     .origin_x = de->lag,
                                     .clocks_per_pixel = de->size.clocks_per_pixel};
    bool is_placed = field->is_opened ? de->scan.is_locked : field->is_closed;
    if (field->lines && is_placed && is_even)
        timing->raster.origin_y = origin_line(de, field);
    if (is_period || timing->is_broken) {
        timing->odd_line_clocks = field->odd_line_clocks;
        timing->odd_pulse_clocks = field->odd_pulse_clocks;
    }
}

/* Whether an open field's last line has ended, lagging colour and all. */
static bool has_ended_a_line(const struct de *de, const struct field *field)
{
    const struct span *last = &field->pulses[field->pulse_count - 1];
    return field->is_closed || last->start + last->length + max64(de->lag, 1) <= field->end;
}

static struct frame *picture(struct scan *scan, const struct field *field, struct timing *timing)
{
    struct de *de = (struct de *)scan;
    int lines = scan->is_locked ? scan->shape.enabled_lines : de->size.height;
    if (timing->is_broken) {
        describe_timing(de, field, timing);
        return copy_lines(de, field, de->size, 0);
    }
    bool has_all_pixels = field->line_count >= max64(lines, de->size.height) &&
                          field->shape.enabled_clocks == de->size.enabled_clocks &&
                          has_ended_a_line(de, field);
    bool is_odd_period =
        field->is_opened && (field->line_count > lines || !field_is_regular(field));
    if (!has_all_pixels || is_odd_period)
        return NULL;
    /* A lead-in that starts inside its first line is no frame. If a later line is odd, the lead-in
     * is a broken frame. */
    timing->is_broken = field->tail < lines;
    if (timing->is_broken && (field->tail == lines - 1 || !field->is_closed))
        return NULL;
    if (!scan->capture.settings.has_delay)
        review_lag(de, field);
    announce(de, field, lines);
    describe_timing(de, field, timing);
    if (!scan->capture.settings.has_delay) {
        timing->lag = de->lag ? de->lag : de_find_held_lag(field, &scan->trace);
        timing->lag_is_corrected = de->lag != 0;
    }
    struct frame *frame = copy_lines(de, field, de->size, field->line_count - de->size.height);
    if (frame && timing->is_broken)
        snprintf(frame->flaw, sizeof frame->flaw, "de is high for %d clocks of one line, not %d",
                 field->odd_pulse_clocks, field->shape.enabled_clocks);
    return frame;
}

/* A signal may start in mid-picture, so its height is sure only if it is given, or if no mode is
 * taller. */
static bool is_surely_whole(struct scan *scan, const struct field *field)
{
    if (given_size(scan).width)
        return field->line_count >= given_size(scan).height;
    const struct video_mode *mode = mode_showing(scan, field->shape, field->tail);
    for (int i = 0; mode && i < video_mode_count; i++)
        if (video_modes[i].horizontal.visible == mode->horizontal.visible &&
            video_modes[i].vertical.visible > mode->vertical.visible)
            return false;
    return mode != NULL;
}

static struct frame *guess(struct scan *scan, const struct field *field, bool must_be_sure,
                           struct timing *timing)
{
    struct de *de = (struct de *)scan;
    bool is_sure = given_size(scan).width || is_surely_whole(scan, field);
    bool is_likely = field->is_closed && !must_be_sure && field->tail >= field->line_count - 1;
    if (!de->announced.height) {
        if (!is_sure && !is_likely)
            return NULL;
        choose_size(de, field, field->tail);
    }
    return picture(scan, field, timing);
}

static struct frame *preview(const struct scan *scan, const struct field *field)
{
    const struct de *de = (const struct de *)scan;
    int likely_lines = (int)max64(field->shape.enabled_clocks * 3 / 4, field->line_count);
    struct size size = de->announced.height ? de->size : size_of(scan, field, likely_lines);
    return field->line_count > 2 ? copy_lines(de, field, size, 0) : NULL;
}

static int expected_lines(const struct scan *scan, const struct field *field)
{
    (void)field;
    const struct de *de = (const struct de *)scan;
    return de->announced.height ? de->size.height : given_size(scan).height;
}

struct capture *de_capture_new(const struct capture_settings *settings)
{
    /* An enable that is on in reset is not yet a picture: it must pulse again. */
    static const struct decoder decoder = {.line_name = "de",
                                           .fewest_changes = 3,
                                           .measure = measure,
                                           .is_standard = is_standard,
                                           .picture_lines = picture_lines,
                                           .lock = lock,
                                           .picture = picture,
                                           .guess = guess,
                                           .is_sure = is_surely_whole,
                                           .preview = preview,
                                           .expected_lines = expected_lines};
    struct de *de = NEW(struct de);
    scan_init(&de->scan, &decoder, settings);
    de->scan.settling_clocks = (int)max64(settings->delay, DE_MAX_LAG);
    de->lag = de->announced_lag = settings->delay;
    return &de->scan.capture;
}
