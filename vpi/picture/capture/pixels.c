/* Builds frames from pixels that come with their coordinates, in any order.
 *
 * A pass ends when every pixel has been written, or when the design starts over. A pass that keeps
 * the pace or the order of the last complete one is a scan, and what it misses is never-written.
 * Any other is a plot, and is drawn on top of the frame before, as in a framebuffer.
 *
 * Not modelled: double buffering, and reading back what was written. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/capture.h"
#include "picture/color_table.h"

enum { NOWHERE = -1, RESET_DELAY_PIXELS = 8 };

struct pass {
    struct frame *frame;
    int written;          /* how many different pixels it has written */
    int first;            /* the index of the pixel that it began with */
    int written_at_reset; /* what `written` was when a reset came, or NOWHERE */
    uint64_t began, longest_pause;
    bool is_ascending, is_overdrawn;
    bool keeps_pace; /* each pixel came as long after the first as in the last complete pass */
};

struct place {
    enum level enable;
    struct logic x, y;
};

struct pixels {
    struct capture capture;
    struct color_table colors;
    struct pass pass;
    struct pass complete;   /* the last pass that wrote every pixel */
    struct frame *backdrop; /* the latest frame */
    int scans;              /* how many scans came in a row, each soon after the one before */
    int previous;           /* the pixel written last, which may be held for several clocks */
    int held;               /* the clocks for which that pixel has been held */
    int usual_hold;         /* the clocks for which the pixel before it was held */
    struct place *waiting;  /* a ring of places whose colour is `delay` clocks behind */
    int64_t clocks, enabled_clocks, placed_clocks, delivered_clock;
    uint64_t written_at, delivered_at, scan_ticks;
    enum level enable;
    bool is_in_reset, has_reported_unknown, has_reported_outside;
    bool has_left_reset; /* since the latest frame */
};

static void start_pass(struct pixels *pixels)
{
    const struct capture_settings *settings = &pixels->capture.settings;
    pixels->pass = (struct pass){.frame = frame_new_timed(settings->width, settings->height),
                                 .written_at_reset = NOWHERE,
                                 .is_ascending = true,
                                 .keeps_pace = pixels->complete.frame != NULL};
}

static bool is_full(const struct pass *pass)
{
    return pass->written == frame_area(pass->frame);
}

static bool is_scan(const struct pixels *pixels)
{
    const struct pass *pass = &pixels->pass;
    if (pixels->capture.settings.only_scans || !pixels->complete.frame)
        return true;
    bool has_pace_of_scan =
        pass->keeps_pace && (pass->written > pass->frame->width || pixels->scans > 1);
    bool has_order_of_scan = pass->is_ascending && 2 * pass->written > frame_area(pass->frame);
    return has_pace_of_scan || has_order_of_scan;
}

static void draw_on_backdrop(struct frame *frame, const struct frame *backdrop)
{
    for (int i = 0; i < frame_area(frame); i++) {
        if (frame->pixels[i] == PIXEL_UNWRITTEN) {
            frame->pixels[i] = backdrop->pixels[i];
            frame->times[i] = backdrop->times[i];
        }
    }
}

static void deliver(struct pixels *pixels, bool is_plot, uint64_t time)
{
    struct pass *pass = &pixels->pass;
    struct frame *frame = pass->frame;
    if (is_plot) {
        draw_on_backdrop(frame, pixels->backdrop);
        pixels->scans = 0;
    } else {
        bool is_soon = pass->began - pixels->delivered_at <= time - pass->began;
        pixels->scans = is_soon ? pixels->scans + 1 : 1;
    }
    pixels->scan_ticks = time - (pixels->scans > 1 ? pixels->delivered_at : pass->began);
    pixels->delivered_at = frame->time = time;
    pixels->delivered_clock = pixels->clocks;
    pixels->has_left_reset = false;
    if (!pixels->capture.settings.only_scans) {
        frame_free(pixels->backdrop);
        pixels->backdrop = frame_copy(frame);
    }
    if (!pixels->capture.settings.only_scans && is_full(pass)) {
        frame_free(pixels->complete.frame);
        pixels->complete = *pass;
        pixels->complete.frame = frame_copy(frame);
    }
    start_pass(pixels);
    pixels->capture.listener.frame(pixels->capture.listener.context, frame);
}

/* A scan is dropped if a reset has just cut it, or if the capture joined it partway down. */
static void start_over(struct pixels *pixels, int index, uint64_t time)
{
    const struct pass *pass = &pixels->pass;
    bool was_reset = pass->written_at_reset != NOWHERE &&
                     pass->written - pass->written_at_reset <= RESET_DELAY_PIXELS;
    bool was_joined = !pixels->delivered_clock && index != pass->first;
    bool began_as_scan = pass->keeps_pace && pass->first == pixels->complete.first;
    if ((was_reset && (is_scan(pixels) || began_as_scan)) || was_joined) {
        frame_free(pass->frame);
        start_pass(pixels);
    } else {
        deliver(pixels, !is_scan(pixels), time);
    }
}

