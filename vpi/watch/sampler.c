#include "watch/sampler.h"

#include <string.h>

#include "base/number.h"
#include "watch/causes/unknowns.h"
#include "watch/watchdog.h"

enum { BATCH_SAMPLES = 256, MOST_SKIPPED_CLOCKS = 64 };

struct sampler {
    struct clock clock; /* first, so that its probe can be cast to the sampler */
    struct reader reader;
    struct wiring wiring;
    struct probe probes[MAX_TAPS]; /* neighbouring taps of one signal share the first one's */
    struct video_source *video;
    uint32_t color_bits;
    struct unknowns *unknowns;

    /* The wires as they stand, and as they stood before the time step `changed_at`. */
    struct logic now[2], before[2];
    uint64_t changed_at;
    bool has_changed;       /* a wire has changed since `sample` was made */
    bool enable_is_pending; /* the data enable rose with the last edge: the clock may gate it */
    bool reset_is_pending;  /* the reset has been active since the last sample, however briefly */
    bool is_reset_spent;    /* the wiring resets only once, and that reset has ended */

    struct sample sample;
    struct logic x, y;
    bool is_disabled; /* the pixel enable is 0 */
    int skipped_clocks;

    struct sample samples[BATCH_SAMPLES + READER_SPARE_EDGES];
    struct batch batch;
    uint64_t next_time;
    int urgent_batches; /* how many of the coming batches may end a frame */
    bool is_awaited, takes_blocks;
};

static void update_wires(struct sampler *sampler, const struct probe *probe, struct logic value,
                         uint64_t time)
{
    static const uint64_t reset = UINT64_C(1) << WIRE_RESET;
    const struct tap *tap = &sampler->wiring.taps[probe->id];
    uint64_t old_bits = sampler->now[0].bits;
    do {
        struct logic *word = &sampler->now[tap->to / LOGIC_MAX_BITS];
        uint64_t mask = low_bits(tap->width), unknown = value.unknown >> tap->from & mask;
        uint64_t bits =
            (tap->is_inverted ? ~value.bits : value.bits) >> tap->from & mask & ~unknown;
        int shift = tap->to % LOGIC_MAX_BITS;
        word->bits = (word->bits & ~(mask << shift)) | bits << shift;
        word->unknown = (word->unknown & ~(mask << shift)) | unknown << shift;
    } while (++tap < sampler->wiring.taps + sampler->wiring.tap_count &&
             tap->signal == tap[-1].signal);
    if (sampler->wiring.resets_once && (old_bits & ~sampler->now[0].bits & reset) && time > 0)
        sampler->is_reset_spent = true;
    if (sampler->is_reset_spent)
        sampler->now[0].bits &= ~reset;
    sampler->reset_is_pending |= sampler->now[0].bits >> WIRE_RESET & 1;
    sampler->has_changed = true;
}

static void on_wire(struct probe *probe, struct logic value, uint64_t time)
{
    struct sampler *sampler = probe->owner;
    if (time != sampler->changed_at) {
        bool line_rose = (sampler->now[0].bits & ~sampler->before[0].bits) >> WIRE_LINE & 1;
        if (line_rose && sampler->changed_at == sampler->clock.edge_time &&
            sampler->wiring.kind == VIDEO_DE)
            sampler->enable_is_pending = true;
        sampler->before[0] = sampler->now[0];
        sampler->before[1] = sampler->now[1];
        sampler->changed_at = time;
    }
    update_wires(sampler, probe, value, time);
}

static uint32_t pins_from(const struct sampler *sampler, struct logic word)
{
    return pins_of(logic_level(word, WIRE_LINE), logic_level(word, WIRE_VSYNC)) |
           (uint32_t)(word.bits >> WIRE_BLANKING & 3) << PINS_BLANKING_SHIFT |
           (word.bits >> WIRE_RESET & 1 || sampler->reset_is_pending ? PINS_IN_RESET : 0) |
           (word.unknown & sampler->color_bits ? PINS_COLOR_UNKNOWN : 0);
}

static void feed_batch(struct sampler *sampler)
{
    struct batch batch = sampler->batch;
    sampler->batch.count = 0;
    if (sampler->urgent_batches > 0)
        sampler->urgent_batches--;
    if (batch.count && sampler->wiring.kind != VIDEO_PIXELS)
        video_source_feed(sampler->video, &batch);
}

