/* Shows frames at their pace. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/words.h"
#include "io/media/resampler.h"
#include "run/log.h"
#include "run/outputs/audio.h"
#include "run/window/state.h"

/* In seconds. */
static const double preview_interval = 0.1, longest_catch_up = 0.1, slow_frame = 0.25;

enum { LEAST_FRAMES_FOR_RATE = 10, DARK_GREY = 0x202020 };

/* Sound that comes slower than it plays would only stutter, so it is dropped. */
static struct viewer_sound take_sound(struct window *window)
{
    static const double fade = 0.95, slowest = 0.9;
    struct viewer_sound sound = {0};
    struct text *unplayed = audio_unplayed(window->run, &sound.channels);
    if (!unplayed)
        return sound;
    window->sound_seconds = fade * window->sound_seconds +
                            (double)unplayed->length / (2.0 * sound.channels * SOUND_RATE);
    window->wall_seconds =
        fade * window->wall_seconds + fmin(run_wall_time() - window->shown_at, slow_frame);
    sound.samples = unplayed->data;
    bool keeps_up = window->sound_seconds >= slowest * window->wall_seconds;
    if (keeps_up && !window->playback.is_paused && !window->playback.target)
        sound.bytes = unplayed->length;
    unplayed->length = 0;
    return sound;
}

static struct viewer_status status_of(const struct window *window, const struct frame *picture)
{
    const struct playback *playback = &window->playback;
    struct aspect aspect = picture ? screen_pixel_aspect(window->screen, picture, &window->options)
                                   : (struct aspect){0};
    struct box outline = playback->outline;
    struct viewer_status status = {.frames = window->screen->frames,
                                   .furthest = playback->furthest,
                                   .target = playback->target,
                                   .is_paused = playback->is_paused,
                                   .has_list = window->cause.count > 0,
                                   .outline = {outline.x, outline.y, outline.width, outline.height},
                                   .pixel_aspect = {aspect.width, aspect.height},
                                   .scale = (int32_t)option_number(&window->options, OPT_SCALE, 0),
                                   .has_ended = window->run->phase == PHASE_CLOSING,
                                   .can_explain = window->screen->source->scope != NULL};
    char state[64] = "";
    if (status.has_ended)
        snprintf(state, sizeof state, " - the run has ended");
    else if (status.target)
        snprintf(state, sizeof state, " - replaying");
    else if (status.is_paused)
        snprintf(state, sizeof state, " - paused at frame %lld", (long long)status.frames - 1);
    snprintf(status.title, sizeof status.title, "gamevpi: %.80s%s", window->run->results.title,
             state);
    snprintf(status.legend, sizeof status.legend, "%s", text_string(&window->painting.legend));
    return status;
}

/* For a design with no picture, the viewer gets a blank picture and the strip, since only clicks on
 * the strip press buttons. */
void window_show(struct window *window, const struct frame *picture)
{
    struct run *run = window->run;
    struct frame *strip =
        picture && run->strip ? run->strip->draw(run, WINDOW_STRIP_WIDTH, true) : NULL;
    struct frame *blank =
        strip && window->screen->source->is_board ? frame_new(WINDOW_STRIP_WIDTH, 1, 0) : NULL;
    struct text note = {0};
    log_add_words(run, &note, text_string(&window->note));
    if (window->is_open)
        viewer_show(&window->viewer,
                    &(struct viewer_scene){blank ? blank : picture, window->painting.picture, strip,
                                           note.data, take_sound(window),
                                           status_of(window, picture)});
    window->shown_at = run_wall_time();
    text_free(&note);
    frame_free(strip);
    frame_free(blank);
}

void window_set_note(struct window *window, const char *text)
{
    questions_forget(window);
    text_free(&window->note);
    text_add(&window->note, "%s", text ? text : "");
    window->playback.outline = (struct box){0};
}

static const struct palette *palette_of(const struct window *window)
{
    return window->palette.count ? &window->palette : NULL;
}

const struct frame *window_latest(struct window *window)
{
    return screen_picture(window->screen, palette_of(window));
}

