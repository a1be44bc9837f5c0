/* Delivers a screen's frames to its sinks, and reports those that do not come. */
#include "run/screens/screen.h"

#include <stdlib.h>
#include <string.h>

#include "io/programs/brief.h"
#include "run/log.h"

void screen_add_sink(struct screen *screen, struct sink *sink)
{
    struct sink **last = &screen->sinks;
    while (*last && !(*last)->comes_last && !sink->comes_first)
        last = &(*last)->next;
    sink->next = *last;
    *last = sink;
}

bool screen_leaves_out(const struct screen *screen)
{
    bool is_left_out = false;
    for (const struct sink *sink = screen->sinks; sink; sink = sink->next) {
        if (!sink->leaves_out)
            continue;
        if (!sink->leaves_out(sink, screen))
            return false;
        is_left_out = true;
    }
    return is_left_out && !screen->checks_all_frames;
}

void screen_limit(struct screen *screen, struct call_site *site, int64_t frames)
{
    if (screen->limit && screen->limit <= frames)
        return;
    screen->limit = frames;
    screen->limit_site = site;
}

static bool is_at_limit(const struct screen *screen)
{
    return screen->limit && screen->frames >= screen->limit;
}

void screen_remark(struct screen *screen, const char *text)
{
    enum { MAX_REMARKS = 40 };
    bool is_named = screen->run->screen_count > 1;
    if (screen->remarks == MAX_REMARKS)
        return;
    screen->remarks++;
    char *spelt = site_spell_options(screen->site, text);
    log_note(screen->run, "%s%s%s", is_named ? screen->name : "", is_named ? ": " : "", spelt);
    free(spelt);
}

struct frame *screen_preview(const struct screen *screen, const struct palette *palette)
{
    const struct source *source = screen->source;
    struct frame *preview = source->kind->preview ? source->kind->preview(source, palette) : NULL;
    if (preview)
        preview->number = screen->frames;
    return preview;
}

void screen_fail_empty(struct screen *screen, struct call_site *site, const char *what)
{
    if (screen->is_explained)
        return;
    struct text text = {0};
    text_add(&text, "%s: ", what);
    screen->source->kind->explain(screen->source, &text);
    if (screen->source->kind->name_x_source && screen->frames == 0)
        screen->source->kind->name_x_source(screen->source, host_now(), &text);
    struct words dead_clocks = brief_read(BRIEF_DEAD_CLOCK);
    for (int i = 0; i < dead_clocks.count && screen->frames == 0; i++)
        text_add(&text, "\n%s", dead_clocks.items[i]);
    words_free(&dead_clocks);
    bool may_be_reset = !strstr(text.data, "look swapped");
    if (option_is_on(&screen->run->plusargs, OPT_AUTO) && screen->frames == 0 && may_be_reset &&
        screen->run->phase != PHASE_CLOSING) {
        text_add(&text, "\nif the reset was guessed wrong, give +gamevpi.reset= and "
                        "+gamevpi.reset_active=");
        log_advise_zero(screen->run, &text);
    }
    if (site_is_task(site) && strstr(text.data, "run for longer"))
        text_add(&text, "\n$count_frames lets a testbench wait for a frame");
    struct check *check = site_check(site, "has a frame");
    check->result.signals = screen->source->signals;
    struct frame *so_far =
        check_will_report(site, check, what) ? screen_preview(screen, NULL) : NULL;
    check_fail(site, check,
               &(struct failure){what, text.data, .is_error = true, .picture = so_far});
    frame_free(so_far);
    text_free(&text);
}

void screen_fail_broken(struct screen *screen, struct call_site *site)
{
    const struct frame *frame = screen->latest;
    struct text text = {0};
    text_add(&text,
             "frame %lld is broken: %s\nif a reset cut it, name that reset with +gamevpi.reset= "
             "and +gamevpi.reset_active=",
             (long long)frame->number, frame->flaw);
    struct check *check = site_check(site, "has an unbroken frame");
    check->result.signals = screen->source->signals;
    check_fail(site, check, &(struct failure){"broken", text.data, .picture = frame});
    text_free(&text);
}

static void report_flaw(struct screen *screen)
{
    struct text text = {0};
    text_add(&text, "frame %lld is broken: %s", (long long)screen->latest->number,
             screen->latest->flaw);
    screen_remark(screen, text.data);
    text_free(&text);
}

static void announce_frame(struct screen *screen, struct frame *frame)
{
    struct run *run = screen->run;
    if (run->ending != ENDING_NONE && run->is_in_task && screen->delivered_at == host_now() &&
        !screen->source->has_sync)
        host_finish(); /* a loop that draws, and takes no time, would never reach the next tick */
    if (is_at_limit(screen)) {
        screen->has_discarded_last = true;
        frame_free(frame);
        return;
    }
    frame_free(screen->latest);
    screen->latest = frame;
    screen->checked_by = NULL;
    screen->has_reported_stall = false;
    screen->delivered_at = host_now();
    if (frame)
        frame->number = screen->frames;
    if (frame && *frame->flaw)
        report_flaw(screen);
    screen->frames++;
    screen->is_delivering = true;
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->frame)
            sink->frame(sink, screen);
    screen->is_delivering = false;
    if (is_at_limit(screen))
        run_finish(run, ENDING_LAST_FRAME);
}

