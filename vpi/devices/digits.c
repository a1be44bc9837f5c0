#include "devices/digits.h"

#include <string.h>

#include "base/names.h"
#include "run/log.h"

/* In seconds: a digit stays visible for `persistence` after its turn, and patterns that change
 * faster than `blur` run together. */
static const double persistence = 0.1, blur = 0.01;

enum { NOT_GIVEN = -1 };

/* A turn is the time for which one digit's anode stays on. */
struct turn {
    struct logic longest; /* the pattern that it had for longest */
    uint64_t held, ended_at;
    int patterns;   /* how many different patterns it had */
    int64_t number; /* of its latest turn, counted over all the digits; 0 if it has had none */
};

/* The scan, as it would be if the anodes were active at one of the two levels. */
struct scan {
    struct turn whole[MAX_DIGITS], under_way[MAX_DIGITS];
    uint64_t periods[MAX_DIGITS]; /* from the end of one turn to that of the next, or 0 */
    uint64_t enabled;             /* the latest anodes that were not all off */
    int64_t turns;
    double busy; /* ticks, summed over the anodes */
    bool is_seen[1 << 8];
};

struct digits {
    struct board *board;
    struct bus segments, anodes;
    int count, bits;                            /* digits, and bits in each */
    int given_segment_level, given_anode_level; /* 0, 1 or NOT_GIVEN */
    char given_order[9];                        /* or "" */
    struct digits_wiring wiring;
    bool counts_up; /* the bus is declared as [0:6], so segment a is likely its top bit */
    uint64_t changed_at, last_hold;
    struct logic recent[MAX_DIGITS]; /* patterns of the shared bus, the latest first */
    struct scan scans[2];
    uint64_t shown_at[2][MAX_DIGITS][1 << 8]; /* for each scan: when each pattern was last seen */
};

/* An encoding says which levels light a digit, and which bit is which segment. */
struct encoding {
    bool segments_high, anodes_high;
    const char *order; /* the segments' letters, top bit first */
};

static struct logic pattern_of(const struct digits *digits, int digit)
{
    int from = digits_are_scanned(digits) ? 0 : digit * digits->bits;
    return slice_value((struct slice){.from = from, .width = digits->bits}, digits->segments.value);
}

static uint64_t enabled_at(const struct digits *digits, bool is_high)
{
    struct logic anodes = digits->anodes.value;
    uint64_t active = UINT64_MAX;
    if (digits_are_scanned(digits))
        active = is_high ? anodes.bits : ~anodes.bits;
    return active & ~anodes.unknown & low_bits(digits->count);
}

/* Updates the scan for the time from the pins' last change until `now`. */
static void follow_scan(const struct digits *digits, struct scan *scan, uint64_t enabled,
                        uint64_t now)
{
    uint64_t held = now - digits->changed_at;
    if (enabled && enabled != scan->enabled) {
        scan->turns++;
        scan->enabled = enabled;
    }
    for (int digit = 0; digit < digits->count; digit++) {
        struct turn *turn = &scan->under_way[digit];
        struct logic pattern = pattern_of(digits, digit);
        if (enabled >> digit & 1) {
            if (held >= turn->held) {
                turn->longest = pattern;
                turn->held = held;
            }
            if (!logic_same(pattern, digits->recent[0]))
                turn->patterns++;
            turn->ended_at = now;
            turn->number = scan->turns;
            scan->busy += (double)held;
            scan->is_seen[pattern.bits] |= !pattern.unknown && !digits_are_scanned(digits);
        } else if (turn->number) {
            scan->is_seen[turn->longest.bits] |= !turn->longest.unknown;
            if (scan->whole[digit].number && scan->whole[digit].number != turn->number)
                scan->periods[digit] = turn->ended_at - scan->whole[digit].ended_at;
            scan->whole[digit] = *turn;
            *turn = (struct turn){0};
        }
    }
}

