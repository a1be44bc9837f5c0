#include "icarus/sampler.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "icarus/watchdog.h"
#include "picture/color.h"
#include "run/run.h"
#include "run/timing_check.h"

struct shadow {
    struct probe probe;
    struct logic before; /* the value before the time step `changed_at` */
    uint64_t changed_at;
};

struct sampler {
    struct clock clock;
    struct wiring wiring;
    struct shadow shadows[WIRE_COUNT];
    unsigned stale; /* a bit for each wire that may differ from `sampled` */
    struct logic sampled[WIRE_COUNT];
    struct sample sample;
    struct color_format format;
    struct capture *capture;
    bool on_falling_edge;
    bool is_ahead; /* the next edge has had its sample already */
};

static void on_wire(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    struct shadow *shadow = (struct shadow *)probe;
    if (time != shadow->changed_at) {
        shadow->before = probe->value;
        shadow->changed_at = time;
    }
    ((struct sampler *)probe->owner)->stale |= 1U << probe->id;
}

/* The Tiny VGA Pmod's byte is {hsync, B0, G0, R0, vsync, B1, G1, R1}. */
static uint32_t tiny_vga_color(uint32_t byte)
{
    return (byte & 1) << 5 | (byte & 16) | (byte & 2) << 2 | (byte & 32) >> 3 | (byte & 4) >> 1 |
           (byte & 64) >> 6;
}

static void update_color(struct sampler *sampler)
{
    const struct logic *wires = sampler->sampled;
    struct logic color = wires[WIRE_COLOR];
    if (sampler->wiring.kind == WIRING_TINY_VGA) {
        sampler->sample.hsync = logic_level(color, 7);
        sampler->sample.vsync = logic_level(color, 3);
        color = (struct logic){tiny_vga_color(color.bits), color.unknown & 0x77 ? 1 : 0};
    } else if (sampler->wiring.wires[WIRE_R]) {
        const int *shift = sampler->format.shift;
        color.bits =
            wires[WIRE_R].bits << shift[0] | wires[WIRE_G].bits << shift[1] | wires[WIRE_B].bits;
        color.unknown =
            (wires[WIRE_R].unknown | wires[WIRE_G].unknown | wires[WIRE_B].unknown) != 0;
    }
    sampler->sample.color = color_decode(&sampler->format, color);
}

static void update_sample(struct sampler *sampler, uint64_t time)
{
    unsigned stale = sampler->stale;
    sampler->stale = 0;
    for (unsigned rest = stale; rest; rest &= rest - 1) {
        int wire = __builtin_ctz(rest);
        const struct shadow *shadow = &sampler->shadows[wire];
        bool is_too_new = shadow->changed_at == time;
        sampler->sampled[wire] = is_too_new ? shadow->before : shadow->probe.value;
        sampler->stale |= (unsigned)is_too_new << wire;
    }
    struct sample *sample = &sampler->sample;
    const struct logic *wires = sampler->sampled;
    if (stale & ((1U << WIRE_R) - 1)) {
        if (sampler->wiring.kind != WIRING_DE_WITH_Y)
            sample->vsync = logic_level(wires[WIRE_VSYNC], 0);
        else if (wires[WIRE_Y].bits < sample->y.bits)
            sample->vsync = sample->vsync == LEVEL_LOW ? LEVEL_HIGH : LEVEL_LOW;
        sample->hsync = logic_level(wires[WIRE_HSYNC], 0);
        sample->enable = logic_level(wires[WIRE_ENABLE], 0);
        sample->x = wires[WIRE_X];
        sample->y = wires[WIRE_Y];
    }
    if (stale >> WIRE_R)
        update_color(sampler);
}

static void on_clock(struct probe *probe, struct logic value, uint64_t time)
{
    struct sampler *sampler = (struct sampler *)probe;
    /* Only a clean edge samples: a clock taking its first value is not one. */
    if (value.bits == sampler->on_falling_edge || value.unknown || probe->value.unknown)
        return;
    if (sampler->stale)
        update_sample(sampler, time);
    clock_count_edge(&sampler->clock, time);
    if (!sampler->is_ahead)
        sampler->capture->kind->clock(sampler->capture, &sampler->sample, time);
    sampler->is_ahead = false;
}

/* A testbench that waits for the first vsync asks for its picture before a clock has seen that. */
static void catch_up(struct screen *screen)
{
    struct sampler *sampler = screen->source;
    if (screen->frames > 0 || sampler->is_ahead)
        return;
    struct sampler next = *sampler;
    update_sample(&next, sim_now() + 1);
    sampler->is_ahead = next.sample.vsync != sampler->sample.vsync;
    if (sampler->is_ahead)
        sampler->capture->kind->clock(sampler->capture, &next.sample, sim_now());
}