static void announce_next(struct screen *screen)
{
    struct frame *next = screen->queue[0];
    screen->queue_count--;
    memmove(screen->queue, screen->queue + 1, (size_t)screen->queue_count * sizeof *screen->queue);
    announce_frame(screen, next);
}

/* A decoder that locks late finds several frames at once. They are announced some clocks apart, so
 * that `wait (n == 1)` sees the first. */
void screen_deliver(struct screen *screen, struct frame *frame)
{
    screen->has_discarded_last = screen->drops && screen->drops(screen->dropper, frame);
    if (screen->has_discarded_last) {
        frame_free(frame);
        return;
    }
    if (!screen->source->has_sync) {
        announce_frame(screen, frame);
        return;
    }
    GROW(screen->queue, screen->queue_count);
    screen->queue[screen->queue_count++] = frame;
    if (screen->frames == 0 || screen->delivered_at != host_now())
        announce_next(screen);
}

void screen_pulse(struct screen *screen)
{
    if (screen->queue_count && screen->delivered_at != host_now())
        announce_next(screen);
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->pulse)
            sink->pulse(sink, screen);
}

void screen_mark_vsync(struct screen *screen)
{
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->vsync)
            sink->vsync(sink, screen);
}

static bool any_is_counted(const struct run *run)
{
    for (int i = 0; i < run->screen_count; i++)
        if (run->screens[i]->is_counted)
            return true;
    return false;
}

/* Frames that came together are all announced now, unless a testbench is counting frames: that must
 * see each in turn. */
void screen_catch_up(struct screen *screen)
{
    int64_t known = screen->frames + screen->queue_count;
    if (screen->source->kind->catch_up && !is_at_limit(screen) && !screen->is_delivering)
        screen->source->kind->catch_up(screen->source);
    bool follows_count = any_is_counted(screen->run) &&
                         screen->frames + screen->queue_count == known &&
                         screen->run->phase != PHASE_CLOSING;
    while (screen->queue_count && !follows_count && !screen->is_delivering)
        announce_next(screen);
}

void screen_stall(struct screen *screen)
{
    if (screen->limit_is_optional) {
        run_finish(screen->run, ENDING_LAST_FRAME);
    } else if (screen_is_awaited(screen)) {
        screen_fail_empty(screen, screen->site,
                          "gave up waiting for a frame (see +gamevpi.timeout=)");
        run_abort(screen->run);
    } else if (!screen->has_reported_stall) {
        struct text why = {0};
        text_add(&why, "no frame for a long time: ");
        screen->source->kind->explain(screen->source, &why);
        screen_remark(screen, why.data);
        text_free(&why);
    }
    screen->has_reported_stall = true;
}

static void on_frame(void *context, struct frame *frame)
{
    screen_deliver(context, frame);
}

static void on_late_flaw(void *context, const char *flaw)
{
    struct screen *screen = context;
    if (screen->has_discarded_last)
        return;
    struct frame *frame =
        screen->queue_count ? screen->queue[screen->queue_count - 1] : screen->latest;
    strncpy(frame->flaw, flaw, sizeof frame->flaw - 1);
    if (frame == screen->latest)
        report_flaw(screen);
    if (frame == screen->latest && screen->checked_by)
        screen_fail_broken(screen, screen->checked_by);
}

static void on_remark(void *context, const char *text)
{
    screen_remark(context, text);
}

static void on_timing(void *context, const struct timing *timing)
{
    for (struct sink *sink = ((struct screen *)context)->sinks; sink; sink = sink->next)
        if (sink->timing)
            sink->timing(sink, timing);
}

static void on_stall(void *context)
{
    screen_stall(context);
}

static void on_held_back(void *context)
{
    struct screen *screen = context;
    if (screen->drops && screen->is_held_in_reset) /* so this frame will not be frame 0 */
        return;
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->held_back)
            sink->held_back(sink);
}

struct capture_listener screen_listener(struct screen *screen)
{
    return (struct capture_listener){screen,    on_frame, on_late_flaw, on_remark,
                                     on_timing, on_stall, on_held_back};
}

void screen_close(struct screen *screen)
{
    const struct run *run = screen->run;
    if (!run_was_cut_short(run))
        screen_catch_up(screen);
    screen->is_explained = run_was_cut_short(run);
    bool must_give_frames = screen->source->kind->is_stale && !screen->source->gives_way;
    if (screen->frames == 0 && screen->is_optional && !screen->is_explained) {
        struct text why = {0};
        text_add(&why, "there is no frame, since the testbench ended before the first: ");
        screen->source->kind->explain(screen->source, &why);
        screen_remark(screen, why.data);
        screen->is_explained = true;
        text_free(&why);
    } else if (screen->frames == 0 && must_give_frames && run->ending != ENDING_WINDOW_CLOSED) {
        screen_fail_empty(screen, screen->site, "no frame came");
        screen->is_explained = true;
    } else if (screen->frames < screen->limit && !screen->is_explained &&
               !screen->limit_is_optional) {
        site_error(screen->limit_site, "the %s after %lld of %lld frames",
                   run->ending == ENDING_WINDOW_CLOSED ? "window was closed" : "run ended",
                   (long long)screen->frames, (long long)screen->limit);
    }
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->close)
            sink->close(sink, screen);
}
