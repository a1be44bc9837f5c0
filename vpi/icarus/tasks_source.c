/* The $capture_ tasks. */
#include "icarus/sampler.h"
#include "icarus/task.h"

static void capture(const struct call *call, struct wiring wiring)
{
    static const char *const names[] = {
        [WIRE_HSYNC] = "hsync", [WIRE_VSYNC] = "vsync", [WIRE_ENABLE] = "de valid",
        [WIRE_X] = "x",         [WIRE_Y] = "y",         [WIRE_R] = "r",
        [WIRE_G] = "g",         [WIRE_B] = "b",         [WIRE_COLOR] = "rgb color uo_out",
    };
    wiring.clock = call->arguments[0].handle;
    for (int i = 1; i < call->count; i++)
        for (int wire = 0; wire < WIRE_COUNT; wire++)
            if (words_include(names[wire], call->parameters[i].name))
                wiring.wires[wire] = call->arguments[i].handle;
    sampler_start(call->site, &wiring, call->options);
}

static void capture_vga(struct call *call)
{
    capture(call, (struct wiring){.kind = call->count == 2 ? WIRING_TINY_VGA : WIRING_VGA});
}

static void capture_de(struct call *call)
{
    capture(call, (struct wiring){.kind = WIRING_DE});
}

static void capture_pixels(struct call *call)
{
    capture(call, (struct wiring){.kind = WIRING_PIXELS});
}

#define COMMON_OPTIONS "name size edge format palette unknown timeout"

const struct task source_tasks[] = {
    {
        .name = "$capture_vga",
        .forms = {"clk, hsync, vsync, r, g, b", "clk, hsync, vsync, rgb", "clk, uo_out"},
        .options = COMMON_OPTIONS " mode horizontal vertical origin clocks polarity view",
        .help = "A screen from VGA signals. Finds polarity, mode, clocks per pixel and origin.",
        .run = capture_vga,
        .screen = SCREEN_MADE,
        .watches = true,
    },
    {
        .name = "$capture_de",
        .forms = {"clk, de, vsync, r, g, b", "clk, de, vsync, rgb"},
        .options = COMMON_OPTIONS " mode horizontal vertical clocks delay",
        .help = "A screen from video with a data enable, as DVI, HDMI and LCD panels have.",
        .run = capture_de,
        .screen = SCREEN_MADE,
        .watches = true,
    },
    {
        .name = "$capture_pixels",
        .forms = {"clk, valid, x, y, color", "clk, valid, x, y, r, g, b"},
        .options = COMMON_OPTIONS " delay",
        .help = "A screen from pixels that come with coordinates, in any order. Needs size=.",
        .run = capture_pixels,
        .screen = SCREEN_MADE,
        .watches = true,
    },
    {0},
};
