#include "run/outputs/audio.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "io/media/resampler.h"
#include "io/media/wav.h"
#include "run/files.h"
#include "run/log.h"
#include "run/screens/screen.h"

enum {
    MAX_WAITING_CHANGES = 1 << 22,
    MAX_UNPLAYED_BYTES = 1 << 16,
    BLOCK_SAMPLES = 1024,
    LEAST_SAMPLES = 256, /* the fewest to write at once, since a write takes two system calls */
};

struct sound_change {
    int64_t clock;
    float level;
    int channel;
};

struct audio {
    struct sink sink;
    struct call_site *site;
    struct screen *screen; /* whose video mode may give the rate, or NULL */
    const char *path;      /* NULL if there is none, or it cannot be written */
    struct wav wav;
    int channels;
    bool allows_unknown, has_ended;
    double hz; /* 0 until the video mode gives it; changes wait for it meanwhile */
    struct sound_change *waiting;
    int waiting_count;
    struct resampler resamplers[2];
    struct text unplayed;

    int64_t unknown_from[2]; /* the clock at which each channel became X, or -1 while it is known */
    uint64_t first_time;     /* of clock 0 */
    uint64_t unknown_time;   /* of the first X that counts */
    int64_t unknown_clocks;
    double ticks_a_clock, levels[2];
    bool (*take_again)(void *context);
    void *take_context;
};

static void give_up(struct audio *audio, const char *why)
{
    if (audio->path) {
        site_error(audio->site, "%s", why);
        run_abort(audio->site->run);
    }
    audio->path = NULL;
    audio->has_ended = true;
}

static void ask_for_rate(struct audio *audio)
{
    give_up(audio, "the clock's rate is not known, and no video mode gives it: add a rate, as in "
                   "+gamevpi.hz=25175000");
}

static void take_change(struct audio *audio, struct sound_change change)
{
    if (audio->hz) {
        resampler_step(&audio->resamplers[change.channel],
                       (double)change.clock * SOUND_RATE / audio->hz, change.level);
    } else if (audio->waiting_count == MAX_WAITING_CHANGES) {
        ask_for_rate(audio);
    } else {
        GROW(audio->waiting, audio->waiting_count);
        audio->waiting[audio->waiting_count++] = change;
    }
}

static void end_unknown(struct audio *audio, int channel, int64_t clock, bool is_forgiven)
{
    int64_t from = audio->unknown_from[channel];
    if (from >= 0 && !is_forgiven) {
        if (!audio->unknown_clocks)
            audio->unknown_time =
                audio->first_time + (uint64_t)llround((double)from * audio->ticks_a_clock);
        audio->unknown_clocks += clock - from;
    }
    audio->unknown_from[channel] = -1;
}

static void note_time(struct audio *audio, int64_t clock, uint64_t time)
{
    if (clock == 0)
        audio->first_time = time;
    else
        audio->ticks_a_clock = (double)(time - audio->first_time) / (double)clock;
}

static void add_levels(struct audio *audio, int64_t clock)
{
    double values[] = {(double)clock, audio->levels[0], audio->levels[1]};
    if (!audio->allows_unknown)
        site_add_value(audio->site, "the sound", values, sizeof values);
}

void audio_change(struct audio *audio, int channel, int64_t clock, double level, uint64_t time)
{
    note_time(audio, clock, time);
    if (isnan(level) && audio->unknown_from[channel] < 0)
        audio->unknown_from[channel] = clock;
    if (isnan(level) || audio->has_ended)
        return;
    audio->levels[channel] = level;
    if (clock > AUDIO_FILLING_CLOCKS)
        add_levels(audio, clock);
    end_unknown(audio, channel, clock, clock <= AUDIO_FILLING_CLOCKS);
    take_change(audio, (struct sound_change){clock, (float)level, channel});
}

static void write_samples(struct audio *audio, int64_t end)
{
    int16_t samples[2 * BLOCK_SAMPLES];
    while (!audio->has_ended && audio->resamplers->taken < end) {
        int count = (int)min64(end - audio->resamplers->taken, BLOCK_SAMPLES);
        for (int i = 0; i < audio->channels; i++)
            resampler_take(&audio->resamplers[i], samples + i, count, audio->channels);
        if (audio->unplayed.length < MAX_UNPLAYED_BYTES)
            text_add_bytes(&audio->unplayed, samples,
                           (size_t)count * (size_t)audio->channels * sizeof *samples);
        struct error error;
        if (audio->path && !wav_add(&audio->wav, samples, count * audio->channels, &error))
            give_up(audio, error.message);
    }
}

void audio_reach(struct audio *audio, int64_t clock)
{
    note_time(audio, clock - 1, host_now());
    int64_t end =
        audio->hz ? (int64_t)((double)clock * SOUND_RATE / audio->hz) - RESAMPLER_TAPS / 2 : 0;
    if (end - audio->resamplers->taken >= LEAST_SAMPLES)
        write_samples(audio, end);
}

static void on_timing(struct sink *sink, const struct timing *timing)
{
    struct audio *audio = (struct audio *)sink;
    const struct video_mode *mode = timing->mode;
    if (audio->hz || !mode || !mode->rate || !timing->raster.clocks_per_pixel)
        return;
    audio->hz = (double)axis_total(mode->horizontal) * axis_total(mode->vertical) * mode->rate *
                timing->raster.clocks_per_pixel;
    if (audio->path)
        log_note(audio->site->run, "hz=%.0f, as %s has it", audio->hz, mode->name);
    for (int i = 0; i < audio->waiting_count && !audio->has_ended; i++)
        take_change(audio, audio->waiting[i]);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    (void)screen;
    if (!((struct audio *)sink)->hz)
        ask_for_rate((struct audio *)sink);
}

