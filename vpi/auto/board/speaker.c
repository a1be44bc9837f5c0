#include "auto/board/speaker.h"

#include <stdlib.h>
#include <string.h>

#include "auto/power_up/power_up.h"
#include "auto/video_pins.h"
#include "devices/microphone.h"
#include "run/copies.h"
#include "run/files.h"
#include "run/log.h"
#include "run/outputs/audio.h"

static const struct vocabulary speakers = {
    "audio aud sound snd speaker spk spkr buzzer buzz beep beeper music tone audpwm", "pwm",
    "sd en gain clk bclk mclk lrck xck adcdat dacdat daclrck adclrck shutdown"};

bool speaker_fits(const char *name)
{
    return name_fit(name, &speakers) || strcmp(name, "uio_out") == 0;
}

/* Finds the channels by name, and returns their number: 1, 2 for stereo, or 0. */
static int find_channels(handle_t design, struct slice channels[2])
{
    struct handles pins = {0};
    host_list(&pins, design, THE_OUTPUTS);
    struct handles found = best_fits(&pins, &speakers, 32);
    int count = found.count <= 2 ? found.count : 0;
    for (int i = 0; i < count; i++)
        channels[i] = slice_of(found.items[i]);
    free(pins.items);
    free(found.items);
    struct pin pmod = find_pin(design, "uio_out[7]");
    if (count || !pmod.signal)
        return count;
    channels[0] = (struct slice){pmod.signal, pmod.bit, 1};
    return 1;
}

/* Returns how many were named, or 0 if one is wrong. */
static int name_channels(handle_t design, const char *given, struct slice channels[2])
{
    struct words names = {0};
    words_add_split(&names, given, ",");
    int count = names.count <= 2 ? names.count : 0;
    for (int i = 0; i < count; i++) {
        channels[i] = find_slice(design, names.items[i]);
        if (!channels[i].signal || channels[i].width > 32)
            count = 0;
    }
    words_free(&names);
    return count;
}

static void report_channels(struct run *run, const struct slice *channels, int count)
{
    struct text names = {0};
    for (int i = 0; i < count; i++) {
        text_add(&names, "%s", i ? "," : "");
        slice_add_name(&names, channels[i]);
    }
    log_note(run, "sound: speaker=%s", text_string(&names));
    text_free(&names);
}

/* A second take is a copy that waits to hear whether the sound was X. If it was, the copy simulates
 * the run with every register starting at 0, and writes the file again. */
struct second_take {
    struct run *run;
    struct copy copy;
};

enum { TAKE_IS_WANTED = COPY_IS_GONE + 1, TAKE_IS_MADE };

static bool make_second_take(void *context)
{
    const struct second_take *take = context;
    struct text message = {0};
    copy_send(take->copy, TAKE_IS_WANTED, NULL, 0);
    bool is_made = copy_receive(take->run, take->copy, &message) == TAKE_IS_MADE;
    text_free(&message);
    return is_made;
}

static void end_second_take(void *context)
{
    struct second_take *take = context;
    if (take->run->purpose == FOR_THE_USER)
        copy_dismiss(&take->copy);
    else if (take->run->purpose == FOR_SECOND_TAKE && !take->run->results.failures &&
             !run_was_cut_short(take->run))
        copy_answer(take->copy, TAKE_IS_MADE, NULL, 0);
}

/* This returns in the copy too, but only if the second take is wanted. */
static struct second_take *fork_second_take(struct run *run, const char *name)
{
    struct second_take *take = RUN_NEW(run, struct second_take);
    *take = (struct second_take){
        run, copy_fork(run, FOR_SECOND_TAKE, run_keep(run, files_output_path(run, name)))};
    run_on(run, EVENT_CLOSED, end_second_take, take);
    if (!run_is_copy(run))
        return take;
    if (copy_receive(run, take->copy, &(struct text){0}) != TAKE_IS_WANTED)
        copy_answer(take->copy, COPY_IS_GONE, NULL, 0);
    power_up_from_zeros(run);
    return take;
}

/* Returns the rate of the clock on which sound is sampled, or 0 if it is not known. */
static double known_rate(const struct driver *driver)
{
    if (driver->fastest)
        return driver->fastest->origin ? driver->fastest->hz : 0;
    char *pin = run_keep(driver->run, memory_copy_string(host_name(driver->clock, NAME_ALONE)));
    const char *origin;
    return clocks_stated_rate(driver->run, pin, true, &origin);
}

bool speaker_connect(struct screen *screen, const struct driver *driver, handle_t video_clock,
                     struct error *error)
{
    handle_t design = driver->design;
    struct run *run = screen->run;
    const char *path = option_text(&run->plusargs, OPT_AUDIO),
               *given = option_text(&run->plusargs, OPT_SPEAKER);
    if ((!path && !option_is_on(&run->plusargs, OPT_SHOW)) || (given && strcmp(given, "none") == 0))
        return true;
    struct slice channels[2];
    int count = given ? name_channels(design, given, channels) : find_channels(design, channels);
    if (!count && given)
        return FAIL(error,
                    "+gamevpi.speaker=%s needs one or two signals of at most 32 bits, or bits such "
                    "as uio_out[7]",
                    given);
    if (!count)
        return !path || FAIL(error, "no output is named for sound: give +gamevpi.speaker=SIGNAL");
    if (path)
        report_channels(run, channels, count);
    const struct options *options = run_plusargs(run, OPTIONS(OPT_SIGNED, OPT_UNKNOWN));
    double hz = known_rate(driver);
    handle_t clock = video_clock;
    if (hz)
        clock = driver->fastest ? driver->fastest->drive.signal : driver->clock;
    /* A copy could not follow the keys of a window. */
    bool may_take_again = path && driver->half_period && run->has_x && !run->has_checks &&
                          !run_is_copy(run) && !option_is_on(&run->plusargs, OPT_ZERO) &&
                          !option_is_on(&run->plusargs, OPT_SHOW);
    struct second_take *take = may_take_again ? fork_second_take(run, path) : NULL;
    microphone_start(site_of_plusarg(run, "+gamevpi.audio"), design, clock, hz, channels, count,
                     path, options);
    if (take && run->audio && !run_is_copy(run))
        audio_allow_second_take(run->audio, make_second_take, take);
    return true;
}