static bool shows_unknown(uint32_t pins)
{
    return !(pins & PINS_IN_RESET) &&
           (pins & PINS_COLOR_UNKNOWN || pins_level(pins, PINS_LINE_SHIFT) == LEVEL_UNKNOWN ||
            pins_level(pins, PINS_VSYNC_SHIFT) == LEVEL_UNKNOWN);
}

/* Returns whether vsync has changed. That may end a frame, which the testbench must hear of at
 * once. */
static bool make_sample(struct sampler *sampler, uint64_t time)
{
    bool is_too_new = sampler->changed_at == time;
    const struct logic *words = is_too_new ? sampler->before : sampler->now;
    struct logic pins = {words[0].bits | (uint64_t)sampler->enable_is_pending << WIRE_LINE,
                         words[0].unknown};
    uint32_t old_pins = sampler->sample.pins;
    sampler->sample = (struct sample){(uint32_t)words[0].bits, pins_from(sampler, pins)};
    sampler->is_disabled = logic_level(words[0], WIRE_PIXEL_ENABLE) == LEVEL_LOW;
    sampler->x = (struct logic){(uint32_t)words[1].bits, (uint32_t)words[1].unknown};
    sampler->y = (struct logic){words[1].bits >> 32, words[1].unknown >> 32};
    sampler->has_changed = is_too_new || sampler->reset_is_pending || sampler->enable_is_pending;
    sampler->enable_is_pending = false;
    if (!sampler->is_disabled)
        sampler->reset_is_pending = false;
    if ((old_pins ^ sampler->sample.pins) & (PINS_IN_RESET | 3U << PINS_VSYNC_SHIFT))
        sampler->urgent_batches = 2;
    if (old_pins != sampler->sample.pins && shows_unknown(sampler->sample.pins) &&
        (!shows_unknown(old_pins) || sampler->sample.pins & ~old_pins & PINS_COLOR_UNKNOWN))
        unknowns_inspect(sampler->unknowns, time);
    return pins_level(old_pins ^ sampler->sample.pins, PINS_VSYNC_SHIFT) != 0;
}

/* The samples of a batch are evenly spaced. Its second one sets the pace. */
static void change_pace(struct sampler *sampler, uint64_t time)
{
    if (sampler->batch.count == 1)
        sampler->batch.period = time - sampler->batch.time;
    else
        feed_batch(sampler);
}

static void on_clock(struct probe *probe, struct logic value, uint64_t time)
{
    struct sampler *sampler = (struct sampler *)probe;
    /* Only a clean edge samples: a clock taking its first value is not one. */
    if (value.bits == sampler->reader.is_on_falling_edge || value.unknown || probe->value.unknown)
        return;
    clock_count_edge(&sampler->clock, time);
    bool is_urgent = sampler->has_changed && make_sample(sampler, time);
    if (is_urgent)
        screen_mark_vsync(sampler->video->source.screen);
    /* A stuck pixel enable lets a sample through now and then, so the capture can report it. */
    if (sampler->is_disabled && ++sampler->skipped_clocks < MOST_SKIPPED_CLOCKS)
        return;
    sampler->skipped_clocks = 0;

    struct batch *batch = &sampler->batch;
    if (sampler->wiring.kind == VIDEO_PIXELS)
        pixel_capture_feed(sampler->video->capture, sampler->sample, sampler->x, sampler->y, time);
    else if (time != sampler->next_time)
        change_pace(sampler, time);
    if (batch->count == 0)
        batch->time = time;
    sampler->samples[batch->count++] = sampler->sample;
    sampler->next_time = time + batch->period;
    if (is_urgent || batch->count == BATCH_SAMPLES) {
        feed_batch(sampler);
        screen_pulse(sampler->video->source.screen);
    }
}

/* The bits of a tap's signal that go to these places. */
static uint64_t bits_for(const struct sampler *sampler, int first_tap, uint64_t places)
{
    const struct tap *taps = sampler->wiring.taps;
    uint64_t bits = 0;
    for (int i = first_tap;
         i < sampler->wiring.tap_count && taps[i].signal == taps[first_tap].signal; i++)
        if (taps[i].to < WIRE_X && places >> taps[i].to & 1)
            bits |= low_bits(taps[i].width) << taps[i].from;
    return bits;
}

