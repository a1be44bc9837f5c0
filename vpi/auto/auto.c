#include "auto/auto.h"

#include <string.h>

#include "auto/board/peripherals.h"
#include "auto/board/speaker.h"
#include "auto/board/wired_color.h"
#include "auto/compare/reference.h"
#include "auto/frames.h"
#include "auto/search.h"
#include "auto/stillness.h"
#include "auto/trial.h"
#include "auto/unread_pins.h"
#include "designs/nes.h"
#include "run/input.h"
#include "run/log.h"
#include "run/outputs/recorder.h"
#include "watch/observer.h"
#include "watch/sampler.h"

/* Where there are several clocks, returns the one that the command found to make the sync. Returns
 * NULL unless there is exactly one. */
static handle_t clock_of_sync(const struct clocks *clocks)
{
    handle_t found = NULL;
    int count = 0;
    for (int i = 0; i < clocks->count; i++) {
        if (clocks->sources[i]->makes_sync && clocks->sources[i]->is_read) {
            found = clocks->sources[i]->drive.signal;
            count++;
        }
    }
    return clocks->count > 1 && count == 1 ? found : NULL;
}

/* Returns the pixel clock, or NULL to use the main clock. Options that count clocks are about the
 * clock pin, so with those no inner clock is searched for, unless the design has a PLL. */
static handle_t guess_clock(const struct video_location *location, const struct driver *driver,
                            const struct wiring *wiring)
{
    const struct options *plusargs = &driver->run->plusargs;
    bool has_plls = driver->clocks->pll_count > 0;
    handle_t sync_clock = clock_of_sync(driver->clocks);
    if (sync_clock && (has_plls || !option_given(plusargs, OPT_CLK)))
        return sync_clock;
    bool means_pin = options_any(plusargs, OPTIONS(OPT_CLK, OPT_CLOCKS, OPT_ORIGIN, OPT_DELAY));
    handle_t clock = NULL;
    if ((has_plls || !means_pin) && !wiring_signal(wiring, WIRE_PIXEL_ENABLE))
        clock = search_for_pixel_clock(location);
    bool is_pin = !clock || driver_input(driver, clock);
    return has_plls && is_pin && driver->fastest ? driver->fastest->drive.signal : clock;
}

static bool choose_clock(const struct video_location *location, const struct driver *driver,
                         struct wiring *wiring, struct text *words, struct error *error)
{
    const char *given = option_text(&driver->run->plusargs, OPT_PIXEL_CLOCK);
    handle_t inner =
        given ? find_pin(location->design, given).signal : guess_clock(location, driver, wiring);
    const char *pll_output = NULL;
    for (int i = 0; i < driver->clocks->count; i++) {
        const struct clock_source *it = driver->clocks->sources[i];
        if (it->pll && (given ? strcmp(given, it->name) == 0 : inner == it->drive.signal)) {
            inner = it->drive.signal;
            pll_output = it->name;
        }
    }
    if (given && !inner)
        return FAIL(error, "+gamevpi.pixel_clock=%s: the design has no 1-bit signal of that name",
                    given);
    wiring->clock = inner ? inner : driver->clock;
    if (pll_output) {
        text_add(words, " pixel_clock=%s", pll_output);
    } else if (wiring->clock != driver->clock) {
        driver->run->samples_inner_clock = true;
        text_add(words, " pixel_clock=");
        add_name_within(words, location->design, inner);
    }
    return true;
}

/* Resets are not guessed by trial in a run with checks, or if the user has described the reset. */
static bool may_make_trials(struct run *run)
{
    return !run->has_checks && !options_any(&run->plusargs, OPTIONS(OPT_RESET, OPT_RESET_ACTIVE));
}

/* A testbench may end before a known design's first frame, and its state still makes a picture. */
static void draw_state_if_empty(struct sink *sink, struct screen *screen)
{
    (void)sink;
    const struct design *design = design_source_of(screen)->design;
    if (screen->frames || !design->was_reset || *design->cannot_draw.message ||
        run_was_cut_short(screen->run))
        return;
    struct frame *picture = design->kind->draw ? design->kind->draw(design)
                                               : nes_draw_name_table(design, &design->palette);
    recorder_save(screen->site, picture, "state.png",
                  (int)option_number(&screen->run->plusargs, OPT_SCALE, 1));
    frame_free(picture);
}

