#include "run/checks/timing_check.h"

#include <string.h>

#include "picture/capture/rates.h"

/* Follows a screen's timing, for a check or only for notes. */
struct timing_watch {
    struct sink sink;
    struct screen *screen;
    struct call_site *site;
    struct video_mode mode; /* has no name if none is given */
    enum polarity polarities[2];
    const struct video_mode *latest_mode;
    bool awaits_period, has_had_period;
    double hz;         /* of the samples, as hz= gives it; or 0 */
    bool names_rate;   /* mode= has an @ */
    unsigned reported; /* a bit for each departure, and those below; a new mode clears it */
};

enum {
    REPORTED_NO_MODE = 1U << DEPARTURE_COUNT,
    REPORTED_RATES = REPORTED_NO_MODE << 1,
    REPORTED_WRONG_RATES = REPORTED_RATES << 1
};

static bool names_rate(const struct options *options)
{
    return option_given(options, OPT_MODE) && strchr(option_text(options, OPT_MODE), '@');
}

static struct video_axis axis_from(const struct options *options, enum option option)
{
    return (struct video_axis){option_part(options, option, 0), option_part(options, option, 1),
                               option_part(options, option, 2), option_part(options, option, 3)};
}

enum polarity timing_polarity_from_options(const struct options *options, int sync)
{
    if (!option_given(options, OPT_POLARITY))
        return POLARITY_GUESS;
    return option_part(options, OPT_POLARITY, sync) ? POLARITY_HIGH : POLARITY_LOW;
}

bool timing_mode_from_options(struct video_mode *mode, const struct options *options,
                              struct error *error)
{
    *mode = (struct video_mode){0};
    bool has_horizontal = option_given(options, OPT_HORIZONTAL);
    bool has_vertical = option_given(options, OPT_VERTICAL);
    if (option_given(options, OPT_MODE)) {
        const struct video_mode *named = video_mode_named(option_text(options, OPT_MODE), error);
        if (!named)
            return false;
        *mode = *named;
    } else if (has_horizontal != has_vertical) {
        return FAIL(error, "horizontal= and vertical= go together, unless mode= gives the other");
    }
    if (has_horizontal || has_vertical) {
        mode->any_polarity = !mode->name;
        mode->name = "the given mode";
        mode->rate = names_rate(options) ? mode->rate : 0;
    }
    if (has_horizontal)
        mode->horizontal = axis_from(options, OPT_HORIZONTAL);
    if (has_vertical)
        mode->vertical = axis_from(options, OPT_VERTICAL);
    if (mode->name && option_given(options, OPT_POLARITY)) {
        mode->hsync_high = option_part(options, OPT_POLARITY, 0);
        mode->vsync_high = option_part(options, OPT_POLARITY, 1);
        mode->any_polarity = false;
        mode->has_given_polarity = true;
    }
    return !mode->name ||
           frame_size_allowed(mode->horizontal.visible, mode->vertical.visible, error);
}

/* Many testbenches give their clock an arbitrary period, so their time is trusted only if the check
 * names a rate. Returns 0 if the rate is not known. */
static double find_line_hz(const struct timing_watch *watch, const struct timing *timing)
{
    const struct source *source = watch->screen->source;
    const struct results *results = &watch->screen->run->results;
    if (!timing->line_ticks || timing->is_broken)
        return 0;
    if (source->ticks_a_second > 0)
        return source->ticks_a_second / (double)timing->line_ticks;
    if (watch->hz > 0 && !source->has_other_clock)
        return watch->hz / timing->raster.line_clocks;
    bool has_real_time = !results->unit_ticks && !results->clock_ticks;
    return watch->names_rate && has_real_time
               ? results_ticks_a_second(results) / (double)timing->line_ticks
               : 0;
}

/* A panel takes a wide range of rates. */
static bool has_wrong_rates(const struct timing_watch *watch, const struct timing *timing,
                            const struct video_mode *mode, struct text *words)
{
    double line_hz = find_line_hz(watch, timing);
    if (!mode || !mode->rate || line_hz <= 0 || (mode->is_of_panel && !watch->names_rate))
        return false;
    return rates_depart(timing, watch->names_rate ? mode : rates_nearest_mode(mode, line_hz),
                        line_hz, words);
}

/* Puts the next departure that has not been reported into words. */
static bool next_departure(struct timing_watch *watch, const struct timing *timing,
                           const struct video_mode *mode, struct text *words)
{
    if (watch->latest_mode != timing->mode)
        watch->reported = 0;
    watch->latest_mode = timing->mode;
    words->length = 0;
    for (enum departure departure = 0; departure < DEPARTURE_COUNT; departure++) {
        if (watch->reported >> departure & 1 || !timing_departs(timing, mode, departure, words))
            continue;
        watch->reported |= 1U << departure;
        if (departure != DEPARTURE_BLANKING)
            return true;
        text_add(words, " at ");
        results_add_time(words, &watch->screen->run->results, timing->stray.time);
        if (timing->stray.placed_by)
            text_add(words,
                     "\nset the colour to 0 outside the visible area, which was placed by %s; "
                     "+gamevpi.view=raster shows the blanking too, and +gamevpi.origin= moves the "
                     "visible area",
                     timing->stray.placed_by);
        return true;
    }
    if (watch->reported & REPORTED_WRONG_RATES || !has_wrong_rates(watch, timing, mode, words))
        return false;
    watch->reported |= REPORTED_WRONG_RATES;
    return true;
}