/* A plain 0 for a channel has 32 bits. */
static int channel_width(vpiHandle channel)
{
    return (int)min64(vpi_get(vpiSize, channel), COLOR_MAX_CHANNEL_BITS);
}

static bool choose_format(struct color_format *format, const struct wiring *wiring,
                          const struct options *options, struct error *error)
{
    const vpiHandle *wires = wiring->wires;
    const char *name = option_text(options, OPT_FORMAT);
    if (wiring->kind != WIRING_TINY_VGA && !wires[WIRE_R])
        return color_format_choose(format, vpi_get(vpiSize, wires[WIRE_COLOR]), name,
                                   option_palette(options), error);
    if (name || option_palette(options))
        return FAIL(error, "format= and palette= are for colour that comes as one signal");
    if (wires[WIRE_R])
        color_format_channels(format, channel_width(wires[WIRE_R]), channel_width(wires[WIRE_G]),
                              channel_width(wires[WIRE_B]));
    else
        color_format_channels(format, 2, 2, 2);
    return true;
}

static enum polarity polarity_of(const struct options *options, int sync)
{
    if (!option_given(options, OPT_POLARITY))
        return POLARITY_GUESS;
    return option_part(options, OPT_POLARITY, sync) ? POLARITY_HIGH : POLARITY_LOW;
}

static struct capture *make_capture(const struct wiring *wiring, const struct options *options,
                                    struct error *error)
{
    struct capture_settings settings = {
        .width = option_part(options, OPT_SIZE, 0),
        .height = option_part(options, OPT_SIZE, 1),
        .clocks_per_pixel = option_part(options, OPT_CLOCKS, 0),
        .has_origin = option_given(options, OPT_ORIGIN),
        .origin_x = option_part(options, OPT_ORIGIN, 0),
        .origin_y = option_part(options, OPT_ORIGIN, 1),
        .hsync = polarity_of(options, 0),
        .vsync = polarity_of(options, 1),
        .has_delay = option_given(options, OPT_DELAY),
        .delay = option_part(options, OPT_DELAY, 0),
        .whole_raster = option_is(options, OPT_VIEW, "raster"),
        .patience = option_number(options, OPT_TIMEOUT, SCREEN_TIMEOUT_CLOCKS),
    };
    if (!timing_mode_from_options(&settings.mode, options, error) ||
        (settings.width && !frame_size_allowed(settings.width, settings.height, error)))
        return NULL;
    if (wiring->kind == WIRING_VGA || wiring->kind == WIRING_TINY_VGA)
        return vga_capture_new(&settings);
    if (wiring->kind != WIRING_PIXELS)
        return de_capture_new(&settings);
    if (settings.width)
        return pixel_capture_new(&settings);
    error_format(error,
                 "the picture's size is needed, as a last argument such as \"size=256x240\"");
    return NULL;
}

static const char *attach_probes(struct sampler *sampler)
{
    struct text names = {0};
    sampler->clock.probe.on_change = on_clock;
    probe_attach(&sampler->clock.probe, sampler->wiring.clock);
    sim_add_wave_name(&names, sampler->wiring.clock);
    for (int wire = 0; wire < WIRE_COUNT; wire++) {
        if (!sampler->wiring.wires[wire])
            continue;
        struct shadow *shadow = &sampler->shadows[wire];
        *shadow = (struct shadow){.probe = {.on_change = on_wire, .owner = sampler, .id = wire},
                                  .changed_at = UINT64_MAX};
        probe_attach(&shadow->probe, sampler->wiring.wires[wire]);
        sampler->stale |= 1U << wire;
        sim_add_wave_name(&names, sampler->wiring.wires[wire]);
    }
    return names.data;
}

void sampler_start(struct site *site, const struct wiring *wiring, const struct options *options)
{
    struct error error;
    struct color_format format;
    struct capture *capture = choose_format(&format, wiring, options, &error)
                                  ? make_capture(wiring, options, &error)
                                  : NULL;
    struct screen *screen = capture ? screen_new(site, option_text(options, OPT_NAME)) : NULL;
    if (!screen) {
        if (capture)
            capture->kind->free(capture);
        else
            site_error(site, "%s", error.message);
        run_abort();
        return;
    }
    struct sampler *sampler = NEW(struct sampler);
    *sampler = (struct sampler){.clock.screen = screen,
                                .wiring = *wiring,
                                .format = format,
                                .capture = capture,
                                .on_falling_edge = option_is(options, OPT_EDGE, "falling")};
    screen->has_sync = wiring->kind != WIRING_PIXELS;
    screen->is_tiny_vga = wiring->kind == WIRING_TINY_VGA;
    screen->allows_unknown = option_is(options, OPT_UNKNOWN, "allow");
    screen->source = sampler;
    screen->catch_up = catch_up;
    screen->signals = attach_probes(sampler);
    screen_use_capture(screen, capture);
    watchdog_add(&sampler->clock);
}
