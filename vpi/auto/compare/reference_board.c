/* Compares the digits and the LEDs with the reference's, from the right. A scanned digit changes
 * only at its next turn, so each one is compared by itself, with the frames on either side too. */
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

static bool leds_agree(int expected, int own)
{
    return expected > 0 && own > 0 ? is_near(expected, own, 1) : expected == own;
}

/* Takes out of `wrong` the places that agree with this view. */
static void clear_agreeing(struct places *wrong, const struct board_view *expected,
                           const struct board_view *own)
{
    for (int i = 0; i < MAX_DIGITS; i++)
        if (wrong->digits >> i & 1 &&
            digits_agree(digit_at(&expected->digits, i), digit_at(&own->digits, i)))
            wrong->digits &= ~(UINT64_C(1) << i);
    for (int i = 0; i < LOGIC_MAX_BITS; i++)
        if (leds_agree(expected->leds[i], own->leds[i]))
            wrong->leds &= ~(UINT64_C(1) << i);
}

/* Frame 0 may be read only at the end of frame 1. With no sync, a frame may end on the very clock
 * at which a digit changes. */
static int64_t reach_of(const struct reference *reference, const struct board_view *expected,
                        const struct board_view *own)
{
    const struct screen *screen = reference->screen;
    return reference->slack + (expected->are_digits_scanned || own->are_digits_scanned ||
                               screen->frames == 1 || !screen->source->has_sync);
}

static void add_leds(struct text *text, const struct board_view *view, int count)
{
    for (int i = count - 1; i >= 0; i--)
        text_add(text, "%c", view->leds[i] < 0 ? 'X' : view->leds[i] ? '1' : '0');
}

static void describe(struct text *text, struct places wrong, const struct board_view *expected,
                     const struct board_view *own, long long frame)
{
    if (wrong.digits && !own->digits.count) {
        text_add(text,
                 "the reference has digits, and this design has none; +gamevpi.digits= names them");
    } else if (wrong.digits) {
        text_add(text, "at frame %lld the digits read \"", frame);
        readout_add_text(text, &own->digits);
        text_add(text, "\", and the reference's read \"");
        readout_add_text(text, &expected->digits);
        text_add(text, "\"");
    } else if (!own->led_count) {
        text_add(text,
                 "the reference has LEDs, and this design has none; +gamevpi.leds= names them");
    } else {
        int count = (int)max64(expected->led_count, own->led_count);
        text_add(text, "at frame %lld the LEDs are ", frame);
        add_leds(text, own, count);
        text_add(text, ", and the reference's are ");
        add_leds(text, expected, count);
        text_add(text, ", or they differ in brightness");
    }
}

bool reference_check_board(struct reference *reference, const struct take *own)
{
    struct run *run = reference->board->run;
    int64_t number = reference->screen->frames - 1;
    struct board_view expected, other;
    if (!take_read_board(reference->folder, min64(number, reference->count - 1), &expected))
        return false;
    bool counts_leds =
        expected.led_count && (expected.stands_alone || option_is_on(&run->plusargs, OPT_STRIP));
    struct places wrong = {expected.digits.count ? low_bits(MAX_DIGITS) : 0,
                           counts_leds ? UINT64_MAX : 0};
    if (!wrong.digits && !wrong.leds)
        return false;
    clear_agreeing(&wrong, &expected, &own->board);
    /* A scanned digit is dark until its first turn. */
    if (number == 0 && own->board.are_digits_scanned)
        clear_agreeing(&wrong, &(struct board_view){0}, &own->board);
    int64_t reach = reach_of(reference, &expected, &own->board);
    for (int64_t at = max64(number - reach, 0);
         (wrong.digits || wrong.leds) && at <= number + reach; at++)
        if (take_read_board(reference->folder, at, &other))
            clear_agreeing(&wrong, &other, &own->board);

    struct check *check = site_checker(reference->board);
    struct text text = {0};
    check->has_seen = true;
    if (wrong.digits || wrong.leds) {
        describe(&text, wrong, &expected, &own->board, number);
        check_fail(reference->board, check, &(struct failure){"board", text.data});
    }
    text_free(&text);
    return true;
}
