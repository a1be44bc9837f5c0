#include "devices/expectations.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "devices/digits.h"
#include "devices/serial.h"

enum { AT_THE_LAST_FRAME = -1, SHOWN_BYTES = 60, EARLY_EDGES = 12 };

struct finding {
    struct text why_not; /* empty if the expectation holds */
    uint64_t time;
};

struct expectation {
    const char *words; /* as it was given */
    char *name, *wanted;
    int64_t frame;
    enum { OF_SIGNAL, OF_DIGITS, OF_SERIAL } subject;
    struct bus signal;
    uint64_t value;

    /* These describe the latest frame at which it was evaluated. */
    bool is_seen, is_reported;
    struct finding finding;
    int64_t seen_at_frame;

    /* A decoder may deliver its first frames late, when the signals have moved on. So the
     * expectation is also evaluated at each of the first edges of vsync, and the results are
     * kept. */
    struct finding early[EARLY_EDGES];
    int early_count;
};

struct expectations {
    struct sink sink;
    struct call_site *site;
    struct board *board;
    struct expectation *items;
    int count;
};

/* Whether plusargs attach the board's devices, rather than a testbench's tasks. */
static bool takes_plusargs(const struct board *board)
{
    return board->driver || board->run->is_under_cocotb;
}

bool digits_are_as_expected(const struct board *board, const char *text, struct text *why)
{
    if (!board->digits) {
        text_add(why, "there are no digits: %s",
                 takes_plusargs(board) ? "name their pins with +gamevpi.digits="
                                       : "first call $capture_digits");
        return false;
    }
    struct readout readout = digits_read(board->digits);
    if (readout_matches(&readout, text))
        return true;
    text_add(why, "the digits read \"");
    readout_add_text(why, &readout);
    text_add(why, "\", expected \"%s\"\nthey were read with ", text);
    digits_describe(board->digits, why);
    return false;
}

static bool has_bytes(const struct text *text, const char *bytes)
{
    size_t count = strlen(bytes);
    for (size_t i = 0; i + count <= text->length; i++)
        if (memcmp(text->data + i, bytes, count) == 0)
            return true;
    return false;
}

static void evaluate_serial(const struct expectation *it, const struct board *board,
                            struct text *why_not)
{
    const struct text *sent = board->serial ? serial_received(board->serial) : NULL;
    if (!sent) {
        text_add(why_not, "there is no serial line: %s",
                 takes_plusargs(board) ? "name its pin with +gamevpi.serial="
                                       : "first call $attach_serial");
    } else if (!has_bytes(sent, it->wanted)) {
        size_t skipped = (size_t)max64((int64_t)sent->length - SHOWN_BYTES, 0);
        text_add(why_not, "the design has sent \"%s", skipped ? "..." : "");
        serial_add_escaped(why_not, text_string(sent) + skipped, sent->length - skipped);
        text_add(why_not, "\", expected it to hold \"");
        serial_add_escaped(why_not, it->wanted, strlen(it->wanted));
        text_add(why_not, "\"");
    }
}

static void evaluate_signal(const struct expectation *it, struct text *why_not)
{
    struct logic value = it->signal.value;
    char digits[LOGIC_MAX_BITS + 1];
    logic_to_digits(value, it->signal.slices.items[0].width, digits);
    if (value.unknown)
        text_add(why_not, "%s is 0b%s, expected %s", it->name, digits, it->wanted);
    else if (value.bits != it->value)
        text_add(why_not, "%s is %llu (0x%llx), expected %s", it->name,
                 (unsigned long long)value.bits, (unsigned long long)value.bits, it->wanted);
}

static struct finding evaluate(const struct expectation *it, const struct board *board)
{
    struct finding finding = {.time = host_now()};
    if (it->subject == OF_DIGITS)
        digits_are_as_expected(board, it->wanted, &finding.why_not);
    else if (it->subject == OF_SERIAL)
        evaluate_serial(it, board, &finding.why_not);
    else
        evaluate_signal(it, &finding.why_not);
    return finding;
}

static void on_vsync(struct sink *sink, struct screen *screen)
{
    (void)screen;
    struct expectations *all = (struct expectations *)sink;
    for (struct expectation *it = all->items; it < all->items + all->count; it++)
        if (it->early_count < EARLY_EDGES)
            it->early[it->early_count++] = evaluate(it, all->board);
}

