#include "run/outputs/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "base/name_set.h"
#include "io/files/path.h"
#include "io/media/film.h"
#include "run/files.h"
#include "run/log.h"
#include "run/outputs/audio.h"

struct recorder {
    struct sink sink;
    struct call_site *site;
    char *pattern;
    enum { TO_PNGS, TO_GIF, TO_MP4 } kind;
    int scale;
    struct frame_choice choice;
    struct palette palette; /* empty if none is given */
    struct options aspect;
    struct film_settings settings;
    struct film *film;

    int64_t first_number; /* of the first frame after the recording started */
    int64_t seen, written;
    uint64_t first_time, last_time; /* when the first and last written frames began */
    char *first_path, *last_path;
    bool has_failed, has_noted_resizing;
    struct recorder *earlier;
};

struct recordings {
    struct recorder *latest;
    struct name_set unnamed; /* default names, and how often each has been asked for */
};

static void free_recordings(void *context)
{
    struct recordings *recordings = context;
    while (recordings->latest) {
        struct recorder *recorder = recordings->latest;
        recordings->latest = recorder->earlier;
        free(recorder->pattern);
        free(recorder->first_path);
        free(recorder->last_path);
        free(recorder);
    }
    name_set_free(&recordings->unnamed);
    free(recordings);
}

static struct recordings *recordings_of(struct run *run)
{
    if (!run->recordings) {
        run->recordings = NEW(struct recordings);
        run_on(run, EVENT_FREE, free_recordings, run->recordings);
    }
    return run->recordings;
}

static char *output_path(const struct run *run, const char *pattern, int64_t number)
{
    char *numbered = path_with_number(pattern, number), *path = files_output_path(run, numbered);
    free(numbered);
    return path;
}

static bool write_png(struct run *run, const char *path, const struct frame *frame, int scale,
                      struct error *error)
{
    if (run_is_copy(run))
        return true;
    int width = frame->width * scale, height = frame->height * scale;
    if (!frame_size_allowed(width, height, error))
        return FAIL(error, "scale=%d is too much: %s", scale, error->message);
    struct frame *scaled = scale > 1 ? frame_resized(frame, width, height) : NULL;
    bool written = files_write_png(run, path, scaled ? scaled : frame, error);
    frame_free(scaled);
    return written;
}

static char *default_path(struct run *run, int64_t number)
{
    char *first = output_path(run, RECORDER_DEFAULT_PATH, number);
    long long copy = ++name_set_add(&recordings_of(run)->unnamed, first)->number;
    char *path = copy == 1 ? memory_copy_string(first)
                           : string_format("%.*s_%lld.png", (int)(strlen(first) - strlen(".png")),
                                           first, copy);
    free(first);
    return path;
}

void recorder_save(struct call_site *site, const struct frame *frame, const char *pattern,
                   int scale)
{
    if (pattern && !string_ends_with(pattern, ".png")) {
        site_error(site, "the picture is a PNG, so its name must end in .png, unlike \"%s\"",
                   pattern);
        return;
    }
    char *path = pattern ? output_path(site->run, pattern, frame->number)
                         : default_path(site->run, frame->number);
    struct error error;
    if (write_png(site->run, path, frame, scale, &error))
        site_note(site, "wrote %s", path);
    else
        site_error(site, "%s", error.message);
    free(path);
}

static bool open_film(struct recorder *recorder, const struct frame *frame, struct error *error)
{
    struct film_settings *settings = &recorder->settings;
    settings->path = recorder->first_path;
    settings->width = frame->width * recorder->scale;
    settings->height = frame->height * recorder->scale;
    if (frame_size_allowed(settings->width, settings->height, error) &&
        files_may_write(recorder->site->run, settings->path, 0, error))
        recorder->film =
            recorder->kind == TO_GIF ? gif_open(settings, error) : mp4_open(settings, error);
    return recorder->film != NULL;
}

static bool add_to_film(struct recorder *recorder, const struct frame *frame, struct error *error)
{
    if (run_is_copy(recorder->site->run))
        return true;
    if (!recorder->film && !open_film(recorder, frame, error))
        return false;
    int width = recorder->settings.width, height = recorder->settings.height;
    if (frame->width == width && frame->height == height)
        return recorder->film->add(recorder->film, frame, error);
    if ((frame->width * recorder->scale != width || frame->height * recorder->scale != height) &&
        !recorder->has_noted_resizing) {
        log_note(recorder->site->run, "frame %lld is %dx%d: it is stretched to fit %s",
                 (long long)frame->number, frame->width, frame->height, recorder->first_path);
        recorder->has_noted_resizing = true;
    }
    struct frame *resized = frame_resized(frame, width, height);
    bool added = recorder->film->add(recorder->film, resized, error);
    frame_free(resized);
    return added;
}