static void report_wiring(const struct video_location *location, const struct driver *driver,
                          const char *video_words)
{
    struct text words = {0};
    if (driver_input(driver, driver->clock) || !driver->clocks->pll_count) {
        text_add(&words, " clk=");
        add_name_within(&words, location->design, driver->clock);
    }
    driver_describe_reset(driver, &words);
    text_add(&words, "%s", video_words);
    if (location->is_driven)
        driver_describe_levels(driver, &words);
    log_note(driver->run, "%s %s:%s", location->is_driven ? "driving" : "listening to",
             host_name(location->design, NAME_WITH_PATH), words.data);
    text_free(&words);
}

static bool knows_every_rate(const struct clocks *clocks)
{
    for (int i = 0; i < clocks->count; i++) {
        const struct clock_source *it = clocks->sources[i];
        if (it->is_read && !it->origin && !it->complement)
            return false;
    }
    return true;
}

/* NULL after an error that has been reported. */
static struct screen *start_sampling(struct call_site *site, const struct video_location *location,
                                     const struct driver *driver, struct wiring *wiring)
{
    struct run *run = site->run;
    if (driver->reset_count) {
        wiring_add_reset(wiring, driver->resets[0].pin, driver->resets[0].is_active_low);
        wiring->resets_once = driver->resets[0].is_shared;
    }
    struct video_source *video =
        sampler_start(site, wiring, run_plusargs(run, OPTIONS(SOURCE_PLUSARGS)));
    if (!video)
        return NULL;
    video->source.has_other_clock =
        wiring->clock != driver->clock || wiring_signal(wiring, WIRE_PIXEL_ENABLE);
    if (!location->is_driven)
        return video->source.screen;
    video->capture->settings.trusts_reset = true;
    if (knows_every_rate(driver->clocks))
        video->source.ticks_a_second = driver->clocks->ticks_a_second;
    /* Only a whole period shows how many lines a frame has. A golden stores that. */
    bool is_in_a_hurry =
        option_given(&run->plusargs, OPT_FRAMES) || option_is_on(&run->plusargs, OPT_SHOW);
    video->source.needs_period =
        !is_in_a_hurry || options_any(&run->plusargs, OPTIONS(OPT_GOLDEN, OPT_REFERENCE));
    if (!option_given(&run->plusargs, OPT_TIMEOUT))
        stillness_watch(driver, wiring, video->source.screen);
    return video->source.screen;
}

/* NULL after an error, which has been reported unless it is in `error`. */
static struct screen *start_known_design(struct call_site *site,
                                         const struct video_location *location, struct error *error)
{
    struct run *run = site->run;
    struct design_source *known = observer_find(site, location->design, NULL, error);
    if (!known ||
        !description_read_options(known, run_plusargs(run, OPTIONS(SOURCE_PLUSARGS)), error))
        return NULL;
    if (!option_is_on(&run->plusargs, OPT_CHECK_RULES))
        log_note(run, "it is the known %s, and +gamevpi.check_rules would check its rules",
                 known->design->kind->name);
    return known->source.screen;
}

static bool asks_for_frames(struct run *run)
{
    return options_compare_runs(&run->plusargs) ||
           options_any(&run->plusargs,
                       OPTIONS(OPT_RECORD, OPT_GOLDEN, OPT_FRAMES, OPT_SHOW, OPT_CHECK_TIMING,
                               OPT_EXPLAIN, OPT_PAINT, OPT_AUDIO));
}

static bool follow_screen(struct screen *screen, const struct video_location *location,
                          struct driver *driver, struct wiring *wiring, struct board_pins *pins,
                          struct error *error)
{
    struct run *run = screen->run;
    screen->is_optional = !location->is_driven && !asks_for_frames(run);
    if (location->is_known_design && screen->is_optional) {
        struct sink *sink = RUN_NEW(run, struct sink);
        sink->close = draw_state_if_empty;
        screen_add_sink(screen, sink);
    }
    if (!peripherals_attach(pins, driver, screen, error))
        return false;
    if (!location->is_known_design)
        unread_pins_report(run, location->design, wiring, pins);
    frames_plan(run, screen, location->is_driven);
    input_check_keys(run);
    return speaker_connect(screen, driver, wiring->clock, error);
}