/* Evaluates the expectation as of the end of this frame. The caller frees the finding's text. */
static struct finding evaluate_at_frame(const struct expectation *it, const struct board *board,
                                        const struct frame *frame)
{
    for (const struct finding *early = it->early; frame && early < it->early + it->early_count;
         early++) {
        if (early->time >= frame_time_of(frame, frame_area(frame) - 1)) {
            struct finding copy = {.time = early->time};
            text_add(&copy.why_not, "%s", text_string(&early->why_not));
            return copy;
        }
    }
    return evaluate(it, board);
}

static void report(const struct expectations *all, struct expectation *it, struct screen *screen)
{
    struct check *check = site_check(all->site, it->words);
    it->is_reported = true;
    if (!it->finding.why_not.length) {
        check_pass(all->site, check);
        return;
    }
    char *text = screen && screen->frames
                     ? string_format("at frame %lld, %s", (long long)it->seen_at_frame,
                                     it->finding.why_not.data)
                     : memory_copy_string(it->finding.why_not.data);
    check_fail(
        all->site, check,
        &(struct failure){NULL, text, .time = &it->finding.time,
                          .picture = screen ? screen_add_strip(screen, screen_picture(screen, NULL))
                                            : NULL});
    free(text);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct expectations *all = (struct expectations *)sink;
    for (struct expectation *it = all->items; it < all->items + all->count; it++) {
        if (it->frame != AT_THE_LAST_FRAME && it->frame != screen->frames - 1)
            continue;
        text_free(&it->finding.why_not);
        it->finding = evaluate_at_frame(it, all->board, screen->latest);
        it->is_seen = true;
        it->seen_at_frame = screen->frames - 1;
        if (it->frame != AT_THE_LAST_FRAME)
            report(all, it, screen);
    }
}

static void on_close(struct sink *sink, struct screen *screen)
{
    struct expectations *all = (struct expectations *)sink;
    for (struct expectation *it = all->items; it < all->items + all->count; it++) {
        if (it->is_reported)
            continue;
        if (run_was_cut_short(all->site->run)) {
            site_skip(all->site, it->words, "not reached, since the run was cut short");
        } else if (it->frame != AT_THE_LAST_FRAME) {
            site_error(all->site, "%s: the run ended after %lld frames", it->words,
                       screen ? (long long)screen->frames : 0);
        } else {
            if (!it->is_seen)
                it->finding = evaluate(it, all->board);
            report(all, it, screen);
        }
    }
}

static void close_without_screen(void *context)
{
    on_close(context, NULL);
}

void expectations_follow(struct run *run, struct screen *screen)
{
    if (run->purpose == FOR_TAKES)
        return;
    if (run->expectations && screen)
        screen_add_sink(screen, &run->expectations->sink);
    else if (run->expectations)
        run_on(run, EVENT_END, close_without_screen, run->expectations);
}

int64_t expectations_frames(const struct run *run)
{
    int64_t frames = 0;
    for (int i = 0; run->expectations && i < run->expectations->count; i++)
        frames = max64(frames, run->expectations->items[i].frame + 1);
    return frames;
}

uint32_t expectations_sum_up(const struct run *run)
{
    const struct expectations *all = run->expectations;
    uLong sum = 0;
    for (int i = 0; all && i < all->count; i++) {
        struct text seen = evaluate(&all->items[i], all->board).why_not;
        sum = crc32_z(sum, (const Bytef *)text_string(&seen), seen.length + 1);
        text_free(&seen);
    }
    return (uint32_t)sum;
}

static int depth_of(handle_t signal)
{
    int depth = 0;
    for (const char *at = host_name(signal, NAME_WITH_PATH); *at; at++)
        if (*at == '.')
            depth++;
    return depth;
}

static bool read_value(struct expectation *it, struct slice of)
{
    char digits[LOGIC_MAX_BITS];
    bool is_negative = *it->wanted == '-';
    if (!logic_parse_digits(is_negative ? it->wanted + 1 : it->wanted, digits, (size_t)of.width))
        return host_find_constant(of.signal, it->wanted, &it->value) &&
               it->value <= low_bits(of.width);
    it->value = logic_from_digits(digits, (size_t)of.width).bits;
    it->value = (is_negative ? -it->value : it->value) & low_bits(of.width);
    return true;
}

