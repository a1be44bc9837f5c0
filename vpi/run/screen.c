/* Delivers a screen's frames to its sinks, and answers for those that do not come. */
#include "run/screen.h"

#include "run/design_check.h"
#include "run/log.h"
#include "run/progress.h"
#include "run/run.h"
#include "run/timing_check.h"

void screen_add_sink(struct screen *screen, struct sink *sink)
{
    struct sink **last = &screen->sinks;
    while (*last)
        last = &(*last)->next;
    *last = sink;
}

void screen_limit(struct screen *screen, struct site *site, int64_t frames)
{
    if (screen->limit && screen->limit <= frames)
        return;
    screen->limit = frames;
    screen->limit_site = site;
}

/* Says why there are no frames, or no more. */
static void explain(const struct screen *screen, struct text *why)
{
    if (screen->design && (screen->design->cycle == 0 || !screen->capture))
        design_check_explain(screen->design, why);
    else if (screen->capture)
        screen->capture->kind->explain(screen->capture, why);
    else
        text_add(why, "$draw_done ends a frame, and was called %lld time%s",
                 (long long)screen->frames, plural(screen->frames));
}

static void fail_for_want_of_frames(struct screen *screen, struct site *site, const char *what)
{
    struct text text = {0};
    text_add(&text, "%s: ", what);
    explain(screen, &text);
    if (option_is_on(&run.plusargs, OPT_AUTO))
        text_add(&text, "\nif the reset was guessed wrong, give +gamevpi.reset= and "
                        "+gamevpi.reset_active=; if some registers have none, +gamevpi.zero");
    struct check *check = site_check(site, "has a frame");
    check->result.signals = screen->signals;
    struct frame *so_far = check_will_tell(site, check, what) ? screen_preview(screen, NULL) : NULL;
    check_fail(
        site, check,
        &(struct failure){.kind = what, .text = text.data, .is_error = true, .picture = so_far});
    frame_free(so_far);
    text_free(&text);
}

void screen_fail_empty(struct screen *screen, struct site *site, const char *what)
{
    if (!screen->is_explained)
        fail_for_want_of_frames(screen, site, what);
}

static void report_undefined_pixels(struct screen *screen)
{
    const struct frame *frame = screen->latest;
    int first = 0, undefined = frame_count(frame, PIXEL_UNKNOWN, &first);
    bool is_unknown = undefined > 0;
    if (!is_unknown && !screen->has_sync)
        undefined = frame_count(frame, PIXEL_UNWRITTEN, &first);
    if (undefined == 0)
        return;
    struct box place = {first % frame->width, first / frame->width, 1, 1};
    uint64_t time = frame_time_of(frame, first);
    struct text text = {0};
    text_add(&text, "%d pixel%s of frame %lld %s, first (%d,%d)", undefined, plural(undefined),
             (long long)frame->number,
             is_unknown ? (undefined == 1 ? "is X or Z" : "are X or Z") : "went unwritten", place.x,
             place.y);
    if (is_unknown) {
        text_add(&text, " at ");
        results_add_time(&text, &run.results, time);
    }
    if (!is_unknown || screen->allows_unknown) {
        site_note(screen->site, "%s", text.data);
    } else {
        text_add(
            &text,
            "\nthey are magenta in the picture: look for a register with no reset, a memory never "
            "loaded, or an index out of range\n+gamevpi.zero starts everything at 0, as an "
            "FPGA does; unknown=allow lets X pixels pass");
        struct check *check = site_check(screen->site, "has no X pixels");
        check->result.signals = screen->signals;
        check_fail(screen->site, check,
                   &(struct failure){"X pixels", text.data, .time = &time,
                                     .picture = screen_picture(screen, NULL), .place = place});
    }
    text_free(&text);
}

static void announce_frame(struct screen *screen, struct frame *frame)
{
    if (screen->limit && screen->frames >= screen->limit) {
        frame_free(frame);
        if (screen->canvas && !run.has_ended) /* it may be drawn in a loop that takes no time */
            run.host.finish(true);
        return;
    }
    if (frame) {
        frame->number = screen->frames;
        frame_free(screen->latest);
        screen->latest = frame;
        if (screen->design)
            screen->latest_palette = screen->design->palette;
    }
    screen->frames++;
    screen->told_stall = false;
    screen->fruitless_pulses = 0;
    screen->is_delivering = true;
    if (screen->capture && !screen->design_site)
        report_undefined_pixels(screen);
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->frame)
            sink->frame(sink, screen);
    screen->is_delivering = false;
    if (screen->frames == screen->limit && !run.is_finishing) {
        run.is_finishing = true;
        run.host.finish(false);
    }
}

