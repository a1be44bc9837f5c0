/* Builds frames from pixels that come with their coordinates, in any order. A frame is whole when
 * every pixel has been written, or when the design starts over without having written them all.
 * A pass that is unlike the last complete one draws on top of the frame before, as in a
 * framebuffer. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/capture.h"

enum { NOWHERE = -1 };

/* One trip over the screen. */
struct pass {
    struct frame *frame;
    int written, first;
    bool in_order, overdrawn;
};

struct pixels {
    struct capture capture;
    struct pass pass;
    struct pass complete; /* the last to write every pixel; its frame is a copy of the latest */
    int held, usual_hold; /* clocks for which this pixel has been written, and the one before was */
    int previous;         /* the pixel written last, which may be held for several clocks */
    int last_dropped;     /* how many pixels the last dropped pass had */
    struct sample *waiting; /* a ring of samples whose colour is `delay` clocks behind */
    int64_t clocks, enabled_clocks, placed_clocks, last_frame_clock;
    uint64_t written_at;
    enum level enable;
    bool told_unknown, told_outside;
};

void pixel_capture_restart(struct capture *capture)
{
    struct pixels *pixels = (struct pixels *)capture;
    if (pixels->pass.frame && pixels->pass.written == 0)
        return;
    frame_free(pixels->pass.frame);
    pixels->pass =
        (struct pass){.frame = frame_new_timed(capture->settings.width, capture->settings.height),
                      .in_order = true};
}

static bool is_drawing_over(const struct pixels *pixels)
{
    const struct pass *pass = &pixels->pass, *complete = &pixels->complete;
    return complete->frame && pass->written > 0 &&
           (pass->first != complete->first || (complete->in_order && !pass->in_order));
}

static void keep_backdrop(struct pixels *pixels)
{
    struct frame *frame = pixels->pass.frame, *backdrop = pixels->complete.frame;
    for (int i = 0; is_drawing_over(pixels) && i < frame_area(frame); i++) {
        if (frame->pixels[i] == PIXEL_UNWRITTEN) {
            frame->pixels[i] = backdrop->pixels[i];
            frame->times[i] = backdrop->times[i];
        }
    }
    if (pixels->pass.written == frame_area(frame))
        pixels->complete = pixels->pass;
    if (pixels->complete.frame)
        pixels->complete.frame = frame_copy(frame);
    frame_free(backdrop);
}

static void deliver(struct pixels *pixels, uint64_t time)
{
    struct frame *frame = pixels->pass.frame;
    if (!pixels->capture.settings.is_scan)
        keep_backdrop(pixels);
    frame->time = time;
    pixels->pass.frame = NULL;
    pixels->last_dropped = 0;
    pixels->last_frame_clock = pixels->clocks;
    pixel_capture_restart(&pixels->capture);
    pixels->capture.listener.frame(pixels->capture.listener.context, frame);
}

/* A scan that stopped short was cut by a reset, or joined late, unless it does so every time. */
static void start_over(struct pixels *pixels, uint64_t time)
{
    const struct pass *pass = &pixels->pass;
    bool was_cut =
        pass->in_order && pass->written != pixels->last_dropped && !is_drawing_over(pixels);
    int written = pass->written;
    if (was_cut)
        pixel_capture_restart(&pixels->capture);
    else
        deliver(pixels, time);
    pixels->last_dropped = written;
}