/* A name with no path means the outermost signal of that name. */
static bool find_signal(struct expectation *it, struct error *error)
{
    struct handles scopes = scopes_within(NULL);
    struct slice found = find_slice(NULL, it->name), rival = {0};
    for (int i = 0; i < scopes.count && !rival.signal; i++) {
        struct slice slice =
            scopes.items[i] ? find_slice(scopes.items[i], it->name) : (struct slice){0};
        if (found.signal)
            rival = slice;
        else
            found = slice;
    }
    free(scopes.items);
    if (!found.signal || found.from + found.width > LOGIC_MAX_BITS)
        return FAIL(error, "%s is neither digits, serial, nor a signal of at most 64 bits",
                    it->name);
    if (rival.signal && rival.signal != found.signal &&
        depth_of(rival.signal) == depth_of(found.signal))
        return FAIL(error, "several signals are named %s: give its path, as in %s", it->name,
                    host_name(found.signal, NAME_WITH_PATH));
    if (!read_value(it, found))
        return FAIL(
            error,
            "%s needs a value of at most %d bit%s, such as 1, 0x1f or 0b101, or the name of a "
            "parameter or an enum's item",
            it->name, found.width, plural(found.width));
    bus_watch(&it->signal, &(struct slices){{found}, 1});
    return true;
}

static bool parse(struct run *run, struct expectation *it, struct error *error)
{
    it->name = run_keep(run, memory_copy_string(it->words));
    char *equals = strchr(it->name, '='), *at = strrchr(it->name, '@');
    const char *rest = at ? at + 1 : "";
    if (at && number_scan(&rest, &it->frame) && !*rest && it->frame < INT32_MAX)
        *at = '\0';
    else
        it->frame = AT_THE_LAST_FRAME;
    if (!strchr(it->name, '=') || equals == it->name || !equals[1])
        return FAIL(error, "write NAME=VALUE or NAME=VALUE@FRAME, as in digits=0030@120");
    *equals = '\0';
    it->wanted = equals + 1;
    if (strcmp(it->name, "digits") == 0) {
        it->subject = OF_DIGITS;
        return true;
    }
    if (strcmp(it->name, "serial") == 0) {
        it->subject = OF_SERIAL;
        struct text wanted = {0};
        text_add(&wanted, "%s", it->wanted);
        text_replace(&wanted, "\\n", "\n");
        text_replace(&wanted, "\\r", "\r");
        it->wanted = run_keep(run, wanted.data);
        return true;
    }
    it->subject = OF_SIGNAL;
    /* A netlist may lack the signal. Its run needs only the frame, to last as long as the source's.
     */
    return run->purpose == FOR_TAKES || find_signal(it, error);
}

static void free_expectations(void *context)
{
    struct expectations *all = context;
    for (struct expectation *it = all->items; it < all->items + all->count; it++) {
        text_free(&it->finding.why_not);
        for (int i = 0; i < it->early_count; i++)
            text_free(&it->early[i].why_not);
    }
    free(all->items);
}

void expectations_start(struct run *run)
{
    const struct options *given = run_plusargs(run, OPTIONS(OPT_EXPECT));
    if (!given->count)
        return;
    struct expectations *all = run->expectations = RUN_NEW(run, struct expectations);
    *all = (struct expectations){.sink = {.frame = on_frame, .vsync = on_vsync, .close = on_close},
                                 .site = site_of_plusarg(run, "+gamevpi.expect"),
                                 .board = board_of(run),
                                 .items = memory_zeroed((size_t)given->count, sizeof *all->items),
                                 .count = given->count};
    run_on(run, EVENT_FREE, free_expectations, all);
    for (int i = 0; i < all->count; i++) {
        struct error error;
        all->items[i].words = given->values[i].text;
        if (!parse(run, &all->items[i], &error)) {
            site_error(all->site, "%s: %s", all->items[i].words, error.message);
            run_abort(run);
        }
    }
}