static bool starts_over(const struct pixels *pixels, int index)
{
    const struct pass *pass = &pixels->pass;
    bool repeats_own_start = index == pass->first && !pass->is_overdrawn;
    bool returns_to_corner = index == 0 && pass->is_ascending && pass->written > 1;
    bool repeats_earlier_start =
        pixels->complete.frame && index == pixels->complete.first && index != pass->first;
    return repeats_own_start || returns_to_corner || repeats_earlier_start;
}

/* Takes in the first clock of a pixel. */
static void begin_pixel(struct pixels *pixels, int index, uint64_t time)
{
    struct pass *pass = &pixels->pass;
    if (is_full(pass))
        deliver(pixels, false, time);
    else if (pass->written > 0 && starts_over(pixels, index))
        start_over(pixels, index, time);

    if (pass->written == 0) {
        pass->first = index;
        pass->began = time;
    } else {
        pass->is_ascending &= index > pixels->previous;
        pass->longest_pause =
            (uint64_t)max64((int64_t)pass->longest_pause, (int64_t)(time - pixels->written_at));
    }
    /* Reset may hold a pass at its first pixel, so pace is compared from the second on. */
    if (pass->keeps_pace && pass->written > 1) {
        const uint64_t *then = pixels->complete.frame->times, *now = pass->frame->times;
        pass->keeps_pace = time - now[pixels->previous] == then[index] - then[pixels->previous];
    }
    if (pass->frame->pixels[index] == PIXEL_UNWRITTEN)
        pass->written++;
    else
        pass->is_overdrawn = true;
    pass->frame->times[index] = time;
    pixels->previous = index;
    pixels->usual_hold = pixels->held;
    pixels->held = 0;
}

static void write_pixel(struct pixels *pixels, int index, pixel_t color, uint64_t time)
{
    struct pass *pass = &pixels->pass;
    if (index != pixels->previous)
        begin_pixel(pixels, index, time);
    else if (pass->written == 0) /* the last pixel of the frame just delivered */
        return;
    pass->frame->pixels[index] = color;
    pixels->written_at = time;
    pixels->held++;
    if (pixels->held >= pixels->usual_hold && is_full(pass))
        deliver(pixels, false, time);
}

static void place_pixel(struct pixels *pixels, const struct place *place, pixel_t color,
                        uint64_t time)
{
    const struct frame *frame = pixels->pass.frame;
    pixels->enable = place->enable;
    if (place->enable == LEVEL_LOW) {
        if (is_full(&pixels->pass))
            deliver(pixels, false, time);
        return;
    }
    if (place->enable == LEVEL_HIGH)
        pixels->enabled_clocks++;
    if (place->enable == LEVEL_UNKNOWN || place->x.unknown || place->y.unknown) {
        /* Before the first pixel, this is only a design that has yet to be reset. */
        if (pixels->placed_clocks && !pixels->has_reported_unknown) {
            capture_remark(&pixels->capture, "valid, x or y is X: such pixels are left out");
            pixels->has_reported_unknown = true;
        }
    } else if (!frame_contains(frame, (int64_t)place->x.bits, (int64_t)place->y.bits)) {
        if (!pixels->has_reported_outside)
            capture_remark(&pixels->capture,
                           "pixel (%d,%d) is outside %dx%d: such pixels are left out",
                           (int)place->x.bits, (int)place->y.bits, frame->width, frame->height);
        pixels->has_reported_outside = true;
    } else {
        pixels->placed_clocks++;
        write_pixel(pixels, (int)place->y.bits * frame->width + (int)place->x.bits, color, time);
    }
}

static void watch_for_stall(const struct pixels *pixels)
{
    enum { SLOWEST_CLOCKS_PER_PIXEL = 64 };
    int64_t slowest = (int64_t)SLOWEST_CLOCKS_PER_PIXEL * frame_area(pixels->pass.frame);
    int64_t timeout = capture_timeout(&pixels->capture, pixels->placed_clocks > 0);
    if (pixels->clocks - pixels->delivered_clock >=
        max64(timeout, pixels->pass.written > 1 ? slowest : 0))
        pixels->capture.listener.stalled(pixels->capture.listener.context);
}

void pixel_capture_feed(struct capture *capture, struct sample sample, struct logic x,
                        struct logic y, uint64_t time)
{
    enum { CHECKUP_CLOCKS = 1 << 16 };
    struct pixels *pixels = (struct pixels *)capture;
    bool is_in_reset = sample.pins & PINS_IN_RESET;
    if (is_in_reset && !pixels->is_in_reset)
        pixels->pass.written_at_reset = pixels->pass.written + capture->settings.delay;
    if (pixels->is_in_reset && !is_in_reset)
        pixels->has_left_reset = true;
    pixels->is_in_reset = is_in_reset;