static bool leaves_out(const struct sink *sink, const struct screen *screen)
{
    const struct window *window = (const struct window *)sink;
    return (screen->frames - 1) % option_number(&window->options, OPT_EVERY, 1) != 0;
}

static void keep_pace(struct window *window)
{
    double now = run_wall_time();
    double seconds = 1.0 / (double)option_number(&window->options, OPT_FPS, 60);
    if (window->due_at < now - longest_catch_up)
        window->due_at = now;
    window->due_at += seconds;
    controls_poll_until(window, window->due_at - seconds / 2);
    if (window->screen->frames > 1) {
        window->playback.playing_seconds += run_wall_time() - window->frame_at;
        window->playback.frames_played++;
    }
}

/* Progress is shown only once a replay has taken a while, so that a step back does not flicker. */
static void show_progress(struct window *window)
{
    if (run_wall_time() - window->shown_at >= slow_frame)
        window_show(window, window_latest(window));
    controls_poll_until(window, 0);
}

/* A copy that answers a question inherits the window, but must not use it. */
static bool is_live(const struct window *window)
{
    return window->is_open && !run_is_copy(window->run);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct window *window = (struct window *)sink;
    struct playback *playback = &window->playback;
    if (!is_live(window))
        return;
    playback->furthest = max64(playback->furthest, screen->frames);
    if (window->cause.count || window->painted) /* they describe the previous frame */
        window_set_note(window, NULL);
    if (screen->frames < playback->target) {
        show_progress(window);
    } else if (playback->target || playback->is_paused || !leaves_out(sink, screen)) {
        if (playback->target)
            rewind_arrive(window);
        const struct frame *frame = screen_frame_to_show(screen, window->site, palette_of(window));
        if (!frame)
            run_abort(window->run);
        window_show(window, frame);
        if (frame && window->saved_pixel.width && playback->is_paused)
            questions_explain(window, window->saved_pixel.x, window->saved_pixel.y);
        window->saved_pixel = (struct box){0};
        if (!playback->is_paused)
            keep_pace(window);
    }
    controls_wait(window);
    window->frame_at = run_wall_time();
}

static pixel_t at_half_brightness(pixel_t pixel)
{
    return pixel >> 1 & 0x7F7F7F;
}

/* Shows a slow frame as it fills, over a dim copy of the one before. */
static void on_pulse(struct sink *sink, struct screen *screen)
{
    struct window *window = (struct window *)sink;
    double now = run_wall_time();
    if (!is_live(window) || now - window->frame_at < slow_frame ||
        now - window->shown_at < preview_interval)
        return;
    if (window->playback.target && window->playback.target <= window->playback.furthest) {
        show_progress(window);
        return;
    }
    struct frame *preview = screen_preview(screen, palette_of(window));
    const struct frame *before = window_latest(window);
    if (preview) {
        bool has_before = before && frame_same_size(before, preview);
        for (int i = 0; i < frame_area(preview); i++)
            if (preview->pixels[i] == PIXEL_UNWRITTEN)
                preview->pixels[i] = has_before ? at_half_brightness(before->pixels[i]) : DARK_GREY;
    }
    if (preview || before)
        window_show(window, preview ? preview : before);
    frame_free(preview);
    controls_poll_until(window, 0);
}

/* A check pauses the game the first time that it fails. A replay does not stop for it. */
static void on_failure(void *context)
{
    struct window *window = context;
    const struct reported_failure *failure = &window->run->last_failure;
    char *line = string_format("%.*s\n", (int)strcspn(failure->message, "\n"), failure->message);
    text_add(&window->own_failures, "%s", line);
    if (window->run->phase != PHASE_CLOSING && !strstr(text_string(&window->all_failures), line))
        text_add(&window->all_failures, "%s", line);
    free(line);
    if (!is_live(window) || window->is_silenced || failure->result->failures > 1)
        return;
    window_set_note(window, failure->message);
    window->playback.outline = failure->place;
    if (failure->is_error || window->playback.target > window->screen->frames + 1)
        return;
    if (window->playback.target)
        rewind_arrive(window);
    window->playback.is_paused = true;
    window->playback.furthest = max64(window->playback.furthest, window->screen->frames);
    const struct frame *latest = window_latest(window);
    bool picture_fits = failure->picture && (!latest || frame_same_size(latest, failure->picture));
    window_show(window, picture_fits ? failure->picture : latest);
    controls_wait(window);
    window->frame_at = run_wall_time();
}

