/* Compares what a monitor would notice around the picture: the mode, the rate and the blanking. */
#include <math.h>

#include "auto/compare/reference_parts.h"
#include "base/number.h"

/* 25 MHz may stand in for 25.175 MHz, and so may what a PLL makes of either. */
static const double rate_tolerance = 0.02;

/* Each of these checks fails once, since a design's timing seldom changes. */
static struct check *check_if_unfailed(struct call_site *site, const struct screen *screen)
{
    struct check *check = site_checker(site);
    check->has_seen = true;
    check->result.signals = screen->source->signals;
    return check->result.failures ? NULL : check;
}

/* Unless both designs state their clock's rate, they are taken to be on the same board. */
static void compare_rates(struct text *lines, struct take_rates expected, struct take_rates own)
{
    bool counts_clocks =
        (expected.is_guessed || own.is_guessed) && expected.clock_hz && own.clock_hz;
    double wanted = expected.line_seconds * (counts_clocks ? expected.clock_hz : 1e6),
           taken = own.line_seconds * (counts_clocks ? own.clock_hz : 1e6);
    if (!wanted || !taken || fabs(taken / wanted - 1) <= rate_tolerance)
        return;
    text_add(lines, "\nit runs %.3g times as fast as the reference: a line takes %.4g %s, not %.4g",
             wanted / taken, taken, counts_clocks ? "periods of the clock pin" : "us", wanted);
    if (own.has_unknown_pll || expected.has_unknown_pll)
        text_add(lines, "; but a clock wrapper's rate is only a guess without its .xci file");
    else if (wanted > 1.5 * taken)
        text_add(lines, "; is a clock divider missing?");
}

/* The reference's raster in the design's clocks. Its origin is the design's own, if that is near
 * enough. Vsync may change anywhere in a line, and so may be counted a line early or late. */
static struct raster expected_raster(const struct match *match, const struct raster *own)
{
    const struct alignment *it = &match->alignment;
    struct raster raster = match->take.picture->raster;
    double times = own->clocks_per_pixel / it->clocks;
    raster.line_clocks = (int)lround(raster.line_clocks * times);
    raster.hsync_clocks = (int)lround(raster.hsync_clocks * times);
    raster.clocks_per_pixel = own->clocks_per_pixel;
    raster.origin_x = fabs(it->offset + it->shift) <= MOST_LAG * it->pixel
                          ? own->origin_x
                          : (int)lround(raster.origin_x * times);
    if (is_near(raster.origin_y, own->origin_y, 1))
        raster.origin_y = own->origin_y;
    return raster;
}

void reference_check_timing(struct reference *reference, const struct take *own,
                            const struct match *match)
{
    if (!match->take.picture->raster.line_clocks || !own->picture->raster.line_clocks)
        return;
    struct check *check = check_if_unfailed(reference->timing, reference->screen);
    struct raster expected = expected_raster(match, &own->picture->raster);
    struct text lines = {0};
    raster_compare(&expected, &own->picture->raster, &lines);
    compare_rates(&lines, match->take.rates, own->rates);
    text_replace(&lines, "the golden's", "the reference's");
    if (check && lines.length)
        check_fail(reference->timing, check, &(struct failure){"timing", lines.data + 1});
    text_free(&lines);
}

/* A video DAC shows black while its blanking pin is active. That level is known from the reference,
 * if both pins are named alike, or else from a name such as BLANK_N. Returns the level if the
 * picture has it, or NULL. */
static const char *find_blanked_level(struct take_pins expected, struct take_pins own)
{
    bool is_alike =
        expected.blanking_count == 1 && own.is_blanking_named_low == expected.is_blanking_named_low;
    for (int level = 0; level < 2 && own.blanking_count == 1; level++) {
        bool is_active = is_alike ? !expected.blanking_seen.is_ever[level]
                                  : own.is_blanking_named_low && level == 0;
        if (is_active && own.blanking_seen.is_ever[level])
            return level ? "high" : "low";
    }
    return NULL;
}

/* Adds nothing if the design is blanked as the reference is. */
static void compare_blanking(struct text *text, const struct take *expected, const struct take *own)
{
    const struct frame *picture = own->picture;
    struct blanking_seen wanted = expected->pins.blanking_seen, found = own->pins.blanking_seen;
    const char *level = find_blanked_level(expected->pins, own->pins);
    if (level)
        text_add(text,
                 "the blanking pin is %s during the picture, which the monitor would show as black",
                 level);
    else if (expected->pins.has_data_enable && wanted.is_needed && !own->pins.blanking_count)
        text_add(
            text,
            "the reference has a data enable, and this design has none: name it with +gamevpi.de=");
    else if (expected->pins.has_data_enable && own->pins.has_data_enable &&
             (found.width != wanted.width || found.height != wanted.height))
        text_add(text, "the data enable is not high for just %dx%d pixels, as the reference's is",
                 wanted.width, wanted.height);
    else if (picture->stray.is_seen && !expected->picture->stray.is_seen)
        text_add(text,
                 "the colour is not blanked: (%d,%d) is lit, outside the %dx%d picture\n"
                 "set the colour to 0 outside the visible area",
                 picture->stray.x, picture->stray.y, picture->width, picture->height);
}

void reference_check_blanking(struct reference *reference, const struct take *own,
                              const struct match *match)
{
    const struct frame *expected = match->take.picture;
    struct text text = {0};
    if (!expected->raster.line_clocks)
        return;
    compare_blanking(&text, &match->take, own);
    /* A reference that is not blanked itself gives no pass. */
    struct check *check = text.length || !expected->stray.is_seen
                              ? check_if_unfailed(reference->blanking, reference->screen)
                              : NULL;
    if (check && text.length)
        check_fail(reference->blanking, check, &(struct failure){"blanking", text.data});
    text_free(&text);
}