    struct place place = {pins_level(sample.pins, PINS_LINE_SHIFT), x, y};
    if (capture->settings.delay) {
        struct place *slot = &pixels->waiting[pixels->clocks % capture->settings.delay];
        struct place late = *slot;
        *slot = place;
        place = late;
    }
    pixels->clocks++;
    place_pixel(pixels, &place,
                sample.pins & PINS_COLOR_UNKNOWN
                    ? PIXEL_UNKNOWN
                    : color_table_look_up(&pixels->colors, sample.color),
                time);
    if (pixels->clocks % CHECKUP_CLOCKS == 0)
        watch_for_stall(pixels);
}

/* Whether an unfinished pass is the next scan, on its way. One that has paused in its first row,
 * for longer than a scan ever did, was a plot at the corner. */
static bool is_scan_under_way(const struct pixels *pixels, uint64_t now)
{
    const struct pass *pass = &pixels->pass, *complete = &pixels->complete;
    if (!complete->frame || (pass->keeps_pace && pixels->scans > 1))
        return true;
    if (pass->first != complete->first || !(pass->keeps_pace || pass->is_ascending))
        return false;
    return is_scan(pixels) || pixels->enable != LEVEL_LOW ||
           (pass->keeps_pace && now - pixels->written_at <= complete->longest_pause);
}

static void pixels_settle(struct capture *capture, uint32_t pins, uint64_t now)
{
    (void)pins;
    struct pixels *pixels = (struct pixels *)capture;
    if (is_full(&pixels->pass))
        deliver(pixels, false, pixels->written_at);
    else if (pixels->pass.written > 0 && !is_scan_under_way(pixels, now))
        deliver(pixels, true, pixels->written_at);
}

/* A picture that was drawn once stays, as in a framebuffer. A scan that runs must keep running. */
static bool pixels_are_stale(const struct capture *capture, uint64_t now, struct text *why)
{
    const struct pixels *pixels = (const struct pixels *)capture;
    const struct pass *pass = &pixels->pass;
    bool is_running = pixels->scans > 1 || pass->written > 0 || capture->settings.only_scans;
    uint64_t since = pass->written > 0 && pixels->scans < 2 ? pass->began : pixels->delivered_at;
    size_t before = why->length;
    if (is_running && pixels->has_left_reset)
        text_add(why, NO_FRAME_SINCE_RESET);
    else if (is_running && now - since > 2 * pixels->scan_ticks + pixels->scan_ticks / 8)
        text_add(why, "the scan has stopped, with %d of %d pixels of the next frame written",
                 pass->written, frame_area(pass->frame));
    return why->length > before;
}

static void pixels_explain(const struct capture *capture, struct text *why)
{
    const struct pixels *pixels = (const struct pixels *)capture;
    const struct frame *frame = pixels->pass.frame;
    int missing = 0;
    frame_count(frame, PIXEL_UNWRITTEN, &missing);
    if (pixels->enabled_clocks == 0)
        text_add(why, "valid is stuck at %c after %lld clocks: is the design reset?",
                 level_letter(pixels->enable), (long long)pixels->clocks);
    else if (pixels->placed_clocks == 0)
        text_add(why, "x or y was X, or outside %dx%d, whenever valid was high", frame->width,
                 frame->height);
    else
        text_add(why,
                 "only %d of %d pixels were written, and the first one missing is (%d,%d): run "
                 "for longer, or check the size",
                 pixels->pass.written, frame_area(frame), missing % frame->width,
                 missing / frame->width);
}

static struct progress pixels_progress(const struct capture *capture)
{
    const struct pass *pass = &((const struct pixels *)capture)->pass;
    return (struct progress){pass->written / pass->frame->width, pass->frame->height};
}

static struct frame *pixels_preview(const struct capture *capture)
{
    const struct pass *pass = &((const struct pixels *)capture)->pass;
    return pass->written ? frame_copy(pass->frame) : NULL;
}

static void pixels_free(struct capture *capture)
{
    struct pixels *pixels = (struct pixels *)capture;
    color_table_free(&pixels->colors);
    frame_free(pixels->pass.frame);
    frame_free(pixels->complete.frame);
    frame_free(pixels->backdrop);
    free(pixels->waiting);
    free(pixels);
}

struct capture *pixel_capture_new(const struct capture_settings *settings)
{
    static const struct capture_kind kind = {.settle = pixels_settle,
                                             .is_stale = pixels_are_stale,
                                             .explain = pixels_explain,
                                             .progress = pixels_progress,
                                             .preview = pixels_preview,
                                             .free = pixels_free};
    struct pixels *pixels = NEW(struct pixels);
    pixels->capture = (struct capture){.kind = &kind, .settings = *settings};
    pixels->colors = color_table_new(&settings->format);
    pixels->previous = NOWHERE;
    pixels->waiting = memory_zeroed((size_t)settings->delay, sizeof *pixels->waiting);
    start_pass(pixels);
    return &pixels->capture;
}
