#include "auto/trial.h"

#include <assert.h>
#include <stdlib.h>

#include "auto/power_up/power_up.h"
#include "auto/stillness.h"
#include "base/names.h"
#include "base/number.h"
#include "run/copies.h"
#include "run/log.h"

/* The best outcome comes first. */
enum trial_outcome {
    TRIAL_LIT = COPY_IS_GONE + 1,
    TRIAL_BLACK,
    TRIAL_COUNTING, /* there is no sync yet, but the design may be in a power-up delay */
    TRIAL_DEAD,
    TRIAL_UNDER_WAY /* this process is the trial */
};

enum {
    CLOCKS_BETWEEN_POLLS = 7, /* a prime, so that a short pulse is met sooner or later */
    DEAD_CLOCKS = 4 * STILLNESS_CLOCKS,
    DARK_CLOCKS = 6000000,
    PULSE_CHANGES = 3,
    /* How many guesses are tried. A dead trial ends at once, and a black one takes a frame. */
    MOST_FOR_DEAD = 40,
    MOST_FOR_BLACK = 3,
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
    bool is_from_zeros; /* registers start at 0, and the trial passes if the sync moves */
    int64_t clocks;
    uint64_t levels[MAX_TAPS];
    int line_changes, vsync_changes;
    struct handles variables; /* listed only once the sync has been slow to come */
    struct text state;
    struct deferred poll;
};

static void give_up_in_time(struct trial *trial)
{
    static_assert(STILLNESS_CLOCKS % CLOCKS_BETWEEN_POLLS == 0, "a poll must fall on that clock");
    if (!trial->variables.items)
        trial->variables = variables_within(trial->driver->design, THE_REGISTERS);
    bool is_still = stillness_holds(&trial->variables, &trial->state);
    if (trial->clocks >= DEAD_CLOCKS)
        copy_answer(trial->parent, is_still ? TRIAL_DEAD : TRIAL_COUNTING, NULL, 0);
}

/* X counts as light, so that no trial hides a register that has no reset. */
static void poll_pins(void *context)
{
    struct trial *trial = context;
    const struct wiring *wiring = &trial->subject.wiring;
    uint32_t color_bits = color_used_bits(&wiring->format);
    bool is_lit = trial->subject.devices != NULL, line_has_moved = false, vsync_has_moved = false;
    for (const struct tap *tap = wiring->taps; tap < wiring->taps + wiring->tap_count; tap++) {
        struct logic value = read_logic(tap->signal);
        uint64_t bits = (value.bits | value.unknown) >> tap->from & low_bits(tap->width);
        bool is_sync = tap->to == WIRE_LINE || tap->to == WIRE_VSYNC;
        if (tap->to < WIRE_LINE) {
            is_lit |= (bits << tap->to & color_bits) != 0;
        } else if (is_sync && logic_level(value, tap->from) != LEVEL_UNKNOWN) {
            uint64_t *before = &trial->levels[tap - wiring->taps];
            if (tap->to == WIRE_LINE)
                line_has_moved |= bits != *before;
            else
                vsync_has_moved |= bits != *before;
            *before = bits;
        }
    }
    if (line_has_moved)
        trial->line_changes++;
    if (vsync_has_moved)
        trial->vsync_changes++;
    trial->clocks += CLOCKS_BETWEEN_POLLS;
    bool is_alive = trial->line_changes > PULSE_CHANGES;
    if (is_alive && (is_lit || wiring->format.kind == COLOR_INDEXED || trial->is_from_zeros))
        copy_answer(trial->parent, TRIAL_LIT, NULL, 0);
    if (is_alive && (trial->vsync_changes > PULSE_CHANGES || trial->clocks > DARK_CLOCKS))
        copy_answer(trial->parent, TRIAL_BLACK, NULL, 0);
    if (!is_alive && trial->clocks % STILLNESS_CLOCKS == 0)
        give_up_in_time(trial);
    host_defer(AFTER_DELAY, 2 * (uint64_t)CLOCKS_BETWEEN_POLLS * trial->driver->half_period,
               &trial->poll);
}