static void note_rates(struct timing_watch *watch, const struct timing *timing)
{
    double line_hz = find_line_hz(watch, timing);
    if (line_hz <= 0 || watch->reported & (REPORTED_RATES | REPORTED_WRONG_RATES))
        return;
    watch->reported |= REPORTED_RATES;
    struct text words = {0};
    int lines = timing->raster.lines;
    if (!lines && timing->mode)
        lines = axis_total(timing->mode->vertical);
    rates_describe(&words, line_hz, lines);
    if (watch->screen->mode_taken)
        text_add(&words, ", which a monitor takes for %s", watch->screen->mode_taken->name);
    screen_remark(watch->screen, words.data);
    text_free(&words);
}

/* A broken frame gets no notes here, since the screen has reported it already. */
static void note_timing(struct sink *sink, const struct timing *timing)
{
    struct timing_watch *watch = (struct timing_watch *)sink;
    struct text words = {0};
    if (timing->raster.lines && !timing->is_broken)
        watch->screen->mode_taken =
            video_mode_has_size(timing->width, timing->height)
                ? NULL
                : rates_mode_taken(&timing->raster, find_line_hz(watch, timing));
    if (watch->screen->timing_is_checked || timing->is_broken)
        return;
    while (next_departure(watch, timing, timing->mode, &words))
        screen_remark(watch->screen, words.data);
    note_rates(watch, timing);
    text_free(&words);
}

void timing_report_departures(struct screen *screen)
{
    struct timing_watch *watch = RUN_NEW(screen->run, struct timing_watch);
    *watch = (struct timing_watch){{.timing = note_timing}, screen};
    screen_add_sink(screen, &watch->sink);
}

/* The given mode, or else the one that was found, with any given polarities. */
static const struct video_mode *mode_to_meet(const struct timing_watch *watch,
                                             const struct timing *timing, struct video_mode *copy)
{
    if (watch->mode.name)
        return &watch->mode;
    if (!timing->mode)
        return NULL;
    *copy = *timing->mode;
    if (watch->polarities[0] != POLARITY_GUESS) {
        copy->hsync_high = watch->polarities[0] == POLARITY_HIGH;
        copy->vsync_high = watch->polarities[1] == POLARITY_HIGH;
        copy->any_polarity = false;
        copy->has_given_polarity = true;
    }
    return copy;
}

/* With exact timing, the first frame is counted before a whole period has passed. If the testbench
 * finishes then, the run is kept going until the period ends. */
static void on_frame(struct sink *sink, struct screen *screen)
{
    struct timing_watch *watch = (struct timing_watch *)sink;
    if (screen->is_counted && !watch->has_had_period && !watch->awaits_period) {
        watch->awaits_period = true;
        screen->run->periods_awaited++;
    }
}

static void end_wait_for_period(struct timing_watch *watch)
{
    struct run *run = watch->screen->run;
    if (watch->awaits_period)
        run->periods_awaited--;
    watch->awaits_period = false;
    watch->has_had_period = true;
    if (run->finish_is_due && !run->periods_awaited && run->phase != PHASE_CLOSING)
        host_finish();
}

static void check_timing(struct sink *sink, const struct timing *timing)
{
    struct timing_watch *watch = (struct timing_watch *)sink;
    struct check *check = site_checker(watch->site);
    struct video_mode copy;
    const struct video_mode *mode = mode_to_meet(watch, timing, &copy);
    check->has_seen |= timing->is_complete;

    /* These failures have no kind, so all are printed. Each departure comes only once. */
    struct text words = {0};
    while (next_departure(watch, timing, mode, &words))
        check_fail(watch->site, check, &(struct failure){.text = words.data});
    if (!mode && timing->is_complete && !(watch->reported & REPORTED_NO_MODE)) {
        watch->reported |= REPORTED_NO_MODE;
        text_add(
            &words,
            "%d clocks a line and %d lines a frame match no known mode\nname the mode that was "
            "meant with +gamevpi.mode=, or describe it with +gamevpi.horizontal= and "
            "+gamevpi.vertical=",
            timing->raster.line_clocks, timing->raster.lines);
        check_fail(watch->site, check, &(struct failure){.text = words.data});
    }
    note_rates(watch, timing);
    if (timing->is_broken && !check->result.failures)
        check_fail(watch->site, check, &(struct failure){.text = "a frame is broken"});
    if (check->has_seen || check->result.failures)
        end_wait_for_period(watch);
    text_free(&words);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    const struct timing_watch *watch = (struct timing_watch *)sink;
    if (watch->names_rate && watch->has_had_period &&
        !(watch->reported & (REPORTED_RATES | REPORTED_WRONG_RATES))) {
        site_skip(watch->site, "the rate", "nothing gives the clock's rate");
        site_note(
            watch->site,
            "the mode's rate is not checked, since nothing gives the clock's: add +gamevpi.hz=");
    }
    if (!screen->is_explained)
        site_fail_unseen(watch->site,
                         "the check never saw a whole period, from one vsync to the next\nrun for "
                         "two frames after the call");
}

void timing_check_start(struct call_site *site, struct screen *screen,
                        const struct options *options)
{
    struct timing_watch watch = {
        {.frame = on_frame, .timing = check_timing, .close = on_close}, screen, site};
    struct error error = {"this screen has no sync signals, so it has no timing to check"};
    if (!screen->source->has_sync || !timing_mode_from_options(&watch.mode, options, &error)) {
        site_error(site, "%s", error.message);
        return;
    }
    watch.names_rate = names_rate(options);
    for (const struct option_value *it = NULL; (it = option_next(options, OPT_HZ, it));)
        if (!it->text)
            watch.hz = (double)it->numbers[0];
    for (int sync = 0; sync < 2; sync++)
        watch.polarities[sync] = timing_polarity_from_options(options, sync);
    site_checker(site)->result.signals = screen->source->signals;
    screen->timing_is_checked = true;
    struct timing_watch *kept = RUN_NEW(site->run, struct timing_watch);
    *kept = watch;
    screen_add_sink(screen, &kept->sink);
}