static void write_pixel(struct pixels *pixels, int index, pixel_t color, uint64_t time)
{
    struct pass *pass = &pixels->pass;
    bool is_held = index == pixels->previous;
    if (is_held && pass->written == 0) /* the last pixel of the frame just delivered */
        return;
    pixels->usual_hold = is_held ? pixels->usual_hold : pixels->held;
    pixels->held = is_held ? pixels->held + 1 : 1;
    if (!is_held && pass->written == frame_area(pass->frame)) {
        deliver(pixels, time);
    } else if (!is_held && pass->written > 0) {
        bool is_back = index == pass->first && !pass->overdrawn;
        bool has_wrapped = index == 0 && pass->in_order && pass->written > 1;
        bool clears_again = index == pixels->complete.first && is_drawing_over(pixels);
        if (is_back || has_wrapped || clears_again)
            start_over(pixels, time);
    }
    if (pass->written == 0)
        pass->first = index;
    else if (!is_held && index != pixels->previous + 1)
        pass->in_order = false;
    if (pass->frame->pixels[index] == PIXEL_UNWRITTEN)
        pass->written++;
    else if (!is_held)
        pass->overdrawn = true;
    pass->frame->pixels[index] = color;
    pass->frame->times[index] = time;
    pixels->previous = index;
    pixels->written_at = time;
    if (pass->written == frame_area(pass->frame) && pixels->held >= pixels->usual_hold)
        deliver(pixels, time);
}

static void pixels_flush(struct capture *capture)
{
    struct pixels *pixels = (struct pixels *)capture;
    if (pixels->pass.written == frame_area(pixels->pass.frame) || is_drawing_over(pixels))
        deliver(pixels, pixels->written_at);
}

static void place(struct pixels *pixels, const struct sample *where, pixel_t color, uint64_t time)
{
    const struct frame *frame = pixels->pass.frame;
    pixels->enable = where->enable;
    if (where->enable == LEVEL_LOW) {
        if (pixels->pass.written == frame_area(frame))
            deliver(pixels, time);
        return;
    }
    pixels->enabled_clocks += where->enable == LEVEL_HIGH;
    if (where->enable == LEVEL_UNKNOWN || where->x.unknown || where->y.unknown) {
        /* Before the first pixel, this is only a design that has yet to be reset. */
        if (pixels->placed_clocks && !pixels->told_unknown)
            capture_remark(&pixels->capture, "valid, x or y is X: such pixels are left out");
        pixels->told_unknown |= pixels->placed_clocks > 0;
    } else if (!frame_contains(frame, where->x.bits, where->y.bits)) {
        if (!pixels->told_outside)
            capture_remark(&pixels->capture,
                           "pixel (%d,%d) is outside %dx%d: such pixels are left out",
                           (int)where->x.bits, (int)where->y.bits, frame->width, frame->height);
        pixels->told_outside = true;
    } else {
        pixels->placed_clocks++;
        write_pixel(pixels, (int)where->y.bits * frame->width + (int)where->x.bits, color, time);
    }
}

static void pixels_clock(struct capture *capture, const struct sample *sample, uint64_t time)
{
    enum { SLOWEST_CLOCKS_PER_PIXEL = 64 };
    struct pixels *pixels = (struct pixels *)capture;
    if (capture->settings.delay == 0) {
        place(pixels, sample, sample->color, time);
    } else {
        struct sample *oldest = &pixels->waiting[pixels->clocks % capture->settings.delay];
        place(pixels, oldest, sample->color, time);
        *oldest = *sample;
    }
    if (++pixels->clocks % 65536 == 0) {
        int64_t slowest = (int64_t)SLOWEST_CLOCKS_PER_PIXEL * frame_area(pixels->pass.frame);
        if (pixels->clocks - pixels->last_frame_clock >=
            max64(capture->settings.patience, pixels->pass.written > 1 ? slowest : 0))
            capture->listener.stalled(capture->listener.context);
    }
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
    frame_free(pixels->pass.frame);
    frame_free(pixels->complete.frame);
    free(pixels->waiting);
    free(pixels);
}

struct capture *pixel_capture_new(const struct capture_settings *settings)
{
    static const struct capture_kind kind = {pixels_clock,    pixels_flush,   pixels_explain,
                                             pixels_progress, pixels_preview, pixels_free};
    struct pixels *pixels = NEW(struct pixels);
    pixels->capture = (struct capture){.kind = &kind, .settings = *settings};
    pixels->previous = NOWHERE;
    pixels->waiting = memory_zeroed((size_t)settings->delay, sizeof *pixels->waiting);
    pixel_capture_restart(&pixels->capture);
    return &pixels->capture;
}
