/* Checks, and the functions for checks written in Verilog. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "designs/design.h"
#include "icarus/tally_watcher.h"
#include "icarus/task.h"
#include "run/design_check.h"
#include "run/golden.h"
#include "run/region_check.h"
#include "run/timing_check.h"

static void check_bricks(struct call *call)
{
    const struct options *options = call->options;
    bool has_tally_option = option_given(options, OPT_POINTS) || option_given(options, OPT_BRICKS);
    if (call->screen ? has_tally_option : option_given(options, OPT_STEP)) {
        site_error(call->site,
                   "step= goes with (uut), and points= and bricks= with (bricks, score)");
    } else if (call->screen) {
        struct design *design = call->screen->design;
        design->step_clocks = (int)option_number(options, OPT_STEP, design->step_clocks);
        design_check_start(call->site, call->screen);
    } else {
        tally_watcher_start(call);
    }
}

static void check_background(struct call *call)
{
    design_check_start(call->site, call->screen);
}

static void check_timing(struct call *call)
{
    timing_check_start(call->site, call->screen, call->options);
}

static const struct frame *picture_of(const struct call *call)
{
    return screen_picture_for(call->screen, call->site, call->options);
}

static void check_frame(struct call *call)
{
    const struct frame *frame = picture_of(call);
    if (frame)
        golden_check(call->site, call->screen, frame, call->texts[0], call->options);
}

/* From "x, y" or "x, y, w, h". */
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
                     (pixel_t)call->numbers[call->count - 1], call->options);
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
    if (frame && frame_count_undefined(frame) == 0)
        call->result = (struct logic){frame_crc(frame), 0};
}

/* `label` may be NULL. `details` is NULL for a pass. */
static void give_verdict(struct call *call, const char *label, const char *details)
{
    struct check *check = site_check(call->site, label ? label : "");
    if (!details) {
        check_pass(check);
        return;
    }
    if (!check->result.signals)
        check->result.signals = call_signals(call);
    char *text = string_format("%s%s%s", label ? label : "",
                               label && *label && *details ? ": " : "", details);
    check_fail(call->site, check,
               &(struct failure){.kind = "value", .text = *text ? text : "the condition is false"});
    free(text);
}

static void check_condition(struct call *call)
{
    double value = argument_real(&call->arguments[0]);
    give_verdict(call, call->texts[1],
                 isnan(value) ? "the condition is X or Z"
                 : value == 0 ? ""
                              : NULL);
}

static bool is_known(const char *digits)
{
    return strspn(digits, "01") == strlen(digits);
}

/* As in Verilog, the narrower is extended, with its sign only if both are signed. */
static bool digits_are_equal(const char *a, const char *b, bool are_signed)
{
    const char *wide = strlen(a) >= strlen(b) ? a : b, *narrow = wide == a ? b : a;
    size_t extra = strlen(wide) - strlen(narrow);
    return is_known(a) && strspn(wide, are_signed && *narrow == '1' ? "1" : "0") >= extra &&
           strcmp(wide + extra, narrow) == 0;
}

static void add_hex(struct text *text, const char *digits)
{
    enum { LONGEST = 256 };
    size_t count = strlen(digits);
    text_add(text, "%zu'h", count);
    for (size_t at = 0, group = (count - 1) % 4 + 1; at < count; at += group, group = 4) {
        int value = 0;
        for (size_t bit = 0; bit < group; bit++)
            value = value << 1 | (digits[at + bit] == '1');
        if (at / 4 == LONGEST) {
            text_add(text, "...");
            return;
        }
        if (strspn(digits + at, "01") < group)
            text_add(text, "%c", strspn(digits + at, "z") >= group ? 'z' : 'x');
        else
            text_add(text, "%x", value);
    }
}

static void add_value(struct text *text, const struct argument *argument, bool as_text)
{
    char *string = as_text ? argument_text(argument) : NULL;
    char *digits = argument->kind == ARGUMENT_REAL ? NULL : argument_digits(argument);
    double real = string ? 0 : argument_real(argument);
    if (string) {
        text_add(text, "\"%s\"", string);
    } else if (!digits || (fabs(real) < 10 && argument->width != 0)) {
        text_add(text, "%.17g", real);
    } else if (fabs(real) < 0x1p53) {
        text_add(text, "%.0f (", real);
        add_hex(text, digits);
        text_add(text, ")");
    } else {
        add_hex(text, digits);
    }
    free(string);
    free(digits);
}