static void release_held(struct screen *screen)
{
    struct frame *held = screen->held;
    screen->held = NULL;
    if (held)
        announce_frame(screen, held);
}

void screen_deliver(struct screen *screen, struct frame *frame)
{
    bool was_holding = screen->held != NULL;
    release_held(screen);
    /* A decoder that locks late finds two frames at once. `wait (n == 1)` must see the first. */
    uint64_t now = run.host.now();
    if (screen->has_sync && screen->frames && (screen->delivered_at == now || was_holding))
        screen->held = frame;
    else
        announce_frame(screen, frame);
    screen->delivered_at = now;
}

static void catch_up(struct screen *screen)
{
    bool had_none = screen->frames == 0;
    if (screen->catch_up)
        screen->catch_up(screen);
    if (screen->capture && !screen->held && !(screen->limit && screen->frames >= screen->limit))
        screen->capture->kind->flush(screen->capture);
    if (had_none) /* then nobody is waiting for the first of two */
        release_held(screen);
}

const struct frame *screen_picture_for(struct screen *screen, struct site *site,
                                       const struct options *options)
{
    if (!screen_takes_palette(screen, site, options))
        return NULL;
    catch_up(screen);
    const struct frame *picture = screen_picture(screen, option_palette(options));
    if (!picture)
        fail_for_want_of_frames(screen, site, "no frame is whole yet");
    return picture;
}

static void on_frame(void *context, struct frame *frame)
{
    screen_deliver(context, frame);
}

void screen_remark(struct screen *screen, const char *text)
{
    enum { MAX_REMARKS = 40 };
    if (screen->remarks++ < MAX_REMARKS)
        log_note("%s%s%s", screen_count() > 1 ? screen->name : "", screen_count() > 1 ? ": " : "",
                 text);
}

static void on_remark(void *context, const char *text)
{
    screen_remark(context, text);
}

static void on_timing(void *context, const struct timing *timing)
{
    struct screen *screen = context;
    if (!screen->timing_is_checked)
        timing_tell_departures(screen, timing);
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->timing)
            sink->timing(sink, timing);
}

/* A testbench knows how long to wait. A run that ends only with a frame would wait for ever. */
static void on_stall(void *context)
{
    struct screen *screen = context;
    if (screen->told_stall)
        return;
    screen->told_stall = true;
    if (screen->limit && !run.is_finishing) {
        fail_for_want_of_frames(screen, screen->site, "gave up waiting for a frame (see timeout=)");
        run_abort();
        return;
    }
    struct text why = {0};
    text_add(&why, "no frame for a long time: ");
    explain(screen, &why);
    screen_remark(screen, why.data);
    text_free(&why);
}

void screen_pulse(struct screen *screen)
{
    if (screen->held && screen->delivered_at != run.host.now())
        release_held(screen);
    const struct design *design = screen->design;
    if (design &&
        ++screen->fruitless_pulses * SCREEN_PULSE_CLOCKS >
            option_number(&run.plusargs, OPT_TIMEOUT, SCREEN_TIMEOUT_CLOCKS) + design->step_clocks)
        on_stall(screen);
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->pulse)
            sink->pulse(sink, screen);
}

static struct capture_listener listener_of(struct screen *screen)
{
    return (struct capture_listener){screen, on_frame, on_remark, on_timing, on_stall};
}

void screen_use_capture(struct screen *screen, struct capture *capture)
{
    screen->capture = capture;
    capture->listener = listener_of(screen);
    progress_follow(screen);
}

void screen_use_design(struct screen *screen, struct design *design)
{
    screen->design = design;
    screen->capture = design->capture;
    design->listener = (struct design_listener){listener_of(screen), design_check_report};
}

static void close_screen(struct screen *screen)
{
    release_held(screen);
    if (!run.was_cut_short)
        catch_up(screen);
    release_held(screen);
    bool gave_nothing = screen->frames == 0 && screen->capture && !screen->design;
    screen->is_explained = run.was_cut_short || run.was_closed;
    if (gave_nothing && !screen->is_explained) {
        fail_for_want_of_frames(screen, screen->site, "no frame came");
        screen->is_explained = true;
    } else if (screen->frames < screen->limit && !screen->is_explained && !run.signal) {
        site_error(screen->limit_site, "the run ended after %lld of %lld frames",
                   (long long)screen->frames, (long long)screen->limit);
    }
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->close)
            sink->close(sink, screen);
}

void screens_close(void)
{
    for (int i = 0; i < screen_count(); i++)
        close_screen(screen_at(i));
}