static void set_passive_bits(struct sampler *sampler)
{
    uint64_t urgent =
        sampler->is_awaited ? UINT64_C(1) << WIRE_VSYNC | UINT64_C(1) << WIRE_RESET : 0;
    for (int i = 0; i < sampler->wiring.tap_count; i++) {
        sampler->probes[i].passive_bits = ~bits_for(sampler, i, urgent);
        sampler->probes[i].read_bits =
            sampler->takes_blocks ? ~bits_for(sampler, i, ~low_bits(WIRE_LINE)) : 0;
    }
}

/* A frame that is awaited must be delivered at once. Most end just after an edge of vsync or of the
 * reset. */
static bool may_lag(struct reader *reader)
{
    struct sampler *sampler = reader->owner;
    const struct screen *screen = sampler->video->source.screen;
    if (!screen->run->awaits_frames)
        return true;
    if (!sampler->is_awaited) {
        sampler->is_awaited = true;
        set_passive_bits(sampler);
        host_review_probes();
    }
    uint32_t changed_pins = pins_from(sampler, sampler->now[0]) ^ sampler->sample.pins;
    return !(changed_pins & (PINS_IN_RESET | 3U << PINS_VSYNC_SHIFT)) && !sampler->urgent_batches &&
           !screen->queue_count && screen->frames && sampler->wiring.kind != VIDEO_PIXELS &&
           !sampler->video->capture->settings.lacks_vsync;
}

static int room(struct reader *reader, uint64_t time, uint64_t period)
{
    const struct sampler *sampler = reader->owner;
    bool is_steady = time == sampler->next_time && period == sampler->batch.period &&
                     !sampler->enable_is_pending &&
                     pins_from(sampler, sampler->now[0]) == sampler->sample.pins &&
                     !sampler->reset_is_pending && !sampler->is_disabled &&
                     logic_level(sampler->now[0], WIRE_PIXEL_ENABLE) == LEVEL_HIGH &&
                     sampler->takes_blocks;
    return is_steady ? BATCH_SAMPLES - 1 - sampler->batch.count : 0;
}

/* Loops of a fixed length become vector instructions. */
static void add_bits(uint32_t *restrict colors, const uint8_t *restrict bytes, int count, int from,
                     int width, int to)
{
    uint8_t mask = (uint8_t)(low_bits(width) << from);
    for (int done = 0; done < count;
         done += READER_SPARE_EDGES, colors += READER_SPARE_EDGES, bytes += READER_SPARE_EDGES)
        for (int i = 0; i < READER_SPARE_EDGES; i++)
            colors[i] |= (uint32_t)(bytes[i] & mask) >> from << to;
}

static void take(struct reader *reader, const struct edges *edges)
{
    struct sampler *sampler = reader->owner;
    const struct tap *taps = sampler->wiring.taps;
    uint32_t colors[BATCH_SAMPLES + READER_SPARE_EDGES], pins = sampler->sample.pins;
    memset(colors, 0, (size_t)(edges->count + READER_SPARE_EDGES) * sizeof *colors);
    for (int i = 0, wire = -1; i < sampler->wiring.tap_count; i++) {
        if (i == 0 || taps[i].signal != taps[i - 1].signal)
            wire++;
        for (int done = 0, width; taps[i].to < WIRE_LINE && done < taps[i].width; done += width) {
            int from = taps[i].from + done;
            width = (int)min64(8 - from % 8, taps[i].width - done);
            add_bits(colors, edges->bytes[wire][from / 8], edges->count, from % 8, width,
                     taps[i].to + done);
        }
    }
    struct batch *batch = &sampler->batch;
    struct sample *restrict samples = sampler->samples + batch->count;
    for (int done = 0; done < edges->count; done += READER_SPARE_EDGES)
        for (int i = 0; i < READER_SPARE_EDGES; i++)
            (samples + done)[i] = (struct sample){(colors + done)[i], pins};
    if (batch->count == 0)
        batch->time = edges->time;
    batch->count += edges->count;
    sampler->has_changed = true;
    sampler->next_time += (uint64_t)edges->count * edges->period;
    sampler->clock.edges += (uint64_t)edges->count;
    sampler->clock.edge_time = sampler->next_time - edges->period;
}