static void check_equal(struct call *call)
{
    const struct argument *actual = &call->arguments[0], *expected = &call->arguments[1];
    bool are_equal;
    if (actual->kind == ARGUMENT_REAL || expected->kind == ARGUMENT_REAL) {
        are_equal = argument_real(actual) == argument_real(expected);
    } else {
        char *a = argument_digits(actual), *b = argument_digits(expected);
        are_equal = digits_are_equal(a, b, actual->is_signed && expected->is_signed);
        free(a);
        free(b);
    }
    struct text details = {0};
    if (!are_equal) {
        bool as_text = actual->kind == ARGUMENT_STRING || expected->kind == ARGUMENT_STRING;
        text_add(&details, "expected ");
        add_value(&details, expected, as_text);
        text_add(&details, ", got ");
        add_value(&details, actual, as_text);
        if (isnan(argument_real(expected)))
            text_add(&details, "; X and Z equal nothing, not even themselves");
    }
    give_verdict(call, call->texts[2], details.data);
    text_free(&details);
}

const struct task check_tasks[] = {
    {
        .name = "$check_bricks",
        .forms = {"uut", "bricks, score"},
        .options = "step points bricks",
        .help = "Checks the rules of Breakout, or those that bricks and score tell, from now on.",
        .run = check_bricks,
        .design = &breakout_kind,
        .watches = true,
    },
    {
        .name = "$check_background",
        .forms = {"uut"},
        .help = "Checks the NES background's scan and every pixel against a model, from now on.",
        .run = check_background,
        .design = &nes_kind,
    },
    {
        .name = "$check_frame",
        .forms = {"\"golden.png\""},
        .options = RUN_GOLDEN_OPTIONS " palette",
        .help = "Compares the latest whole frame with a PNG. %d in the name is its number.",
        .run = check_frame,
        .screen = SCREEN_NOW,
    },
    {
        .name = "$check_pixel",
        .forms = {"x, y, c"},
        .options = "tolerance palette",
        .help = "Checks one pixel of the latest whole frame.",
        .run = check_region,
        .screen = SCREEN_NOW,
    },
    {
        .name = "$check_region",
        .forms = {"x, y, w, h, c"},
        .options = "tolerance palette",
        .help = "Checks that a rectangle of the latest whole frame is all one colour.",
        .run = check_region,
        .screen = SCREEN_NOW,
    },
    {
        .name = "$check_timing",
        .forms = {""},
        .options = "mode horizontal vertical polarity",
        .help = "Fails on every departure of the signals from the video mode, from now on.",
        .run = check_timing,
        .screen = SCREEN_FOLLOWED,
    },
    {
        .name = "$check",
        .forms = {"condition, \"message\"", "condition"},
        .help = "Fails if the condition is 0 or has an X.",
        .run = check_condition,
    },
    {
        .name = "$check_equal",
        .forms = {"actual, expected, \"what\"", "actual, expected"},
        .help = "Fails if the two differ, or either has an X.",
        .run = check_equal,
    },
    {
        .name = "$pixel",
        .forms = {"x, y"},
        .options = "palette",
        .help = "Returns the colour of a pixel of the latest whole frame, or X.",
        .run = pixel,
        .screen = SCREEN_NOW,
        .is_function = true,
    },
    {
        .name = "$count_pixels",
        .forms = {"c"},
        .options = "palette",
        .help = "Returns how many pixels of the latest whole frame have the colour.",
        .run = count_pixels,
        .screen = SCREEN_NOW,
        .is_function = true,
    },
    {
        .name = "$frame_crc",
        .forms = {""},
        .options = "palette",
        .help = "Returns the CRC-32 of the latest whole frame's RGB bytes, or X if a pixel is.",
        .run = crc,
        .screen = SCREEN_NOW,
        .is_function = true,
    },
    {0},
};
