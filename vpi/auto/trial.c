#include "auto/trial.h"

#include <assert.h>
#include <stdlib.h>

#include "auto/power_up/power_up.h"
#include "auto/stillness.h"
#include "base/names.h"
#include "base/number.h"
#include "run/copies.h"
#include "run/log.h"

/* The best come first. A design that is counting has no sync yet, but may be in a power-up delay.
 */
enum outcome_of_trial {
    TRIAL_LIT = COPY_IS_GONE + 1,
    TRIAL_BLACK,
    TRIAL_COUNTING,
    TRIAL_DEAD,
    TRIAL_UNDER_WAY
};

enum {
    CLOCKS_BETWEEN_LOOKS = 7, /* a prime, so that a short pulse is met sooner or later */
    DEAD_CLOCKS = 4 * STILLNESS_CLOCKS,
    DARK_CLOCKS = 6000000,
    PULSE_CHANGES = 3,
    MOST_FOR_DEAD = 40, /* guesses; one that stays dead is over in a moment */
    MOST_FOR_BLACK = 3, /* one that stays black takes a whole frame */
};

/* What a trial watches. With no video, each of the design's outputs counts as a line signal. */
struct subject {
    struct wiring wiring;
    const struct board_pins *devices; /* NULL if it has video */
};

struct trial {
    struct copy parent;
    const struct driver *driver;
    struct subject subject;
    bool is_from_zeros; /* which asks only whether the sync moves */
    int64_t clocks;
    uint64_t levels[MAX_TAPS];
    int changes[2];           /* of the line signal, and of vsync */
    struct handles variables; /* listed only once the sync has been slow to come */
    struct text state;
    struct deferred look;
};

static void give_up_in_time(struct trial *trial)
{
    static_assert(STILLNESS_CLOCKS % CLOCKS_BETWEEN_LOOKS == 0, "a look must fall on that clock");
    if (!trial->variables.items)
        trial->variables = variables_within(trial->driver->design, THE_REGISTERS);
    bool is_still = stillness_holds(&trial->variables, &trial->state);
    if (trial->clocks >= DEAD_CLOCKS)
        copy_answer(trial->parent, is_still ? TRIAL_DEAD : TRIAL_COUNTING, NULL, 0);
}

/* X counts as light, so that no trial hides a register that has no reset. */
static void look(void *context)
{
    struct trial *trial = context;
    const struct wiring *wiring = &trial->subject.wiring;
    uint32_t color_bits = color_used_bits(&wiring->format);
    bool is_lit = trial->subject.devices != NULL, has_moved[2] = {false, false};
    for (const struct tap *tap = wiring->taps; tap < wiring->taps + wiring->tap_count; tap++) {
        struct logic value = read_logic(tap->signal);
        uint64_t bits = (value.bits | value.unknown) >> tap->from & low_bits(tap->width);
        int sync = tap->to - WIRE_LINE;
        if (tap->to < WIRE_LINE) {
            is_lit |= (bits << tap->to & color_bits) != 0;
        } else if (sync < 2 && !(value.unknown >> tap->from & 1)) {
            has_moved[sync] |= bits != trial->levels[tap - wiring->taps];
            trial->levels[tap - wiring->taps] = bits;
        }
    }
    trial->changes[0] += has_moved[0];
    trial->changes[1] += has_moved[1];
    trial->clocks += CLOCKS_BETWEEN_LOOKS;
    bool is_alive = trial->changes[0] > PULSE_CHANGES;
    if (is_alive && (is_lit || wiring->format.kind == COLOR_INDEXED || trial->is_from_zeros))
        copy_answer(trial->parent, TRIAL_LIT, NULL, 0);
    if (is_alive && (trial->changes[1] > PULSE_CHANGES || trial->clocks > DARK_CLOCKS))
        copy_answer(trial->parent, TRIAL_BLACK, NULL, 0);
    if (!is_alive && trial->clocks % STILLNESS_CLOCKS == 0)
        give_up_in_time(trial);
    host_defer(AFTER_DELAY, 2 * (uint64_t)CLOCKS_BETWEEN_LOOKS * trial->driver->half_period,
               &trial->look);
}

static enum outcome_of_trial try_out(struct driver *driver, const struct subject *subject,
                                     bool is_from_zeros)
{
    struct run *run = driver->run;
    struct copy copy = copy_fork(run, FOR_TRIAL, NULL);
    if (copy.pid < 0 && !run->signal)
        log_note(run, "cannot start a process, so no other reset is tried");
    if (copy.pid) {
        struct text message = {0};
        int outcome = copy_receive(run, copy, &message);
        text_free(&message);
        copy_dismiss(&copy);
        return outcome == COPY_IS_GONE ? TRIAL_DEAD : (enum outcome_of_trial)outcome;
    }
    struct trial *trial = RUN_NEW(run, struct trial);
    *trial = (struct trial){copy, driver, *subject, is_from_zeros, .look = {look, trial}};
    run->ending = ENDING_ABORTED; /* so that nothing else of the run starts */
    if (option_is_on(&run->plusargs, OPT_ZERO) || is_from_zeros)
        power_up_from_zeros(run);
    driver_start(driver);
    host_defer(AFTER_DELAY, driver->clocks->reset_ends - driver->half_period, &trial->look);
    return TRIAL_UNDER_WAY;
}