static bool leaves_out(const struct sink *sink, const struct screen *screen)
{
    const struct recorder *recorder = (const struct recorder *)sink;
    return frame_choice_leaves_out(recorder->choice, screen->frames - 1 - recorder->first_number);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct recorder *recorder = (struct recorder *)sink;
    recorder->seen++;
    if (recorder->has_failed || leaves_out(sink, screen) ||
        recorder->written == recorder->choice.count)
        return;
    const struct palette *palette = recorder->palette.count ? &recorder->palette : NULL;
    const struct frame *picture = screen_frame_to_show(screen, recorder->site, palette);
    const struct frame *frame = screen_as_saved(screen, picture);
    recorder->has_failed = !frame;
    if (!frame)
        return;
    free(recorder->last_path);
    recorder->last_path = output_path(screen->run, recorder->pattern, frame->number);
    recorder->last_time = frame_time_of(frame, 0);
    if (!recorder->first_path) {
        recorder->first_path = memory_copy_string(recorder->last_path);
        recorder->first_time = recorder->last_time;
        recorder->settings.pixel = screen_pixel_aspect(screen, picture, &recorder->aspect);
    }
    struct error error;
    if (recorder->kind == TO_PNGS)
        recorder->has_failed =
            !write_png(screen->run, recorder->last_path, frame, recorder->scale, &error);
    else
        recorder->has_failed = !add_to_film(recorder, frame, &error);
    if (recorder->has_failed)
        site_error(recorder->site, "%s", error.message);
    else
        recorder->written++;
}

static bool add_sound(const struct recorder *recorder, struct error *error)
{
    if (recorder->kind != TO_MP4 || recorder->has_failed || recorder->written < 2)
        return true;
    double frame_ticks =
        (double)(recorder->last_time - recorder->first_time) / (double)(recorder->written - 1);
    struct soundtrack soundtrack;
    return !audio_for_film(recorder->site->run, recorder->first_time, frame_ticks, &soundtrack) ||
           mp4_add_sound(&recorder->settings, &soundtrack, error);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    struct recorder *recorder = (struct recorder *)sink;
    struct error error;
    bool closed = !recorder->film ||
                  (recorder->film->close(recorder->film, &error) && add_sound(recorder, &error));
    recorder->film = NULL;
    if (!closed)
        site_error(recorder->site, "%s", error.message);
    else if (recorder->has_failed)
        return;
    else if (recorder->seen == 0)
        screen_fail_empty(screen, recorder->site, "nothing was recorded");
    else if (recorder->written == 0 && !run_was_cut_short(screen->run))
        site_error(recorder->site,
                   "nothing was recorded: +gamevpi.skip=%lld leaves out all %lld frames",
                   (long long)recorder->choice.skip, (long long)recorder->seen);
    else if (recorder->kind == TO_PNGS && recorder->written > 1)
        log_note(screen->run, "wrote %lld frames, %s to %s", (long long)recorder->written,
                 recorder->first_path, recorder->last_path);
    else if (recorder->kind == TO_PNGS && recorder->written)
        log_note(screen->run, "wrote %s", recorder->first_path);
    else if (recorder->written)
        log_note(screen->run, "wrote %s, %lld frame%s", recorder->first_path,
                 (long long)recorder->written, plural(recorder->written));
}

static bool choose_kind(struct recorder *recorder, const struct screen *screen, struct error *error)
{
    const char *pattern = recorder->pattern;
    for (const struct recorder *other = recorder->earlier; other; other = other->earlier)
        if (strcmp(other->pattern, pattern) == 0 && other->written != other->choice.count)
            return FAIL(error, "%s is already being recorded", pattern);
    if (string_ends_with(pattern, ".mp4")) {
        recorder->kind = TO_MP4;
        return mp4_is_available(error);
    }
    if (string_ends_with(pattern, ".gif")) {
        recorder->kind = TO_GIF;
        return true;
    }
    recorder->kind = TO_PNGS;
    if (!string_ends_with(pattern, ".png"))
        return FAIL(error, "the name must end in .png, .gif or .mp4, unlike \"%s\"", pattern);
    bool takes_one_frame =
        recorder->choice.count == 1 || screen->limit == recorder->choice.skip + 1;
    return path_is_pattern(pattern) || takes_one_frame ||
           FAIL(error, "each frame would overwrite %s: put %%04d in the name, for its number",
                pattern);
}

void recorder_start(struct call_site *site, struct screen *screen, const char *pattern,
                    struct frame_choice choice, const struct options *options)
{
    const struct palette *palette = option_palette(options);
    struct recordings *recordings = recordings_of(site->run);
    if (!screen_takes_palette(screen, site, palette))
        return;
    struct recorder recorder = {
        .sink = {.frame = on_frame, .close = on_close, .leaves_out = leaves_out},
        .first_number = screen->frames,
        .site = site,
        .pattern = memory_copy_string(pattern),
        .scale = (int)option_number(options, OPT_SCALE, 1),
        .choice = choice,
        .palette = palette ? *palette : (struct palette){0},
        .aspect = options_choose(options, OPTIONS(OPT_ASPECT)),
        .settings = {.fps = (int)option_number(options, OPT_FPS, 60),
                     .lossless = option_is_on(options, OPT_LOSSLESS)},
        .earlier = recordings->latest,
    };
    run_keep(site->run, recorder.aspect.values);
    struct error error;
    if (!choose_kind(&recorder, screen, &error)) {
        site_abort(site, &error); /* before a long simulation goes to waste */
        free(recorder.pattern);
        return;
    }
    recordings->latest = NEW(struct recorder);
    *recordings->latest = recorder;
    screen_add_sink(screen, &recordings->latest->sink);
}
