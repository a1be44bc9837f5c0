/* Finds the reference's frame that a picture matches, given the slack and a lag of the colour. */
#include <math.h>
#include <stdlib.h>

#include "auto/compare/reference_parts.h"
#include "base/number.h"
#include "run/checks/mismatch.h"

enum { MOST_COLUMNS_A_PIXEL = 4, MOST_SUGGESTED_SLACK = 2 };

/* The shifts in the order in which they are preferred: 0, 1, -1, 2 and so on. */
static int shift_at(int index)
{
    return index % 2 ? (index + 1) / 2 : -index / 2;
}

/* In no known mode a pixel is taken to be a clock, so two designs that divide the clock in two ways
 * give pictures of two widths. The reference's is then resized, if that loses nothing. */
static struct alignment align(const struct reference *reference, struct take *take,
                              const struct frame *own)
{
    struct frame *expected = take->picture;
    const struct raster *raster = &expected->raster;
    struct alignment it = {.clocks = raster->clocks_per_pixel, .pixel = 1};
    if (!raster->line_clocks || !own->raster.line_clocks)
        return it;
    int changes, width = expected->width;
    bool is_rescaled = width != own->width && expected->height == own->height &&
                       (int64_t)raster->line_clocks * own->raster.clocks_per_pixel * own->width ==
                           (int64_t)own->raster.line_clocks * raster->clocks_per_pixel * width;
    int grid = is_rescaled || !reference->has_mode
                   ? common_divisor(frame_find_grid(expected, &changes), raster->hsync_clocks)
                   : 1;
    if (is_rescaled && (int64_t)grid * own->width % width == 0) {
        take->picture = frame_resized(expected, own->width, own->height);
        take->picture->raster = *raster;
        take->picture->stray = expected->stray;
        frame_free(expected);
        raster = &take->picture->raster;
        it.clocks *= (double)width / own->width;
    }
    if (!reference->has_mode)
        it.pixel = fmax(1, fmin((double)grid * take->picture->width / width, MOST_COLUMNS_A_PIXEL));
    if (!raster->hsync_clocks == !own->raster.hsync_clocks)
        it.offset = (double)own->raster.origin_x / own->raster.clocks_per_pixel -
                    raster->origin_x / it.clocks;
    return it;
}

static bool may_shift(const struct reference *reference, const struct frame *own,
                      const struct alignment *it, int shift)
{
    bool has_timing = !option_is(reference->options, OPT_RASTER, "ignore");
    return !shift || (own->raster.line_clocks &&
                      fabs((has_timing ? it->offset : 0) + shift) <= MOST_LAG * it->pixel);
}

/* Pixels that are X in frame 0 while a pipeline fills are left out, whichever design has them. */
static struct allowance allowance_for(const struct reference *reference,
                                      const struct frame *expected, const struct frame *actual,
                                      struct box *ignored)
{
    struct box filling = frame_find_filling(expected);
    return allowance_read(reference->options, filling.width ? filling : frame_find_filling(actual),
                          actual, ignored);
}

static struct difference compare_shifted(const struct reference *reference,
                                         const struct frame *expected, const struct frame *own,
                                         int shift)
{
    struct box ignored[MAX_IGNORED];
    struct frame *moved = shift ? frame_shifted(own, -shift, 0) : NULL;
    struct allowance allowance = allowance_for(reference, expected, moved ? moved : own, ignored);
    struct difference difference = compare_frames(expected, moved ? moved : own, &allowance);
    frame_free(moved);
    return difference;
}

static struct match read_take(const struct reference *reference, int64_t number,
                              const struct frame *own)
{
    struct match match = {0};
    if (take_read(reference->folder, number, &match.take) && match.take.picture && own) {
        match.take.picture->number = number;
        match.alignment = align(reference, &match.take, own);
    }
    return match;
}

static int64_t furthest_reached(const struct reference *reference)
{
    int64_t furthest = 0;
    for (int i = 0; i < SHIFT_COUNT; i++)
        furthest = max64(furthest, reference->reached[i]);
    return furthest;
}

/* If the crop has moved, a different shift makes up the rest of the lag. So all count again. */
static void follow_crop(struct reference *reference, double offset)
{
    int64_t furthest = furthest_reached(reference);
    for (int i = 0; i < SHIFT_COUNT && offset != reference->last_offset; i++)
        reference->reached[i] = furthest;
    reference->last_offset = offset;
}

/* Tries one take with each shift that has no match yet, and notes those that have one now. Returns
 * whether any shift is left for a later take. */
static bool try_take(const struct reference *reference, const struct frame *own,
                     struct match *match, int64_t *reached)
{
    const struct frame *expected = match->take.picture;
    bool is_any_left = false;
    for (int i = 0; i < SHIFT_COUNT; i++) {
        if (reached[i] != SHIFT_IS_RULED_OUT || reference->reached[i] == SHIFT_IS_RULED_OUT ||
            !may_shift(reference, own, &match->alignment, shift_at(i)))
            continue;
        if (reference->reached[i] > expected->number || !frame_same_size(expected, own) ||
            !difference_is_allowed(compare_shifted(reference, expected, own, shift_at(i)),
                                   reference->options)) {
            is_any_left = true;
            continue;
        }
        reached[i] = expected->number;
        if (!match->is_found)
            match->alignment.shift = shift_at(i);
        match->is_found = true;
    }
    return is_any_left;
}

