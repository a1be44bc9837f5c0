#include "run/screens/video_source.h"

#include "run/checks/pixel_audit.h"
#include "run/checks/timing_check.h"
#include "run/screens/progress.h"

static const struct capture *capture_of(const struct source *source)
{
    return ((const struct video_source *)source)->capture;
}

static void add_to_history(struct screen *screen, const struct batch *batch)
{
    uint32_t sum = screen->history.sum;
    for (const struct sample *it = batch->samples; it < batch->samples + batch->count; it++)
        sum = it->pins & PINS_IN_RESET ? 0 : (sum * 33 + it->color) * 33 + it->pins;
    screen->history.sum = sum;
    screen->history.until = batch->time + (uint64_t)(batch->count - 1) * batch->period;
}

/* Frames wait for a whole period if their timing is checked. They do not if the testbench counts
 * them, since it then decides how long to run. */
void video_source_feed(struct video_source *video, const struct batch *batch)
{
    struct screen *screen = video->source.screen;
    if (screen->history.is_kept)
        add_to_history(screen, batch);
    video->capture->settings.needs_period =
        video->source.needs_period || (screen->timing_is_checked && !screen->is_counted);
    scan_feed(video->capture, batch);
}

static void catch_up(struct source *source)
{
    struct video_source *video = (struct video_source *)source;
    uint32_t pins;
    uint64_t now;
    video->flush(video->feeder, &pins, &now);
    video->capture->kind->settle(video->capture, pins, now);
}

static struct frame *preview(const struct source *source, const struct palette *palette)
{
    (void)palette;
    return capture_of(source)->kind->preview(capture_of(source));
}

static struct progress progress(const struct source *source)
{
    return capture_of(source)->kind->progress(capture_of(source));
}

static bool is_stale(const struct source *source, struct text *why)
{
    return capture_of(source)->kind->is_stale(capture_of(source), host_now(), why);
}

static void explain(const struct source *source, struct text *why)
{
    capture_of(source)->kind->explain(capture_of(source), why);
}

static void name_x_source(const struct source *source, uint64_t time, struct text *text)
{
    const struct video_source *video = (const struct video_source *)source;
    video->name_x_source(video->feeder, time, text);
}

static void on_frame(void *context, struct frame *frame)
{
    struct screen *screen = context;
    if (!((struct video_source *)screen->source)->has_standard_crop)
        frame->standard_dx = frame->standard_dy = 0;
    screen_deliver(screen, frame);
}

static struct capture *make_capture(enum video_kind kind, const struct capture_settings *wired,
                                    const struct options *options, struct error *error)
{
    struct capture_settings settings = {
        .format = wired->format,
        .vsync_is_optional = wired->vsync_is_optional,
        .lacks_vsync = wired->lacks_vsync,
        .blanking_pins = wired->blanking_pins,
        .width = option_part(options, OPT_SIZE, 0),
        .height = option_part(options, OPT_SIZE, 1),
        .clocks_per_pixel = option_part(options, OPT_CLOCKS, 0),
        .has_origin = option_given(options, OPT_ORIGIN),
        .origin_x = option_part(options, OPT_ORIGIN, 0),
        .origin_y = option_part(options, OPT_ORIGIN, 1),
        .hsync = timing_polarity_from_options(options, 0),
        .vsync = timing_polarity_from_options(options, 1),
        .has_delay = option_given(options, OPT_DELAY),
        .delay = option_part(options, OPT_DELAY, 0),
        .shows_raster = option_is(options, OPT_VIEW, "raster"),
        .keeps_margins = wired->keeps_margins,
        .timeout = wired->timeout,
    };
    if (!timing_mode_from_options(&settings.mode, options, error) ||
        (settings.width && !frame_size_allowed(settings.width, settings.height, error)))
        return NULL;
    if (kind == VIDEO_VGA)
        return vga_capture_new(&settings);
    if (kind == VIDEO_DE)
        return de_capture_new(&settings);
    if (settings.width)
        return pixel_capture_new(&settings);
    error_format(error,
                 "the picture's size is needed, as a last argument such as \"size=256x240\"");
    return NULL;
}

static void free_capture(void *capture)
{
    ((struct capture *)capture)->kind->free(capture);
}

struct video_source *video_source_new(struct call_site *site, enum video_kind kind,
                                      struct capture_settings wired, const struct options *options)
{
    static const struct source_kind source_kind = {.catch_up = catch_up,
                                                   .preview = preview,
                                                   .progress = progress,
                                                   .is_stale = is_stale,
                                                   .explain = explain,
                                                   .name_x_source = name_x_source};
    struct error error;
    wired.timeout =
        option_number(options, OPT_TIMEOUT, option_number(&site->run->plusargs, OPT_TIMEOUT, 0));
    wired.keeps_margins = option_given(&site->run->plusargs, OPT_REFERENCE);
    struct capture *capture = make_capture(kind, &wired, options, &error);
    if (!capture) {
        site_error(site, "%s", error.message);
        return NULL;
    }
    run_on(site->run, EVENT_FREE, free_capture, capture);
    struct video_source *video = RUN_NEW(site->run, struct video_source);
    *video = (struct video_source){
        .source = {&source_kind, .has_sync = kind != VIDEO_PIXELS, .timeout = wired.timeout},
        .capture = capture,
        .has_standard_crop =
            wired.format.kind == COLOR_TINY_VGA && !option_given(options, OPT_ORIGIN),
        .allows_unknown = option_is(options, OPT_UNKNOWN, "allow")};
    struct screen *screen = screen_new(site, option_text(options, OPT_NAME), &video->source);
    if (!screen)
        return NULL;
    capture->listener = screen_listener(screen);
    capture->listener.frame = on_frame;
    pixel_audit_start(screen, &video->allows_unknown);
    timing_report_departures(screen);
    progress_follow(screen);
    return video;
}