static void note_patterns(struct digits *digits, int level, uint64_t now)
{
    for (int digit = 0; digit < digits->count; digit++) {
        struct turn turn = digits_are_scanned(digits)
                               ? digits->scans[level].whole[digit]
                               : (struct turn){pattern_of(digits, digit), .ended_at = now};
        if (!turn.longest.unknown)
            digits->shown_at[level][digit][turn.longest.bits] = turn.ended_at;
    }
}

static void on_change(void *owner, struct logic value, uint64_t time)
{
    (void)value;
    struct digits *digits = owner;
    int levels = digits_are_scanned(digits) ? 2 : 1;
    for (int level = 0; level < levels && time > digits->changed_at; level++) {
        follow_scan(digits, &digits->scans[level], enabled_at(digits, level), time);
        note_patterns(digits, level, time);
    }
    if (time > digits->changed_at && !logic_same(digits->segments.value, digits->recent[0])) {
        memmove(digits->recent + 1, digits->recent, sizeof digits->recent - sizeof *digits->recent);
        digits->recent[0] = digits->segments.value;
        digits->last_hold = time - digits->changed_at;
    }
    digits->changed_at = time;
}

static struct logic lit_by(struct logic pattern, struct encoding encoding)
{
    struct logic lit = {0};
    for (size_t count = strlen(encoding.order), bit = 0; bit < count; bit++) {
        char letter = encoding.order[count - 1 - bit];
        uint64_t segment = letter == 'p' ? DECIMAL_POINT : 1U << (letter - 'a');
        enum level level = logic_level(pattern, (int)bit);
        if (level == LEVEL_UNKNOWN)
            lit.unknown |= segment;
        else if (level == (encoding.segments_high ? LEVEL_HIGH : LEVEL_LOW))
            lit.bits |= segment;
    }
    return lit;
}

enum visibility { SEEN_DARK, SEEN_CLEARLY, SEEN_BLURRED };

/* A digit that stays on while the bus is scanned shows all its patterns at once. The scan must be
 * faster than an eye, and must not have stopped. */
static bool is_blurred(const struct digits *digits, const struct turn *turn, uint64_t now)
{
    if (!digits_are_scanned(digits) || digits->count <= 1 || turn->patterns < 2 * digits->count)
        return false;
    int64_t hold = (int64_t)digits->last_hold, unchanged = (int64_t)(now - digits->changed_at);
    return max64(hold, unchanged / 2) < min64((int64_t)board_ticks(digits->board, blur), 2 * hold);
}

/* Finds the pattern that an eye would see on this digit now. */
static enum visibility find_pattern(const struct digits *digits, bool anodes_high, int digit,
                                    struct logic *pattern)
{
    uint64_t now = host_now(), enabled = enabled_at(digits, anodes_high);
    struct scan scan = digits->scans[anodes_high];
    if (now > digits->changed_at)
        follow_scan(digits, &scan, enabled, now);
    const struct turn *whole = &scan.whole[digit], *under_way = &scan.under_way[digit];
    bool is_recent = whole->number && scan.turns - whole->number <= 2 * (int64_t)digits->count &&
                     now - whole->ended_at <= board_ticks(digits->board, persistence) &&
                     (!scan.periods[digit] || now - whole->ended_at <= 3 * scan.periods[digit]),
         is_on = enabled >> digit & 1;
    if (is_on && is_blurred(digits, under_way, now))
        return SEEN_BLURRED;
    if (digits->anodes.value.unknown >> digit & 1)
        *pattern = (struct logic){0, low_bits(digits->bits)};
    else if (is_on && 2 * (now - digits->changed_at) >= (is_recent ? whole->held : 0))
        *pattern = pattern_of(digits, digit);
    else if (under_way->number && (!is_recent || 2 * under_way->held >= whole->held))
        *pattern = under_way->longest;
    else if (is_recent)
        *pattern = whole->longest;
    else
        return SEEN_DARK;
    return SEEN_CLEARLY;
}

static int likelihood(const bool *is_seen, struct encoding encoding)
{
    int sum = 0;
    for (unsigned pattern = 0; pattern < 1 << 8; pattern++)
        if (is_seen[pattern])
            sum += glyph_likelihood((unsigned)lit_by((struct logic){pattern}, encoding).bits);
    return sum;
}

