#include "run/timing_check.h"

#include "base/memory.h"
#include "run/run.h"

struct timing_check {
    struct sink sink;
    struct site *site;
    struct video_mode mode;
    const struct video_mode *told_mode;
    unsigned told;
};

static struct video_axis axis_from(const struct options *options, enum option option)
{
    return (struct video_axis){option_part(options, option, 0), option_part(options, option, 1),
                               option_part(options, option, 2), option_part(options, option, 3)};
}

bool timing_mode_from_options(struct video_mode *mode, const struct options *options,
                              struct error *error)
{
    *mode = (struct video_mode){0};
    int axes = option_given(options, OPT_HORIZONTAL) + option_given(options, OPT_VERTICAL);
    if (option_given(options, OPT_MODE)) {
        const struct video_mode *named = video_mode_named(option_text(options, OPT_MODE), error);
        if (!named)
            return false;
        *mode = *named;
    } else if (axes == 1) {
        return FAIL(error, "horizontal= and vertical= go together, unless mode= gives the other");
    }
    if (axes) {
        mode->any_polarity = !mode->name;
        mode->name = "the given mode";
        mode->rate = 0;
    }
    if (option_given(options, OPT_HORIZONTAL))
        mode->horizontal = axis_from(options, OPT_HORIZONTAL);
    if (option_given(options, OPT_VERTICAL))
        mode->vertical = axis_from(options, OPT_VERTICAL);
    if (mode->name && option_given(options, OPT_POLARITY)) {
        mode->hsync_high = option_part(options, OPT_POLARITY, 0);
        mode->vsync_high = option_part(options, OPT_POLARITY, 1);
        mode->any_polarity = false;
    }
    return !mode->name ||
           frame_size_allowed(mode->horizontal.visible, mode->vertical.visible, error);
}

/* Puts the next departure that has not been told into words. */
static bool next_departure(const struct timing *timing, const struct video_mode *mode,
                           unsigned *told, struct text *words)
{
    words->length = 0;
    for (enum departure departure = 0; departure < DEPARTURE_COUNT; departure++) {
        if (*told >> departure & 1 || !timing_departs(timing, mode, departure, words))
            continue;
        *told |= 1U << departure;
        if (departure == DEPARTURE_BLANKING) {
            text_add(words, " at ");
            results_add_time(words, &run.results, timing->stray.time);
        }
        return true;
    }
    return false;
}

void timing_tell_departures(struct screen *screen, const struct timing *timing)
{
    if (screen->told_mode != timing->mode)
        screen->told_departures = 0;
    screen->told_mode = timing->mode;
    struct text words = {0};
    while (next_departure(timing, timing->mode, &screen->told_departures, &words))
        screen_remark(screen, words.data);
    text_free(&words);
}

static void on_timing(struct sink *sink, const struct timing *timing)
{
    enum { TOLD_NO_MODE = 1U << DEPARTURE_COUNT };
    struct timing_check *self = (struct timing_check *)sink;
    struct check *check = site_watcher(self->site);
    const struct video_mode *mode = self->mode.name ? &self->mode : timing->mode;
    check->has_seen |= timing->complete;
    if (self->told_mode != timing->mode)
        self->told = 0;
    self->told_mode = timing->mode;

    /* Every departure is told, since each is told only once. */
    struct text words = {0};
    while (next_departure(timing, mode, &self->told, &words))
        check_fail(self->site, check, &(struct failure){.kind = NULL, .text = words.data});
    if (!mode && timing->complete && !(self->told & TOLD_NO_MODE)) {
        self->told |= TOLD_NO_MODE;
        text_add(
            &words,
            "%d clocks a line and %d lines a frame match no known mode\nname the mode that was "
            "meant with mode=, or describe it with horizontal= and vertical=",
            timing->line_clocks, timing->lines);
        check_fail(self->site, check, &(struct failure){.kind = NULL, .text = words.data});
    }
    text_free(&words);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    struct timing_check *self = (struct timing_check *)sink;
    struct check *check = site_watcher(self->site);
    if (!check->has_seen && !screen->is_explained)
        check_fail(self->site, check,
                   &(struct failure){"never ran",
                                     "the check never saw a whole period, from one vsync to the "
                                     "next\nrun for two frames after the call",
                                     .is_error = true});
}

void timing_check_start(struct site *site, struct screen *screen, const struct options *options)
{
    struct video_mode mode;
    struct error error = {
        "this screen has no sync signals: it is for $capture_vga and $capture_de"};
    if (!screen->has_sync || !timing_mode_from_options(&mode, options, &error)) {
        site_error(site, "%s", error.message);
        return;
    }
    struct timing_check *self = NEW(struct timing_check);
    *self = (struct timing_check){{.timing = on_timing, .close = on_close}, site, mode, NULL, 0};
    site_watcher(site)->result.signals = screen->signals;
    screen->timing_is_checked = screen->capture->settings.needs_timing = true;
    screen_add_sink(screen, &self->sink);
}
