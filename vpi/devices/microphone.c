#include "devices/microphone.h"

#include <math.h>

#include "base/bytes.h"
#include "base/number.h"
#include "run/outputs/audio.h"
#include "watch/causes/unknowns.h"

enum { CLOCKS_BETWEEN_FLUSHES = AUDIO_FILLING_CLOCKS };

struct microphone {
    struct probe clock, probes[2];
    struct reader reader;
    struct slice channels[2];
    struct logic latest[2];
    int count;
    bool is_signed, has_changed;
    int64_t clocks;
    struct audio *audio;
    struct unknowns *unknowns;
    bool has_inspected;
};

/* The level is from -1 to 1 if signed, else from 0 to 1; or NAN. */
static void record_sample(struct microphone *microphone, int index, struct logic sample,
                          int64_t clock, uint64_t time)
{
    uint64_t mask = low_bits(microphone->channels[index].width), half = mask / 2 + 1;
    microphone->latest[index] = sample;
    double level;
    if (sample.unknown)
        level = NAN;
    else if (microphone->is_signed)
        level = (double)(sample.bits ^ half) / (double)half - 1;
    else
        level = (double)sample.bits / (double)mask;
    audio_change(microphone->audio, index, clock, level, time);
}

/* Notes which registers are X, the first time that a channel is X. */
static void inspect_if_unknown(struct microphone *microphone)
{
    for (int i = 0; i < microphone->count && !microphone->has_inspected; i++) {
        if (slice_value(microphone->channels[i], microphone->probes[i].value).unknown) {
            microphone->has_inspected = true;
            unknowns_inspect(microphone->unknowns, 0);
        }
    }
}

static void on_sample(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    (void)time;
    struct microphone *microphone = probe->owner;
    microphone->has_changed = true;
}

static int room(struct reader *reader, uint64_t time, uint64_t period)
{
    (void)time;
    (void)period;
    const struct microphone *microphone = reader->owner;
    return microphone->clocks
               ? (int)(CLOCKS_BETWEEN_FLUSHES - 1 - microphone->clocks % CLOCKS_BETWEEN_FLUSHES)
               : 0;
}

static void take(struct reader *reader, const struct edges *edges)
{
    struct microphone *microphone = reader->owner;
    for (int edge = 0, next; edge < edges->count; edge = next) {
        next = edges->count;
        for (int i = 0; i < microphone->count; i++) {
            const struct slice *channel = &microphone->channels[i];
            struct logic value = {0};
            for (int byte = channel->from / 8; 8 * byte < channel->from + channel->width; byte++) {
                value.bits |= (uint64_t)edges->bytes[i][byte][edge] << 8 * byte;
                next = bytes_find_change(
                    edges->bytes[i][byte], edge + 1, next,
                    (uint8_t)(low_bits(channel->width) << channel->from >> 8 * byte));
            }
            if (!logic_same(slice_value(*channel, value), microphone->latest[i]))
                record_sample(microphone, i, slice_value(*channel, value),
                              microphone->clocks + edge,
                              edges->time + (uint64_t)edge * edges->period);
        }
    }
    microphone->clocks += edges->count;
    microphone->has_changed = true;
}

static void on_clock(struct probe *probe, struct logic value, uint64_t time)
{
    struct microphone *microphone = (struct microphone *)probe;
    if (!logic_is(value, 1) || probe->value.unknown)
        return;
    for (int i = 0; microphone->has_changed && i < microphone->count; i++) {
        struct logic sample = slice_value(microphone->channels[i], microphone->probes[i].value);
        if (!microphone->clocks || !logic_same(sample, microphone->latest[i]))
            record_sample(microphone, i, sample, microphone->clocks, time);
    }
    microphone->clocks++;
    bool is_due = microphone->clocks % CLOCKS_BETWEEN_FLUSHES == 0;
    if ((microphone->has_changed || is_due) && microphone->clocks >= AUDIO_FILLING_CLOCKS)
        inspect_if_unknown(microphone);
    microphone->has_changed = false;
    if (is_due)
        audio_reach(microphone->audio, microphone->clocks);
}

static void on_end(void *context)
{
    struct microphone *microphone = context;
    struct text causes = {0};
    inspect_if_unknown(microphone);
    unknowns_name(microphone->unknowns, 0, &causes);
    audio_end(microphone->audio, microphone->clocks, text_string(&causes));
    text_free(&causes);
}

void microphone_start(struct call_site *site, handle_t scope, handle_t clock, double hz,
                      const struct slice *channels, int count, const char *path,
                      const struct options *options)
{
    bool is_signed = option_given(options, OPT_SIGNED)
                         ? option_is(options, OPT_SIGNED, "yes")
                         : channels->width > 1 && host_describe(channels->signal).is_signed;
    struct audio *audio = audio_new(site, path, hz, count, is_signed, options);
    if (!audio)
        return;
    struct microphone *microphone = RUN_NEW(site->run, struct microphone);
    *microphone = (struct microphone){
        {.on_change = on_clock, .is_on_clock = true, .reader = &microphone->reader},
        .reader = {reader_always_lags, room, take, microphone, .wire_count = count},
        .count = count,
        .is_signed = is_signed,
        .has_changed = true,
        .audio = audio,
        .unknowns = unknowns_new(site->run, scope)};
    host_watch(&microphone->clock, clock);
    for (int i = 0; i < count; i++) {
        microphone->channels[i] = channels[i];
        microphone->probes[i] = (struct probe){.on_change = on_sample,
                                               .owner = microphone,
                                               .passive_bits = UINT64_MAX,
                                               .read_bits = UINT64_MAX};
        microphone->reader.wires[i] = &microphone->probes[i];
        host_watch(&microphone->probes[i], channels[i].signal);
    }
    run_on(site->run, EVENT_END, on_end, microphone);
}