/* Guesses whatever the options do not give. An anode's active level is the one that it has for less
 * of the time. The segments' level and order are those that give the likeliest glyphs. A tie goes
 * to active low, as on most boards, and to the order that the declaration suggests. */
static struct encoding guess_encoding(const struct digits *digits)
{
    static const char *const orders[2][4] = {{"gfedcba", "abcdefg"},
                                             {"pgfedcba", "abcdefgp", "pabcdefg", "gfedcbap"}};
    struct encoding best = {0};
    if (digits->given_anode_level != NOT_GIVEN)
        best.anodes_high = digits->given_anode_level;
    else if (digits_are_scanned(digits) && digits->count > 1)
        best.anodes_high = 1.5 * digits->scans[1].busy < digits->scans[0].busy;
    bool is_seen[1 << 8];
    memcpy(is_seen, digits->scans[best.anodes_high].is_seen, sizeof is_seen);
    for (int digit = 0; digit < digits->count; digit++) {
        struct logic pattern;
        if (find_pattern(digits, best.anodes_high, digit, &pattern) == SEEN_CLEARLY)
            is_seen[pattern.bits] |= !pattern.unknown;
    }
    int most = -1;
    for (int i = 0; i < COUNT_OF(orders[0]); i++) {
        /* The orders come in pairs, and a bus that counts up tries each pair's second first. */
        const char *order = orders[digits->bits == 8][digits->counts_up ? i ^ 1 : i];
        if (*digits->given_order)
            order = digits->given_order;
        for (int level = 0; order && level < 2; level++) {
            if (digits->given_segment_level != NOT_GIVEN && level != digits->given_segment_level)
                continue;
            struct encoding encoding = {.segments_high = level, best.anodes_high, order};
            int score = likelihood(is_seen, encoding);
            if (score > most) {
                best = encoding;
                most = score;
            }
        }
    }
    return best;
}

struct readout digits_read(const struct digits *digits)
{
    struct encoding encoding = guess_encoding(digits);
    struct readout readout = {digits->count};
    for (int digit = 0; digit < digits->count; digit++) {
        struct logic pattern;
        struct logic *lit = &readout.lit[digits->count - 1 - digit];
        enum visibility visibility = find_pattern(digits, encoding.anodes_high, digit, &pattern);
        if (visibility == SEEN_CLEARLY)
            *lit = lit_by(pattern, encoding);
        for (int i = 0; visibility == SEEN_BLURRED && i < digits->count; i++)
            lit->bits |= lit_by(digits->recent[i], encoding).bits;
    }
    return readout;
}

struct glyph_sets digits_shown_since(const struct digits *digits, uint64_t time)
{
    struct encoding encoding = guess_encoding(digits);
    struct glyph_sets sets = {0};
    for (int digit = 0; digit < digits->count; digit++)
        for (unsigned pattern = 0; pattern < 1 << 8; pattern++)
            if (digits->shown_at[encoding.anodes_high][digit][pattern] > time)
                sets.has[digit][lit_by((struct logic){pattern}, encoding).bits] = true;
    return sets;
}

struct digit_levels digits_levels(const struct digits *digits)
{
    struct encoding encoding = guess_encoding(digits);
    const char *name = host_name(digits->segments.slices.items[0].signal, NAME_ALONE);
    return (struct digit_levels){encoding.segments_high, encoding.anodes_high,
                                 name_is_active_low(name)};
}

bool digits_are_scanned(const struct digits *digits)
{
    return digits->anodes.slices.count > 0;
}

void digits_describe(const struct digits *digits, struct text *words)
{
    struct encoding encoding = guess_encoding(digits);
    text_add(words, "lit=%s", encoding.segments_high ? "high" : "low");
    if (digits_are_scanned(digits))
        text_add(words, ",%s", encoding.anodes_high ? "high" : "low");
    text_add(words, " segments=%s", encoding.order);
    if (*digits->wiring.board)
        text_add(words, ", as on %s", digits->wiring.board);
}

