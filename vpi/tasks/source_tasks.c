/* $capture_vga, $capture_de and $capture_pixels, which make a screen from video signals. */

#include "tasks/task.h"
#include "watch/sampler.h"

/* NULL if the form has no such parameter. */
static handle_t argument_named(const struct call *call, const char *names)
{
    for (int i = 0; i < call->count; i++)
        if (words_include(names, call->parameters[i].name))
            return call->arguments[i].handle;
    return NULL;
}

static bool wire_color(struct wiring *wiring, const struct call *call, struct error *error)
{
    handle_t r = argument_named(call, "r"), g = argument_named(call, "g"),
             b = argument_named(call, "b");
    if (r)
        return wiring_add_channels(
            wiring, (struct slices[]){{{slice_of(r)}, 1}, {{slice_of(g)}, 1}, {{slice_of(b)}, 1}},
            &call->options, error);
    handle_t color = call->arguments[call->count - 1].handle;
    return argument_named(call, "uo_out")
               ? wiring_add_tiny_vga(wiring, color, &call->options, error)
               : wiring_add_color(wiring, &(struct slices){{slice_of(color)}, 1}, NULL,
                                  &call->options, error);
}

static void capture(const struct call *call, enum video_kind kind)
{
    static const struct {
        const char *names;
        int to;
    } wires[] = {
        {"hsync de valid", WIRE_LINE}, {"vsync", WIRE_VSYNC}, {"x", WIRE_X}, {"y", WIRE_Y}};
    struct wiring wiring = {kind, call->arguments[0].handle, call->scope};
    for (int i = 0; i < COUNT_OF(wires); i++)
        if (argument_named(call, wires[i].names))
            wiring_add(&wiring, slice_of(argument_named(call, wires[i].names)), wires[i].to);
    struct error error;
    if (wire_color(&wiring, call, &error) &&
        wiring_find_reset(&wiring, call->scope, &call->options, &error))
        sampler_start(call->site, &wiring, &call->options);
    else
        site_abort(call->site, &error);
}

static void capture_vga(struct call *call)
{
    capture(call, VIDEO_VGA);
}

static void capture_de(struct call *call)
{
    capture(call, VIDEO_DE);
}

static void capture_pixels(struct call *call)
{
    capture(call, VIDEO_PIXELS);
}

#define COMMON_OPTIONS                                                                             \
    OPT_NAME, OPT_SIZE, OPT_EDGE, OPT_FORMAT, OPT_PALETTE, OPT_UNKNOWN, OPT_TIMEOUT, OPT_RESET,    \
        OPT_RESET_ACTIVE

const struct task source_tasks[] = {
    {
        .name = "$capture_vga",
        .forms = {"clk, hsync, vsync, r, g, b", "clk, hsync, vsync, rgb", "clk, uo_out"},
        .options = OPTIONS(COMMON_OPTIONS, OPT_MODE, OPT_HORIZONTAL, OPT_VERTICAL, OPT_ORIGIN,
                           OPT_CLOCKS, OPT_POLARITY, OPT_VIEW),
        .help = "A screen from VGA signals. Finds polarity, mode, clocks per pixel and origin.",
        .run = capture_vga,
        .screen = SCREEN_MADE,
        .watches = true,
    },
    {
        .name = "$capture_de",
        .forms = {"clk, de, vsync, r, g, b", "clk, de, vsync, rgb"},
        .options =
            OPTIONS(COMMON_OPTIONS, OPT_MODE, OPT_HORIZONTAL, OPT_VERTICAL, OPT_CLOCKS, OPT_DELAY),
        .help = "A screen from video with a data enable, as DVI, HDMI and LCD panels have.",
        .run = capture_de,
        .screen = SCREEN_MADE,
        .watches = true,
    },
    {
        .name = "$capture_pixels",
        .forms = {"clk, valid, x, y, color", "clk, valid, x, y, r, g, b"},
        .options = OPTIONS(COMMON_OPTIONS, OPT_DELAY),
        .help = "A screen from pixels that come with coordinates, in any order. Needs size=.",
        .run = capture_pixels,
        .screen = SCREEN_MADE,
        .watches = true,
    },
    {0},
};
