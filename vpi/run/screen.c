#include "run/screen.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "run/design_check.h"
#include "run/log.h"
#include "run/progress.h"
#include "run/reports.h"
#include "run/run.h"
#include "run/timing_check.h"

static struct screen *screens[MAX_SCREENS];
static int count;

int screen_count(void)
{
    return count;
}

struct screen *screen_at(int index)
{
    return screens[index];
}

static struct screen *screen_named(const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp(screens[i]->name, name) == 0)
            return screens[i];
    return NULL;
}

struct screen *screen_new(struct site *site, const char *name)
{
    if (count == MAX_SCREENS) {
        site_error(site, "a run can have at most %d screens", MAX_SCREENS);
        return NULL;
    }
    if (screen_named(name ? name : "main")) {
        site_error(site,
                   "there is already a screen named \"%s\"\ncall a source once, in an initial "
                   "block, and give each further one its own name=",
                   name ? name : "main");
        return NULL;
    }
    struct screen *screen = screens[count++] = NEW(struct screen);
    screen->name = memory_copy_string(name ? name : "main");
    screen->site = site;
    reports_follow(screen);
    return screen;
}

static struct screen *obvious_screen(void)
{
    struct screen *found = NULL;
    for (int i = 0, candidates = 0; i < count; i++)
        if (!screens[i]->design || count == 1)
            found = candidates++ ? NULL : screens[i];
    return found;
}

struct screen *screen_find(const char *name, struct error *error)
{
    struct screen *found = name ? screen_named(name) : obvious_screen();
    if (found)
        return found;

    struct text names = {0};
    for (int i = 0; i < count; i++)
        text_add_item(&names, screens[i]->name);
    if (count == 0)
        error_format(error, "there is no screen\nfirst call $capture_vga, $capture_de, "
                            "$capture_pixels or $draw_screen, or run with +gamevpi.auto");
    else if (name)
        error_format(error, "there is no screen named \"%s\"; there %s: %s", name,
                     count == 1 ? "is" : "are", names.data);
    else
        error_format(error, "there are several screens, so choose one with screen=: %s",
                     names.data);
    text_free(&names);
    return NULL;
}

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

static bool is_indexed(const struct screen *screen)
{
    return screen->design && screen->design->palette.count;
}

static const struct frame *drawn_view(struct screen *screen)
{
    const struct design *design = screen->design;
    if (!screen->view ||
        memcmp(screen->view_state, design->step.after, sizeof screen->view_state) != 0) {
        frame_free(screen->view);
        screen->view = design->kind->draw(design);
        memcpy(screen->view_state, design->step.after, sizeof screen->view_state);
    }
    screen->view->number = screen->frames ? screen->frames - 1 : 0;
    screen->view->time = screen->is_delivering ? design->step.time : run.host.now();
    return screen->view;
}

const struct frame *screen_picture(struct screen *screen, const struct palette *palette)
{
    if (screen->design && screen->design->kind->draw)
        return drawn_view(screen);
    if (!screen->latest || !is_indexed(screen))
        return screen->latest;
    if (!palette)
        palette = &screen->design->palette;
    if (!screen->view || screen->view->number != screen->latest->number ||
        memcmp(palette, &screen->view_palette, sizeof *palette) != 0) {
        frame_free(screen->view);
        screen->view = frame_copy(screen->latest);
        screen->view_palette = *palette;
        palette_apply(palette, screen->view);
    }
    return screen->view;
}

struct frame *screen_preview(const struct screen *screen, const struct palette *palette)
{
    struct frame *preview =
        screen->capture ? screen->capture->kind->preview(screen->capture) : NULL;
    if (preview && is_indexed(screen))
        palette_apply(palette ? palette : &screen->design->palette, preview);
    if (preview)
        preview->number = screen->frames;
    return preview;
}

bool screen_takes_palette(const struct screen *screen, struct site *site,
                          const struct options *options)
{
    const struct palette *palette = option_palette(options);
    if (!palette || (options == &run.plusargs && !is_indexed(screen))) /* then it is the source's */
        return true;
    if (!is_indexed(screen))
        site_error(site, "palette= is for the NES screen; a capture takes it in its own options");
    else if (palette->count != screen->design->palette.count)
        site_error(site, "palette= needs %d colours here, and has %d",
                   screen->design->palette.count, palette->count);
    return is_indexed(screen) && palette->count == screen->design->palette.count;
}

void screen_explain(const struct screen *screen, struct text *why)
{
    if (screen->design && (!screen->design->was_reset || !screen->capture))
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
    screen_explain(screen, &text);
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

static void catch_up(struct screen *screen)
{
    if (screen->catch_up)
        screen->catch_up(screen);
    if (screen->capture && !screen->held && !(screen->limit && screen->frames >= screen->limit))
        screen->capture->kind->flush(screen->capture);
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
            "loaded, or an index past the palette\n+gamevpi.zero starts everything at 0, as an "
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
    }
    screen->frames++;
    screen->told_stall = false;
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
    release_held(screen);
    /* A decoder that locks late finds two frames at once. `wait (n == 1)` must see the first. */
    uint64_t now = run.host.now();
    if (screen->has_sync && screen->frames && screen->delivered_at == now)
        screen->held = frame;
    else
        announce_frame(screen, frame);
    screen->delivered_at = now;
}

void screen_pulse(struct screen *screen)
{
    if (screen->held && screen->delivered_at != run.host.now())
        release_held(screen);
    for (struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->pulse)
            sink->pulse(sink, screen);
}

static void on_frame(void *context, struct frame *frame)
{
    screen_deliver(context, frame);
}

void screen_remark(struct screen *screen, const char *text)
{
    enum { MAX_REMARKS = 40 };
    if (screen->remarks++ < MAX_REMARKS)
        log_note("%s%s%s", count > 1 ? screen->name : "", count > 1 ? ": " : "", text);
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
    if (screen->told_stall || (screen->design && !screen->limit))
        return;
    screen->told_stall = true;
    if (screen->limit && !run.is_finishing) {
        fail_for_want_of_frames(screen, screen->site, "gave up waiting for a frame (see timeout=)");
        run_abort();
        return;
    }
    struct text why = {0};
    text_add(&why, "still no frame: ");
    screen_explain(screen, &why);
    screen_remark(screen, why.data);
    text_free(&why);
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
    for (int i = 0; i < count; i++)
        close_screen(screens[i]);
}