/* Chooses the shift that a failure is described with. A shift is taken only if it accounts for most
 * of the difference. */
static void choose_best_shift(const struct reference *reference, const struct frame *own,
                              struct match *match)
{
    int fewest = -1;
    for (int i = 0; i < SHIFT_COUNT && frame_same_size(match->take.picture, own); i++) {
        if (reference->reached[i] == SHIFT_IS_RULED_OUT ||
            !may_shift(reference, own, &match->alignment, shift_at(i)))
            continue;
        int count = compare_shifted(reference, match->take.picture, own, shift_at(i)).count;
        if (fewest < 0 || 4 * count < fewest) {
            fewest = count;
            match->alignment.shift = shift_at(i);
        }
    }
}

/* As with goldens, each shift takes the first frame within the slack that it matches, and never
 * goes back. A shift that matches none is ruled out, as long as another does. */
struct match reference_match_picture(struct reference *reference, const struct frame *own)
{
    int64_t number = reference->screen->frames - 1, last = reference->count - 1,
            nearest = min64(max64(number, furthest_reached(reference)), last), reached[SHIFT_COUNT];
    struct match best = read_take(reference, nearest, own);
    if (!best.take.picture || !own)
        return best;
    follow_crop(reference, best.alignment.offset);
    int64_t first = last;
    for (int i = 0; i < SHIFT_COUNT; i++) {
        reached[i] = SHIFT_IS_RULED_OUT;
        if (reference->reached[i] != SHIFT_IS_RULED_OUT)
            first = min64(first, max64(reference->reached[i], number - reference->slack));
    }
    bool goes_on = true;
    for (int64_t at = first; goes_on && at <= min64(number + reference->slack, last); at++) {
        if (at == nearest && !best.is_found) {
            goes_on = try_take(reference, own, &best, reached);
            continue;
        }
        struct match match = read_take(reference, at, own);
        goes_on = match.take.picture && try_take(reference, own, &match, reached);
        if (match.is_found && !best.is_found) {
            take_free(&best.take);
            best = match;
        } else {
            take_free(&match.take);
        }
    }
    for (int i = 0; i < SHIFT_COUNT && best.is_found; i++)
        reference->reached[i] = reached[i];
    if (!best.is_found)
        choose_best_shift(reference, own, &best);
    return best;
}

/* A game that moves at another place in the frame, or has another debouncer, is early or late. */
static void suggest_slack(const struct reference *reference, const struct frame *own, int shift,
                          struct text *advice)
{
    int64_t number = reference->screen->frames - 1;
    for (int i = 1; i <= 2 * MOST_SUGGESTED_SLACK && !reference->slack; i++) {
        int lead = shift_at(i);
        struct match other = read_take(reference, number + lead, own);
        bool is_same = other.take.picture && frame_same_size(other.take.picture, own) &&
                       compare_shifted(reference, other.take.picture, own, shift).count == 0;
        take_free(&other.take);
        if (is_same) {
            text_add(
                advice,
                "\nit is the reference's frame %lld; if the game may be %s, add +gamevpi.slack=%d",
                (long long)number + lead, lead > 0 ? "early" : "late", abs(lead));
            return;
        }
    }
}

static void fail(const struct reference *reference, struct mismatch *mismatch,
                 const struct frame *own, int shift)
{
    struct text cause = {0}, advice = {0};
    if (mismatch_will_be_printed(mismatch))
        suggest_slack(reference, own, shift, &advice);
    if (mismatch_will_be_printed(mismatch) && frame_same_size(mismatch->expected, mismatch->actual))
        compare_explain(mismatch->expected, mismatch->actual, mismatch->allowance, &cause);
    text_replace(&cause, "the golden", "the reference");
    if (shift)
        text_add(&advice,
                 "\nthe colour comes %d pixel%s %s than the reference's, and was shifted back for "
                 "the comparison",
                 abs(shift), plural(abs(shift)), shift > 0 ? "later" : "earlier");
    mismatch->cause = text_string(&cause);
    mismatch->advice = text_string(&advice);
    mismatch_fail(mismatch);
    text_free(&cause);
    text_free(&advice);
}

void reference_check_picture(struct reference *reference, const struct frame *own,
                             const struct match *match)
{
    struct screen *screen = reference->screen;
    const struct frame *expected = match->take.picture;
    int shift = match->alignment.shift;
    struct frame *moved = shift ? frame_shifted(own, -shift, 0) : NULL;
    const struct frame *actual = moved ? moved : own;
    struct box ignored[MAX_IGNORED];
    struct allowance allowance = allowance_for(reference, expected, actual, ignored);
    struct mismatch mismatch = {.site = reference->picture,
                                .check = site_checker(reference->picture),
                                .screen = screen,
                                .expected = expected,
                                .actual = actual,
                                .allowance = &allowance,
                                .name = "the reference",
                                .captured = screen->source->scope ? own : NULL,
                                .dx = -shift};
    if (frame_same_size(expected, actual))
        mismatch.difference = compare_frames(expected, actual, &allowance);
    mismatch.check->has_seen = true;
    mismatch.check->result.signals = screen->source->signals;
    mismatch_count_pixels(&mismatch);
    if (mismatch_is_possible(&mismatch, reference->options) && !match->is_found)
        fail(reference, &mismatch, own, shift);
    frame_free(moved);
}