static enum trial_outcome run_trial(struct driver *driver, const struct subject *subject,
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
        return outcome == COPY_IS_GONE ? TRIAL_DEAD : (enum trial_outcome)outcome;
    }
    struct trial *trial = RUN_NEW(run, struct trial);
    *trial = (struct trial){copy, driver, *subject, is_from_zeros, .poll = {poll_pins, trial}};
    run->ending = ENDING_ABORTED; /* so that nothing else of the run starts */
    if (option_is_on(&run->plusargs, OPT_ZERO) || is_from_zeros)
        power_up_from_zeros(run);
    driver_start(driver);
    host_defer(AFTER_DELAY, driver->clocks->reset_ends - driver->half_period, &trial->poll);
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

/* Adds a guess for each free bit of the inputs, either of the buses or of the single pins.
 * `is_active_now` says whether the level that the bit has now is the one that would reset. */
static void guess_inputs(struct guesses *guesses, const struct driver *driver,
                         const struct board_pins *devices, bool wants_buses, bool is_active_now)
{
    for (int i = 0; i < driver->input_count; i++) {
        const struct input_pin *input = &driver->inputs[i];
        int width = host_describe(input->signal).width;
        if (input->is_set || (width > 1) != wants_buses ||
            (devices && is_driven_by_device(devices, input->signal)))
            continue;
        for (struct pin pin = {input->signal}; pin.bit < width; pin.bit++) {
            bool is_high = driver_level(driver, pin);
            if (driver_is_free(driver, pin))
                add_guess(guesses, (struct reset){pin, .is_active_low = is_high != is_active_now});
        }
    }
}

/* The other level of the first guess comes first. Next is any input that may be holding the design
 * in reset, single pins before buses; and last, any that it may need a pulse on. */
static struct guesses list_guesses(const struct driver *driver, const struct board_pins *devices)
{
    struct guesses guesses = {0};
    for (int i = 0; i < driver->reset_count; i++)
        add_guess(&guesses,
                  (struct reset){driver->resets[i].pin, !driver->resets[i].is_active_low});
    guess_inputs(&guesses, driver, devices, false, true);
    guess_inputs(&guesses, driver, devices, true, true);
    guess_inputs(&guesses, driver, devices, false, false);
    guess_inputs(&guesses, driver, devices, true, false);
    return guesses;
}

/* Tries once more with every register starting at 0, and says so if that gives sync. The real run
 * still starts from X, since the design may yet reset itself. */
static void blame_unknowns(struct driver *driver, const struct subject *subject)
{
    if (!options_any(&driver->run->plusargs, OPTIONS(OPT_ZERO, OPT_TIMEOUT)) &&
        run_trial(driver, subject, true) == TRIAL_LIT)
        log_note(driver->run,
                 "the design gives a sync only if its registers start at 0: reset its counters, or "
                 "add +gamevpi.zero\nthe run goes on, in case the design resets itself later");
}

static bool has_named_reset(const struct driver *driver)
{
    return driver->reset_count &&
           name_fit(host_name(driver->resets[0].pin.signal, NAME_ALONE), &reset_vocabulary);
}

static const char *describe_failure(enum trial_outcome outcome, const struct subject *subject)
{
    if (outcome == TRIAL_BLACK)
        return "a black picture";
    return subject->devices ? "no output" : "no sync";
}

static void choose_reset(struct driver *driver, const struct subject *subject)
{
    enum trial_outcome first = run_trial(driver, subject, false), outcome = first, best = first;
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
    int most = has_sync ? MOST_FOR_BLACK : MOST_FOR_DEAD;
    if (is_running)
        most = driver->reset_count;
    int count = (int)min64(guesses.count, most), chosen = -1;
    for (int i = 0; i < count && outcome != TRIAL_LIT && outcome != TRIAL_UNDER_WAY; i++) {
        /* A counter that runs with no sync is weak evidence, so it is accepted only for the known
         * reset's other level. */
        bool is_other_level = i < original.reset_count;
        *driver = original;
        driver_replace_reset(driver, guesses.items[i]);
        outcome = run_trial(driver, subject, false);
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
                     describe_failure(first, subject));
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
    for (int i = 0; i < outputs.count && i < MAX_TAPS; i++) {
        int width = (int)min64(host_describe(outputs.items[i]).width, LOGIC_MAX_BITS);
        subject.wiring.taps[subject.wiring.tap_count++] =
            (struct tap){outputs.items[i], .width = width, .to = WIRE_LINE};
    }
    free(outputs.items);
    choose_reset(driver, &subject);
}