static void name_x_source(void *feeder, uint64_t time, struct text *text)
{
    const struct sampler *sampler = feeder;
    if (time < host_now() || shows_unknown(sampler->sample.pins))
        unknowns_blame(sampler->unknowns, time, text);
}

static void flush(void *feeder, uint32_t *pins, uint64_t *now)
{
    static const uint64_t vsync = UINT64_C(1) << WIRE_VSYNC;
    struct sampler *sampler = feeder;
    feed_batch(sampler);
    *pins = pins_from(sampler, sampler->now[0]);
    *now = clock_now(&sampler->clock);
    /* The capture now knows of vsync's edge. A clock later in this time step must not undo it. */
    struct logic *before = &sampler->before[0];
    before->bits = (before->bits & ~vsync) | (sampler->now[0].bits & vsync);
    before->unknown = (before->unknown & ~vsync) | (sampler->now[0].unknown & vsync);
}

static void attach_probes(struct sampler *sampler)
{
    const struct wiring *wiring = &sampler->wiring;
    struct text names = {0};
    host_watch(&sampler->clock.probe, wiring->clock);
    add_wave_name(&names, wiring->clock);
    for (int i = 0; i < wiring->tap_count; i++) {
        if (i > 0 && wiring->taps[i].signal == wiring->taps[i - 1].signal)
            continue;
        struct probe *probe = &sampler->probes[i];
        *probe = (struct probe){.on_change = on_wire, .owner = sampler, .id = i};
        host_watch(probe, wiring->taps[i].signal);
        sampler->reader.wires[sampler->reader.wire_count++] = probe;
        update_wires(sampler, probe, probe->value, 0);
        add_wave_name(&names, wiring->taps[i].signal);
    }
    set_passive_bits(sampler);
    sampler->video->source.signals = run_keep(sampler->video->source.screen->run, names.data);
}

/* A block has only the lowest bytes of each signal. */
static bool can_take_blocks(const struct wiring *wiring)
{
    for (const struct tap *tap = wiring->taps; tap < wiring->taps + wiring->tap_count; tap++)
        if (tap->to < WIRE_LINE && tap->from + tap->width > 8 * READER_MAX_BYTES)
            return false;
    return wiring->kind != VIDEO_PIXELS;
}

struct video_source *sampler_start(struct call_site *site, const struct wiring *wiring,
                                   const struct options *options)
{
    struct capture_settings settings = {
        .format = wiring->format,
        .vsync_is_optional = wiring->kind == VIDEO_DE && !site->run->has_checks,
        .lacks_vsync = wiring->kind == VIDEO_DE && !wiring_signal(wiring, WIRE_VSYNC),
    };
    for (int wire = WIRE_BLANKING; wire <= WIRE_BLANKING + 1; wire++)
        if (wiring_signal(wiring, wire))
            settings.blanking_pins++;
    struct video_source *video = video_source_new(site, wiring->kind, settings, options);
    if (!video) {
        run_abort(site->run);
        return NULL;
    }
    struct sampler *sampler = RUN_NEW(site->run, struct sampler);
    *sampler = (struct sampler){
        .clock.probe = {.on_change = on_clock, .is_on_clock = true, .reader = &sampler->reader},
        .reader = {may_lag, room, take, sampler,
                   .is_on_falling_edge = option_is(options, OPT_EDGE, "falling")},
        .unknowns = unknowns_new(site->run, wiring->scope),
        .wiring = *wiring,
        .video = video,
        .takes_blocks = can_take_blocks(wiring),
        .color_bits = color_used_bits(&wiring->format),
        .now[0].bits = UINT64_C(1) << WIRE_PIXEL_ENABLE,
        .changed_at = UINT64_MAX,
        .batch.samples = sampler->samples};
    video->flush = flush;
    video->name_x_source = name_x_source;
    video->feeder = sampler;
    video->source.scope = wiring->scope;
    video->source.wiring = &sampler->wiring;
    attach_probes(sampler);
    watchdog_start(&sampler->clock, video->source.screen);
    return video;
}