/* Trials watch hsync even if the picture uses a data enable, since that starts much later. */
static void make_trials(const struct video_location *location, struct driver *driver,
                        const struct wiring *wiring)
{
    struct wiring on_trial = *wiring;
    struct slice spare = location->video_pins.spare_hsync;
    for (int i = 0; i < wiring->tap_count && spare.signal; i++)
        if (wiring->taps[i].to == WIRE_LINE)
            on_trial.taps[i] = (struct tap){spare.signal, spare.from, .width = 1, .to = WIRE_LINE};
    if (location->is_driven && may_make_trials(driver->run))
        trials_choose_reset(driver, &on_trial);
}

static bool wire_up(struct call_site *site, struct video_location *location, struct text *words,
                    struct error *error)
{
    struct run *run = site->run;
    struct driver *driver = driver_new(run, location->design, location->is_driven, error);
    if (!driver)
        return FAIL(error, "the wiring of %s is not clear\n%s",
                    host_name(location->design, NAME_WITH_PATH), error->message);
    struct board_pins pins;
    if (!pins_find(&pins, location->design, &run->plusargs, error) ||
        (location->is_driven && !driver_time_clocks(driver, error)))
        return false;
    struct wiring wiring = {.clock = driver->clock, .scope = location->design};
    if (!reference_match_pins(run, location, error))
        return false;
    if (!location->has_no_video)
        pins.spi.count = pins.plot.count = 0;
    if (!location->is_known_design && !location->has_no_video) {
        if (location->scope == location->design)
            wired_color_follow(run, &location->video_pins, location->design);
        if (!video_pins_wire(&location->video_pins, location->design,
                             run_plusargs(run, OPTIONS(SOURCE_PLUSARGS)), &wiring, words, error) ||
            !choose_clock(location, driver, &wiring, words, error))
            return false;
        make_trials(location, driver, &wiring);
    }
    if (location->has_no_video && may_make_trials(run))
        trials_choose_reset_for_devices(driver, &pins);
    if (run->purpose == FOR_TRIAL) /* This is now a copy, and it has started its own driver. */
        return true;
    report_wiring(location, driver, text_string(words));
    if (location->is_driven)
        driver_start(driver);
    peripherals_make_board(driver);
    struct screen *screen;
    if (location->is_known_design)
        screen = start_known_design(site, location, error);
    else if (location->has_no_video)
        screen = peripherals_make_screen(&pins, driver, site);
    else
        screen = start_sampling(site, location, driver, &wiring);
    if (!screen) /* Only a known design leaves its error for the caller to report. */
        return !location->is_known_design;
    if (screen->source->is_board)
        log_note(run,
                 "the design has no video signals, so each sixtieth of a second counts as a frame");
    return follow_screen(screen, location, driver, &wiring, &pins, error);
}

void auto_start(struct run *run, bool has_own_source)
{
    if (has_own_source) {
        log_note(run, "the testbench makes its own screen, so +gamevpi.auto only saves its frames");
        frames_plan(run, NULL, false);
        return;
    }
    struct call_site *site = site_of_plusarg(run, "+gamevpi.auto");
    struct video_location location = {0};
    struct text words = {0};
    struct error error;
    bool is_found = search_for_video(&location, &run->plusargs, &error);
    if (!is_found && run->has_flags && !run->has_no_testbench && !asks_for_frames(run)) {
        /* The command turns on +gamevpi.auto by itself, so that must not fail a testbench. */
        log_note(run, "there is no picture: %s", error.message);
    } else if (!is_found || !wire_up(site, &location, &words, &error)) {
        site_error(site, "%s", error.message);
        run_abort(run);
    }
    video_pins_free(&location.video_pins);
    text_free(&words);
}