/* Going back undoes the count of a failure, but the design did fail. */
static void fail_again(const struct window *window)
{
    struct words lines = {0};
    struct text undone = {0};
    words_add_split(&lines, text_string(&window->all_failures), "\n");
    for (int i = 0; i < lines.count; i++)
        if (!strstr(text_string(&window->own_failures), lines.items[i]))
            text_add(&undone, "%s\n%s",
                     undone.length ? "" : "before the run went back, this failed:", lines.items[i]);
    if (undone.length)
        check_fail(window->site, site_check(window->site, "nothing failed before going back"),
                   &(struct failure){.text = undone.data});
    text_free(&undone);
    words_free(&lines);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    struct window *window = (struct window *)sink;
    struct run *run = screen->run;
    double rate = (double)window->playback.frames_played / window->playback.playing_seconds;
    if (run_is_copy(run))
        return;
    rewind_end(window);
    if (window->playback.frames_played >= LEAST_FRAMES_FOR_RATE && !window_is_reloading(run))
        log_note(run, "the window showed %.1f frames a second", rate);
    window->playback.target = 0;
    if (!window_is_reloading(run) && (window_latest(window) || window->note.length)) {
        window_show(window, window_latest(window));
        controls_poll_until(window,
                            run_wall_time() + (double)option_number(&window->options, OPT_HOLD, 2));
    }
    if (window->is_open)
        viewer_stop(&window->viewer);
    window->is_open = false;
    fail_again(window);
    questions_forget(window);
    text_free(&window->note);
    text_free(&window->all_failures);
    text_free(&window->own_failures);
}

bool window_is_turned_off(const struct run *run)
{
    return option_given(&run->plusargs, OPT_SHOW) ? !option_is_on(&run->plusargs, OPT_SHOW)
                                                  : option_given(&run->plusargs, OPT_INPUT);
}

void window_open(struct call_site *site, struct screen *screen, const struct options *options)
{
    for (const struct sink *sink = screen->sinks; sink; sink = sink->next)
        if (sink->close == on_close)
            return;
    struct run *run = site->run;
    const struct palette *palette = option_palette(options);
    if (window_is_turned_off(run) || run_is_copy(run) ||
        !screen_takes_palette(screen, site, palette))
        return;
    struct child viewer;
    struct error error;
    if (!viewer_start(&viewer, run->folder, &error)) {
        site_abort(site, &error);
        return;
    }
    struct window *window = RUN_NEW(run, struct window);
    *window =
        (struct window){.sink = {.frame = on_frame,
                                 .pulse = on_pulse,
                                 .close = on_close,
                                 .leaves_out = leaves_out,
                                 .comes_last = true},
                        .run = run,
                        .site = site,
                        .screen = screen,
                        .options = options_choose(
                            options, OPTIONS(OPT_SCALE, OPT_EVERY, OPT_FPS, OPT_HOLD, OPT_ASPECT)),
                        .palette = palette ? *palette : (struct palette){0},
                        .viewer = viewer,
                        .is_open = true,
                        .clicked_key = KEY_NONE};
    run_keep(run, window->options.values);
    run->awaits_frames = true;
    screen_add_sink(screen, &window->sink);
    run_on(run, EVENT_FAILURE, on_failure, window);
    rewind_begin(window);
}

bool window_is_reloading(const struct run *run)
{
    return run->game_file && run->signal == SIGTERM;
}

void window_show_refusal(const struct run *run, const char *why)
{
    struct child viewer;
    struct text note = {0};
    if (!getenv(VIEWER_SOCKET_VARIABLE) || run->signal ||
        !viewer_start(&viewer, "", &(struct error){""}))
        return;
    log_add_words(run, &note, why);
    viewer_show(&viewer,
                &(struct viewer_scene){.note = note.data,
                                       .status.title = "gamevpi: the design does not run"});
    text_free(&note);
}
