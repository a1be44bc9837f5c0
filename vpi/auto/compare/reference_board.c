/* Compares the digits and the LEDs with the reference's, from the right. Two games that draw the
 * same frames may update a score at different moments, and a scanned digit changes only at its next
 * turn. So each digit is compared by itself, with the frames on either side too. */
#include <stdlib.h>
#include <string.h>

#include "auto/compare/reference_parts.h"
#include "base/number.h"

/* A bit for each digit and each LED. */
struct places {
    uint64_t digits, leds;
};

static struct logic digit_at(const struct readout *readout, int place)
{
    return place < readout->count ? readout->lit[readout->count - 1 - place] : (struct logic){0};
}

/* A 6 is a 6 with its top segment or without. */
static bool digits_agree(struct logic expected, struct logic own)
{
    struct text first = {0}, second = {0};
    readout_add_text(&first, &(struct readout){1, {expected}});
    readout_add_text(&second, &(struct readout){1, {own}});
    bool agree = !own.unknown && strcmp(first.data, second.data) == 0 &&
                 (*first.data != '?' || expected.bits == own.bits);
    text_free(&first);
    text_free(&second);
    return agree;
}

static bool has_shown(const struct board_view *view, int place, struct logic own)
{
    for (unsigned lit = 0; lit < 1 << 8; lit++)
        if (view->shown.has[place][lit] && digits_agree((struct logic){lit}, own))
            return true;
    return digits_agree(digit_at(&view->digits, place), own);
}

static bool leds_agree(int expected, int own)
{
    return expected > 0 && own > 0 ? is_near(expected, own, 1) : expected == own;
}

/* Takes out of `wrong` the places that agree with this view. */
static void clear_agreeing(struct places *wrong, const struct board_view *expected,
                           const struct board_view *own)
{
    for (int i = 0; i < MAX_DIGITS && own->digits.count; i++)
        if (wrong->digits >> i & 1 && has_shown(expected, i, digit_at(&own->digits, i)))
            wrong->digits &= ~(UINT64_C(1) << i);
    for (int i = 0; i < LOGIC_MAX_BITS && own->led_count; i++)
        if (leds_agree(expected->leds[i], own->leds[i]))
            wrong->leds &= ~(UINT64_C(1) << i);
}

static void write_leds(char *letters, const struct board_view *view, int count)
{
    for (int i = 0; i < count; i++)
        letters[count - 1 - i] = view->leds[i] ? '1' : '0';
}

static void describe_leds(struct text *text, const struct board_view *expected,
                          const struct board_view *own, long long frame)
{
    int count = (int)max64(expected->led_count, own->led_count);
    char found[LOGIC_MAX_BITS + 1] = "", wanted[LOGIC_MAX_BITS + 1] = "";
    write_leds(found, own, count);
    write_leds(wanted, expected, count);
    if (!own->led_count)
        text_add(text,
                 "the reference has LEDs, and this design has none: name them with +gamevpi.leds=");
    else if (strcmp(found, wanted) == 0)
        text_add(text,
                 "at frame %lld the LEDs are %s, as the reference's are, but at another brightness",
                 frame, found);
    else
        text_add(text, "at frame %lld the LEDs are %s, and the reference's are %s", frame, found,
                 wanted);
}

static void describe_digits(struct text *text, const struct board_view *expected,
                            const struct board_view *own, long long frame)
{
    if (!own->digits.count) {
        text_add(
            text,
            "the reference has digits, and this design has none: name them with +gamevpi.digits=");
        return;
    }
    text_add(text, "at frame %lld the digits read \"", frame);
    readout_add_text(text, &own->digits);
    text_add(text, "\", and the reference's read \"");
    readout_add_text(text, &expected->digits);
    text_add(text, "\"");
}

static bool counts_leds(const struct reference *reference, const struct board_view *expected)
{
    return expected->led_count &&
           (expected->stands_alone || option_is_on(&reference->board->run->plusargs, OPT_STRIP));
}

static bool read_expected(const struct reference *reference, struct board_view *expected)
{
    return take_read_board(reference->folder,
                           min64(reference->screen->frames, reference->count) - 1, expected);
}

/* An LED that the reference leaves dark may be undriven, which a twin takes for any value. */
void reference_share_board(struct reference *reference, const struct take *own)
{
    struct board_view expected;
    if (own->board.digits.count)
        site_add_value(reference->board, "the reading of the digits", own->values.data,
                       own->values.length);
    if (!own->board.led_count || !read_expected(reference, &expected) ||
        !counts_leds(reference, &expected))
        return;
    for (int i = 0; i < expected.led_count; i++)
        if (expected.leds[i] > 0)
            site_add_value(reference->board, "an LED", &own->board.leds[i],
                           sizeof own->board.leds[i]);
}

bool reference_check_board(struct reference *reference, const struct take *own)
{
    int64_t number = reference->screen->frames - 1;
    struct board_view expected, other;
    if (!read_expected(reference, &expected))
        return false;
    struct places wrong = {expected.digits.count ? low_bits(MAX_DIGITS) : 0,
                           counts_leds(reference, &expected) ? UINT64_MAX : 0};
    if (!wrong.digits && !wrong.leds)
        return false;
    /* Frame 0 comes only with frame 1, when the board has moved on. */
    if (number == 0 && reference->screen->source->needs_period && reference->screen->limit > 1)
        return true;
    clear_agreeing(&wrong, &expected, &own->board);
    /* A scanned digit is dark until its first turn. */
    if (number == 0 && own->board.are_digits_scanned)
        clear_agreeing(&wrong, &(struct board_view){0}, &own->board);
    int64_t reach = reference->slack + 1;
    for (int64_t at = max64(number - reach, 0);
         (wrong.digits || wrong.leds) && at <= number + reach; at++)
        if (take_read_board(reference->folder, at, &other))
            clear_agreeing(&wrong, &other, &own->board);

    struct check *check = site_checker(reference->board);
    struct text text = {0};
    check->has_seen = true;
    if (wrong.digits)
        describe_digits(&text, &expected, &own->board, number);
    else if (wrong.leds)
        describe_leds(&text, &expected, &own->board, number);
    if (text.length)
        check_fail(reference->board, check, &(struct failure){"board", text.data});
    text_free(&text);
    return true;
}

static const char *level_name(bool is_high)
{
    return is_high ? "high" : "low";
}

/* Each design's levels are found from what it shows, so inverted digits read the same. One board
 * lights only one of the two, unless the pins' names say that the designs are wired differently. */
void reference_check_digit_levels(struct reference *reference)
{
    const struct digits *own = reference->board->run->board->digits;
    struct board_view expected;
    struct check *check = site_checker(reference->board);
    if (check->result.failures ||
        !take_read_board(reference->folder, reference->count - 1, &expected) ||
        !expected.digits.count)
        return;
    struct digit_levels wanted = expected.digit_levels, found = digits_levels(own);
    bool segments_differ = found.segments_high != wanted.segments_high,
         anodes_differ = digits_are_scanned(own) && expected.are_digits_scanned &&
                         found.anodes_high != wanted.anodes_high;
    if (found.is_named_low != wanted.is_named_low || (!segments_differ && !anodes_differ))
        return;
    bool is_high = segments_differ ? found.segments_high : found.anodes_high;
    char *text = string_format("the digits' %s are active %s, and the reference's are active %s",
                               segments_differ ? "segments" : "anodes", level_name(is_high),
                               level_name(!is_high));
    check_fail(reference->board, check, &(struct failure){"levels", text, .is_timeless = true});
    free(text);
}