static void log_last_reading(void *context)
{
    const struct digits *digits = context;
    struct readout readout = digits_read(digits);
    struct text text = {0};
    text_add(&text, "the digits read \"");
    readout_add_text(&text, &readout);
    text_add(&text, "\", with ");
    digits_describe(digits, &text);
    if (host_now())
        log_note(digits->board->run, "%s", text.data);
    text_free(&text);
}

static bool take_order(struct digits *digits, const char *given, struct error *error)
{
    const char *letters = digits->bits == 8 ? "pgfedcba" : "gfedcba";
    bool is_valid = strlen(given) == strlen(letters);
    if (is_valid)
        string_lower_case(memcpy(digits->given_order, given, strlen(given) + 1));
    for (const char *letter = letters; *letter; letter++)
        is_valid &= strchr(digits->given_order, *letter) != NULL;
    return is_valid || FAIL(error, "segments=%s needs each of the letters %s once, top bit first",
                            given, letters);
}

/* Anode 0 is the digit on the right, also in a bus that is declared as [0:3]. */
static struct slices order_by_index(const struct slices *anodes)
{
    struct slices ordered = *anodes;
    struct slice bus = anodes->items[0];
    if (anodes->count == 1 && host_describe(bus.signal).left < host_describe(bus.signal).right)
        for (ordered.count = 0; ordered.count < bus.width; ordered.count++)
            ordered.items[ordered.count] =
                (struct slice){bus.signal, bus.from + bus.width - 1 - ordered.count, 1};
    return ordered;
}

bool digits_attach(struct board *board, const struct slices *segments, const struct slices *anodes,
                   const struct options *options, struct error *error)
{
    int width = slices_width(segments), anode_count = slices_width(anodes);
    int bits = width % 7 == 0 && segments->items[0].width != 8 ? 7 : 8;
    if (board->digits)
        return FAIL(error, "the board has digits already: give them all as one bus");
    if (width % bits || width > (anode_count ? bits : LOGIC_MAX_BITS) || anode_count > MAX_DIGITS)
        return FAIL(
            error,
            "digits need 7 or 8 bits each, and 64 at most; or 7 or 8 in all, with at most %d "
            "anodes; these have %d bit%s and %d anode%s",
            MAX_DIGITS, width, plural(width), anode_count, plural(anode_count));
    struct digits *digits = RUN_NEW(board->run, struct digits);
    struct object first = host_describe(segments->items[0].signal);
    *digits = (struct digits){.board = board,
                              .segments = {on_change, digits},
                              .anodes = {on_change, digits},
                              .count = anode_count ? anode_count : width / bits,
                              .bits = bits,
                              .given_segment_level = NOT_GIVEN,
                              .given_anode_level = NOT_GIVEN,
                              .counts_up = first.left < first.right && segments->items[0].width > 1,
                              .changed_at = host_now()};
    if (option_given(options, OPT_LIT)) {
        digits->given_segment_level = option_part(options, OPT_LIT, 0);
        digits->given_anode_level = option_part(options, OPT_LIT, 1);
    }
    if (option_given(options, OPT_SEGMENTS) &&
        !take_order(digits, option_text(options, OPT_SEGMENTS), error))
        return false;
    bus_watch(&digits->segments, segments);
    struct slices by_index = order_by_index(anodes);
    bus_watch(&digits->anodes, &by_index);
    board->digits = digits;
    run_on(board->run, EVENT_END, log_last_reading, digits);
    return true;
}

void digits_set_wiring(struct digits *digits, struct digits_wiring wiring)
{
    static const char *const orders[2][2] = {{"gfedcba", "abcdefg"}, {"pgfedcba", "abcdefgp"}};
    const char *order = orders[digits->bits == 8][digits->counts_up];
    if (*wiring.board && digits->given_segment_level == NOT_GIVEN) {
        digits->given_segment_level = digits->given_anode_level = 0;
        digits->wiring = wiring;
    }
    if (wiring.has_order && !*digits->given_order)
        memcpy(digits->given_order, order, strlen(order) + 1);
}
