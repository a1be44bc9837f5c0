/* Checks of pictures and of known designs, and the functions for checks written in Verilog. */
#include <stdlib.h>

#include "run/checks/golden.h"
#include "run/checks/region_check.h"
#include "run/checks/timing_check.h"
#include "tasks/task.h"
#include "watch/observer.h"
#include "watch/tally_checker.h"

static void check_design(struct call *call)
{
    screen_catch_up(call->screen);
    if (option_given(&call->options, OPT_BRICKS))
        site_error(call->site,
                   "bricks= goes with (bricks, score): a design's rows come from its width");
    else
        observer_check(call->site, call->known, &call->options);
}

static void check_bricks(struct call *call)
{
    struct options of_instance = options_choose(
        &call->options, OPTIONS(OPT_STEP, OPT_PADDLE, OPT_SPEED, OPT_HITS, OPT_POKES));
    if (call->known)
        check_design(call);
    else if (of_instance.count || option_text(&call->options, OPT_POINTS))
        site_error(call->site,
                   "(bricks, score) takes only bricks=, except= and a number for points=");
    else if (call->runs == 0)
        tally_checker_start(call->site, call->arguments[0].handle, call->arguments[1].handle,
                            &call->options);
    free(of_instance.values);
}

static void check_timing(struct call *call)
{
    timing_check_start(call->site, call->screen, &call->options);
}

static void check_frame(struct call *call)
{
    golden_check(call->site, call->screen, call->texts[0], &call->options);
}

static const struct frame *picture_of(const struct call *call)
{
    return screen_frame_to_check(call->screen, call->site, option_palette(&call->options));
}

/* The arguments start with "x, y", for one pixel, or with "x, y, w, h". */
static struct box region_of(const struct call *call)
{
    const int64_t *at = call->numbers;
    bool has_size = call->count > 3;
    return (struct box){(int)at[0], (int)at[1], has_size ? (int)at[2] : 1,
                        has_size ? (int)at[3] : 1};
}

static void check_region(struct call *call)
{
    const struct frame *frame = picture_of(call);
    if (frame)
        region_check(call->site, call->screen, frame, region_of(call),
                     (pixel_t)call->numbers[call->count - 1],
                     (int)option_number(&call->options, OPT_TOLERANCE, 0));
}

static void pixel(struct call *call)
{
    const struct frame *frame = picture_of(call);
    struct box place = region_of(call);
    if (frame && region_is_inside(call->site, frame, place) &&
        pixel_is_known(frame_row(frame, place.y)[place.x]))
        call->result = (struct logic){frame_row(frame, place.y)[place.x], 0};
}

static void count_pixels(struct call *call)
{
    const struct frame *frame = picture_of(call);
    if (frame)
        call->result =
            (struct logic){(uint32_t)frame_count(frame, (pixel_t)call->numbers[0], NULL), 0};
}

static void crc(struct call *call)
{
    const struct frame *frame = picture_of(call);
    if (frame && frame_is_defined(frame))
        call->result = (struct logic){frame_crc(frame), 0};
}

const struct task check_tasks[] = {
    {
        .name = "$check_bricks",
        .forms = {"uut", "bricks, score"},
        .options = OPTIONS(OPT_STEP, OPT_PADDLE, OPT_SPEED, OPT_POINTS, OPT_HITS, OPT_BRICKS,
                           OPT_EXCEPT, OPT_POKES),
        .help = "Checks the rules of Breakout, or those that bricks and score show, from now on.",
        .run = check_bricks,
        .design = &breakout_kind,
        .watches = true,
    },
    {
        .name = "$check_background",
        .forms = {"uut"},
        .options = OPTIONS(OPT_PLANES, OPT_MIRRORING, OPT_EXCEPT, OPT_POKES),
        .help = "Checks the NES background's scan and every pixel against a model, from now on.",
        .run = check_design,
        .design = &nes_kind,
    },
    {
        .name = "$check_frame",
        .forms = {"\"golden.png\""},
        .options = OPTIONS(GOLDEN_OPTIONS, OPT_PALETTE),
        .help = "Compares the latest whole frame with a PNG. %d in the name is its number.",
        .run = check_frame,
        .reads = READ_AS_GOLDEN,
        .screen = SCREEN_NOW,
    },
    {
        .name = "$check_pixel",
        .forms = {"x, y, c"},
        .options = OPTIONS(OPT_TOLERANCE, OPT_PALETTE),
        .help = "Checks one pixel of the latest whole frame.",
        .run = check_region,
        .screen = SCREEN_NOW,
    },
    {
        .name = "$check_region",
        .forms = {"x, y, w, h, c"},
        .options = OPTIONS(OPT_TOLERANCE, OPT_PALETTE),
        .help = "Checks that a rectangle of the latest whole frame is all one colour.",
        .run = check_region,
        .screen = SCREEN_NOW,
    },
    {
        .name = "$check_timing",
        .forms = {""},
        .options = OPTIONS(TIMING_OPTIONS, OPT_HZ),
        .help = "Fails on every departure of the signals from the video mode, from now on.",
        .run = check_timing,
        .screen = SCREEN_FOLLOWED,
    },
    {
        .name = "$pixel",
        .forms = {"x, y"},
        .options = OPTIONS(OPT_PALETTE),
        .help = "Returns the colour of a pixel of the latest whole frame, or X.",
        .run = pixel,
        .screen = SCREEN_NOW,
        .is_function = true,
    },
    {
        .name = "$count_pixels",
        .forms = {"c"},
        .options = OPTIONS(OPT_PALETTE),
        .help = "Returns how many pixels of the latest whole frame have the colour.",
        .run = count_pixels,
        .screen = SCREEN_NOW,
        .is_function = true,
    },
    {
        .name = "$frame_crc",
        .forms = {""},
        .options = OPTIONS(OPT_PALETTE),
        .help = "Returns the CRC-32 of the latest whole frame's RGB bytes, or X if a pixel is.",
        .run = crc,
        .screen = SCREEN_NOW,
        .is_function = true,
    },
    {0},
};