static void follow_first_screen(void *context)
{
    struct audio *audio = context;
    struct run *run = audio->site->run;
    struct screen *newest = run->screen_count ? run->screens[run->screen_count - 1] : NULL;
    if (!audio->screen && newest && newest->source->has_sync) {
        audio->screen = newest;
        audio->sink = (struct sink){.frame = on_frame, .timing = on_timing};
        screen_add_sink(newest, &audio->sink);
    }
}

void audio_allow_second_take(struct audio *audio, bool (*take_again)(void *context), void *context)
{
    audio->take_again = take_again;
    audio->take_context = context;
}

static void report_unknown(struct audio *audio, const char *causes)
{
    const struct run *run = audio->site->run;
    long long clocks = audio->unknown_clocks;
    if (audio->take_again && !run_was_cut_short(run) && audio->take_again(audio->take_context)) {
        site_note(audio->site,
                  "the sound depends on power-up, and is recorded with every register starting at "
                  "0; a chip may sound otherwise%s",
                  causes);
    } else if (audio->allows_unknown ||
               (!run->has_checks && option_is_on(&run->plusargs, OPT_SHOW)) ||
               (audio->take_again && run_was_cut_short(run))) {
        site_note(audio->site, "the sound is X or Z for %lld clocks%s", clocks, causes);
    } else {
        struct text text = {0};
        text_add(&text, "the sound is X or Z for %lld clock%s, from this one on%s", clocks,
                 plural(clocks), causes);
        log_advise_zero(run, &text);
        text_add(&text, "\n+gamevpi.unknown=allow lets X samples pass");
        check_fail(audio->site, site_check(audio->site, "has no X samples"),
                   &(struct failure){"X samples", text.data, .time = &audio->unknown_time});
        text_free(&text);
    }
}

void audio_end(struct audio *audio, int64_t clock, const char *causes)
{
    struct run *run = audio->site->run;
    if (audio->screen && !audio->hz && !run_was_cut_short(run))
        screen_catch_up(audio->screen);
    if (!audio->hz && !run_was_cut_short(run))
        ask_for_rate(audio);
    if (!audio->hz || !audio->path)
        return;
    add_levels(audio, 0);
    write_samples(audio, llround((double)clock * SOUND_RATE / audio->hz));
    for (int i = 0; i < audio->channels; i++)
        end_unknown(audio, i, clock, false);
    if (audio->unknown_clocks)
        report_unknown(audio, causes);
    if (clock == 0 && !run_was_cut_short(run))
        site_error(audio->site, "nothing was recorded: the clock never ticked");
    else if (audio->path)
        log_note(run, "wrote %s, %.3f s", audio->path, (double)clock / audio->hz);
}

bool audio_for_film(const struct run *run, uint64_t time, double ticks,
                    struct soundtrack *soundtrack)
{
    const struct audio *audio = run->audio;
    if (!audio || !audio->path || !audio->hz || !audio->ticks_a_clock)
        return false;
    double ticks_a_second = audio->ticks_a_clock * audio->hz;
    *soundtrack = (struct soundtrack){
        audio->path, fmax((double)time - (double)audio->first_time, 0) / ticks_a_second,
        ticks / ticks_a_second};
    return true;
}

struct text *audio_unplayed(const struct run *run, int *channels)
{
    *channels = run->audio ? run->audio->channels : 0;
    return run->audio ? &run->audio->unplayed : NULL;
}

static void free_audio(void *context)
{
    struct audio *audio = context;
    wav_close(&audio->wav);
    for (int i = 0; i < audio->channels; i++)
        resampler_free(&audio->resamplers[i]);
    text_free(&audio->unplayed);
    free(audio->waiting);
    free(audio);
}

static bool open_wav(struct audio *audio, const char *name, struct error *error)
{
    if (!string_ends_with(name, ".wav"))
        return FAIL(error, "the name must end in .wav, unlike \"%s\"", name);
    return files_may_write(audio->site->run, audio->path, 0, error) &&
           wav_open(&audio->wav, audio->path, audio->channels, error);
}

struct audio *audio_new(struct call_site *site, const char *name, double hz, int channels,
                        bool is_signed, const struct options *options)
{
    struct run *run = site->run;
    struct audio *audio = NEW(struct audio);
    *audio = (struct audio){
        .site = site,
        .path = name ? run_keep(run, files_output_path(run, name)) : NULL,
        .wav.draft.fd = -1,
        .channels = channels,
        .allows_unknown = option_is(options, OPT_UNKNOWN, "allow"),
        .hz = hz,
        .resamplers = {{.removes_offset = !is_signed}, {.removes_offset = !is_signed}},
        .unknown_from = {-1, -1}};
    run_on(run, EVENT_FREE, free_audio, audio);
    struct error error;
    if (name && !open_wav(audio, name, &error)) {
        give_up(audio, error.message);
        return NULL;
    }
    if (!run->audio)
        run->audio = audio;
    if (!audio->hz) {
        follow_first_screen(audio);
        run_on(run, EVENT_NEW_SCREEN, follow_first_screen, audio);
    }
    return audio;
}