struct guesses {
    struct reset *items;
    int count;
};

static void add_guess(struct guesses *guesses, struct reset guess)
{
    GROW(guesses->items, guesses->count);
    guesses->items[guesses->count++] = guess;
}

static bool is_driven_by_device(const struct board_pins *devices, handle_t input)
{
    struct board_pins others = *devices;
    others.switches.count = 0;
    return pins_include(&others, input);
}

/* The other level of the first guess comes first. Next is any input that may be holding the design
 * in reset, single pins before buses; and last, any that it may need a pulse on. */
static struct guesses list_guesses(const struct driver *driver, const struct board_pins *devices)
{
    struct guesses guesses = {0};
    for (int i = 0; i < driver->reset_count; i++)
        add_guess(&guesses,
                  (struct reset){driver->resets[i].pin, !driver->resets[i].is_active_low});
    for (int round = 0; round < 4; round++) {
        for (const struct input_pin *input = driver->inputs;
             input < driver->inputs + driver->input_count; input++) {
            int width = devices && is_driven_by_device(devices, input->signal)
                            ? 0
                            : host_describe(input->signal).width;
            for (struct pin pin = {input->signal}; pin.bit < width && (width > 1) == round % 2;
                 pin.bit++)
                if (driver_is_free(driver, pin) && !input->is_set)
                    add_guess(&guesses,
                              (struct reset){pin, driver_level(driver, pin) == round / 2});
        }
    }
    return guesses;
}

/* Tries once more with every register starting at 0, and says so if that gives sync. The real run
 * still starts from X, since the design may yet reset itself. */
static void blame_unknowns(struct driver *driver, const struct subject *subject)
{
    if (!options_any(&driver->run->plusargs, OPTIONS(OPT_ZERO, OPT_TIMEOUT)) &&
        try_out(driver, subject, true) == TRIAL_LIT)
        log_note(driver->run, "in a trial, it gave a sync at once only with +gamevpi.zero; without "
                              "that, it is waited for in case it resets itself");
}

static bool has_named_reset(const struct driver *driver)
{
    return driver->reset_count &&
           name_fit(host_name(driver->resets[0].pin.signal, NAME_ALONE), &reset_vocabulary);
}

static void choose_reset(struct driver *driver, const struct subject *subject)
{
    enum outcome_of_trial first = try_out(driver, subject, false), outcome = first, best = first;
    if (first == TRIAL_LIT || first == TRIAL_UNDER_WAY)
        return;
    struct guesses guesses = list_guesses(driver, subject->devices);
    const struct driver original = *driver;
    bool has_sync = first == TRIAL_BLACK;
    /* Digits, LEDs and a serial line may well be quiet for longer than a trial. */
    bool may_be_quiet =
        subject->devices && !subject->devices->spi.count && !subject->devices->plot.count;
    /* In a design that is running, another input would only change what it shows. */
    bool is_running = has_sync
                          ? has_named_reset(driver)
                          : may_be_quiet && (first == TRIAL_COUNTING || has_named_reset(driver));
    int most = is_running ? driver->reset_count : has_sync ? MOST_FOR_BLACK : MOST_FOR_DEAD;
    int count = (int)min64(guesses.count, most), chosen = -1;
    for (int i = 0; i < count && outcome != TRIAL_LIT && outcome != TRIAL_UNDER_WAY; i++) {
        /* A counter that runs with no sync is weak evidence, so it is accepted only for the known
         * reset's other level. */
        bool is_other_level = i < original.reset_count;
        *driver = original;
        driver_replace_reset(driver, guesses.items[i]);
        outcome = try_out(driver, subject, false);
        if (outcome < best && (outcome != TRIAL_COUNTING || (is_other_level && !may_be_quiet))) {
            best = outcome;
            chosen = i;
        }
    }
    if (outcome != TRIAL_UNDER_WAY) {
        *driver = original;
        if (chosen >= 0) {
            driver_replace_reset(driver, guesses.items[chosen]);
            log_note(driver->run,
                     "the first guess at the reset gave %s, and this one was found by trial",
                     has_sync           ? "a black picture"
                     : subject->devices ? "no output"
                                        : "no sync");
        }
        if (best >= TRIAL_COUNTING && !subject->devices)
            blame_unknowns(driver, subject);
    }
    free(guesses.items);
}

void trials_choose_reset(struct driver *driver, const struct wiring *wiring)
{
    choose_reset(driver, &(struct subject){*wiring});
}

void trials_choose_reset_for_devices(struct driver *driver, const struct board_pins *pins)
{
    struct subject subject = {.devices = pins};
    struct handles outputs = {0};
    host_list(&outputs, driver->design, THE_OUTPUTS);
    for (int i = 0; i < outputs.count && i < MAX_TAPS; i++)
        subject.wiring.taps[subject.wiring.tap_count++] = (struct tap){
            outputs.items[i], 0, (int)min64(host_describe(outputs.items[i]).width, LOGIC_MAX_BITS),
            WIRE_LINE};
    free(outputs.items);
    choose_reset(driver, &subject);
}
