#include "auto/driver.h"

#include <stdlib.h>
#include <string.h>

#include "auto/resets.h"
#include "base/names.h"

/* Reset lasts RESET_CLOCKS cycles of the slowest clock. A clock that is over MOST_TIMES_SLOWER
 * times slower than the fastest is taken for a timekeeper, and does not count. */
enum { RESET_CLOCKS = 16, MOST_TIMES_SLOWER = 64 };

static const struct vocabulary supply = {.whole_names = "vpwr vdd vcc vccd vdda vpb vapwr vdpwr"};
static const struct vocabulary ground = {.whole_names = "vgnd vss gnd vssd vssa vnb"};

struct input_pin *driver_input(const struct driver *driver, handle_t signal)
{
    for (int i = 0; i < driver->input_count; i++)
        if (driver->inputs[i].signal == signal)
            return &driver->inputs[i];
    return NULL;
}

static char *digit_of(const struct driver *driver, struct pin pin)
{
    char *digits = driver_input(driver, pin.signal)->digits;
    return digits + strlen(digits) - 1 - pin.bit;
}

bool driver_has_reset_on(const struct driver *driver, struct pin pin)
{
    for (int i = 0; i < driver->reset_count; i++)
        if (pin_is(driver->resets[i].pin, pin) && !driver->resets[i].is_shared)
            return true;
    return false;
}

bool driver_is_free(const struct driver *driver, struct pin pin)
{
    const struct input_pin *input = pin.signal ? driver_input(driver, pin.signal) : NULL;
    return input && !input->is_clock && !driver_has_reset_on(driver, pin) &&
           !(pin.bit < 32 && input->taken_bits >> pin.bit & 1);
}

bool driver_claim(struct driver *driver, struct pin pin)
{
    bool is_free = driver_is_free(driver, pin) && pin.bit < 32;
    if (is_free)
        driver_input(driver, pin.signal)->taken_bits |= 1U << pin.bit;
    return is_free;
}

bool driver_level(const struct driver *driver, struct pin pin)
{
    return *digit_of(driver, pin) == '1';
}

void driver_replace_reset(struct driver *driver, struct reset reset)
{
    int old = 0;
    while (old < driver->reset_count && !pin_is(driver->resets[old].pin, reset.pin))
        old++;
    if (old == MAX_RESETS)
        old--; /* The list is full, so its last reset is dropped. */
    else if (old == driver->reset_count)
        driver->reset_count++;
    driver->resets[old] = driver->resets[0];
    driver->resets[0] = reset;
}

static void set_resets(struct driver *driver)
{
    bool is_active = driver->is_in_reset || driver->is_reset_pressed;
    for (const struct reset *reset = driver->resets; reset < driver->resets + driver->reset_count;
         reset++)
        *digit_of(driver, reset->pin) = is_active == reset->is_active_low ? '0' : '1';
}

static void write_inputs(struct driver *driver)
{
    for (int i = 0; i < driver->input_count; i++)
        if (!driver->inputs[i].is_clock || host_now() == 0)
            host_write(driver->inputs[i].signal, driver->inputs[i].digits);
}

static void write_reset(struct driver *driver, bool is_in_reset)
{
    driver->is_in_reset = is_in_reset;
    set_resets(driver);
    write_inputs(driver);
}

static void write_changes(void *context)
{
    struct driver *driver = context;
    driver->is_write_due = false;
    write_inputs(driver);
}

/* Clocks rise at even multiples of the half period, so the write is put off until an odd one. */
static void write_soon(struct driver *driver)
{
    uint64_t period = 2 * driver->half_period;
    if (driver->run->phase != PHASE_SIMULATING || driver->is_write_due)
        return;
    driver->is_write_due = true;
    driver->write_changes = (struct deferred){write_changes, driver};
    host_defer(AFTER_DELAY, period - (host_now() + driver->half_period) % period,
               &driver->write_changes);
}

void driver_set(struct driver *driver, struct pin pin, bool level)
{
    *digit_of(driver, pin) = level ? '1' : '0';
    write_soon(driver);
}

void driver_press_reset(struct driver *driver, bool is_pressed)
{
    driver->is_reset_pressed = is_pressed;
    set_resets(driver);
    write_soon(driver);
}

static void end_reset(void *context)
{
    write_reset(context, false);
}

static void start_clocks(void *context)
{
    struct driver *driver = context;
    write_reset(driver, true);
    driver->step.run = end_reset;
    const struct clocks *clocks = driver->clocks;
    host_defer(AFTER_DELAY, clocks->reset_ends - host_now(), &driver->step);
    for (int i = 0; i < clocks->count; i++)
        if (!clocks->sources[i]->pll && clocks->sources[i]->is_read)
            host_start_clock(&clocks->sources[i]->drive, clocks->first_edge - host_now());
}

/* Reset starts inactive, so that a design that waits for its edge gets one. */
static void on_time_zero(void *context)
{
    struct driver *driver = context;
    write_reset(driver, false);
    driver->step.run = start_clocks;
    host_defer(AFTER_DELAY, driver->half_period, &driver->step);
}

void driver_start(struct driver *driver)
{
    driver->run->results.clock_ticks = 2 * driver->half_period;
    plls_start(driver->clocks);
    driver->step = (struct deferred){on_time_zero, driver};
    host_defer(AFTER_DELAY, 0, &driver->step);
}

/* Returns whether the input must be high to do nothing, or to let the design run. */
static bool idles_high(const char *name)
{
    static const struct vocabulary enables = {"locked plllocked clklocked",
                                              "en ena enable ce clken"};
    static const struct vocabulary serial = {"rx rxd uartrx ps"};
    bool is_asserted =
        name_fit(name, &enables) || name_fit(name, &serial) || name_fit(name, &supply);
    return name_is_active_low(name) ? !is_asserted : is_asserted;
}

static void add_input(struct driver *driver, handle_t signal)
{
    size_t width = (size_t)host_describe(signal).width;
    char *digits = run_keep(driver->run, memory_zeroed(width + 1, 1));
    memset(digits, idles_high(host_name(signal, NAME_ALONE)) ? '1' : '0', width);
    GROW(driver->inputs, driver->input_count);
    driver->inputs[driver->input_count++] = (struct input_pin){signal, digits};
}

/* Power pins are often `inout`. A testbench with no ports has only its own signals to go by. */
static void list_inputs(struct driver *driver, bool is_driven)
{
    struct handles pins = {0};
    host_list(&pins, driver->design, THE_INPUTS);
    int inputs = pins.count;
    bool is_testbench = !inputs && !is_driven;
    host_list(&pins, driver->design, is_testbench ? THE_SIGNALS : THE_OUTPUTS);
    for (int i = 0; i < pins.count; i++) {
        const char *name = host_name(pins.items[i], NAME_ALONE);
        if (i < inputs || is_testbench || name_fit(name, &supply) || name_fit(name, &ground))
            add_input(driver, pins.items[i]);
    }
    free(pins.items);
    run_keep(driver->run, driver->inputs);
}

static bool find_clocks(struct driver *driver, struct error *error)
{
    const char *given = option_text(&driver->run->plusargs, OPT_CLK);
    driver->clock = given ? find_pin(driver->design, given).signal : NULL;
    if (given && !driver->clock)
        return FAIL(error, "+gamevpi.clk=%s: the design has no 1-bit signal of that name", given);
    enum name_fit best = FITS_NOT;
    bool has_oscillator = false;
    for (int i = 0; i < driver->clocks->pll_count; i++)
        has_oscillator |= driver->clocks->plls[i]->is_oscillator;
    for (struct input_pin *input = driver->inputs; input < driver->inputs + driver->input_count;
         input++) {
        const char *name = host_name(input->signal, NAME_ALONE);
        enum name_fit fit = driver->input_count == 1 && !has_oscillator
                                ? FITS_WHOLE
                                : name_fit(name, &clock_vocabulary);
        input->is_clock = input->signal == driver->clock || (fit && !input->digits[1]);
        if (!input->is_clock)
            continue;
        /* The second pin of a differential clock is the inverse of the first. */
        bool is_inverted = name_is_active_low(name) && input->signal != driver->clock;
        *input->digits = is_inverted ? '1' : '0';
        if (!given && !is_inverted && fit > best) {
            driver->clock = input->signal;
            best = fit;
        }
    }
    return driver->clock || has_oscillator ||
           FAIL(error, "no input looks like a clock: name its clock with +gamevpi.clk=");
}

/* An inverted pin belongs to the one whose name starts most like its own. */
static void pair_pins(const struct driver *driver, struct clock_source *inverted)
{
    size_t most = 0;
    for (int i = 0; i < driver->clocks->count; i++) {
        struct clock_source *other = driver->clocks->sources[i];
        size_t shared = shared_prefix_length(other->name, inverted->name);
        if (!other->pll && *driver_input(driver, other->drive.signal)->digits == '0' &&
            shared > most) {
            inverted->complement = other;
            most = shared;
        }
    }
}

static void add_clock_pins(struct driver *driver)
{
    struct clocks *clocks = driver->clocks;
    const char *pixel_clock = option_text(&driver->run->plusargs, OPT_PIXEL_CLOCK);
    for (int i = 0; i < driver->input_count; i++) {
        if (!driver->inputs[i].is_clock)
            continue;
        struct clock_source *pin = clocks_add_pin(clocks, driver->inputs[i].signal);
        pin->is_main = driver->inputs[i].signal == driver->clock;
        if (pin->is_main && pixel_clock && strcmp(pixel_clock, pin->name) == 0)
            pin->is_read = true;
    }
    for (int i = 0; i < clocks->count; i++)
        if (!clocks->sources[i]->pll &&
            *driver_input(driver, clocks->sources[i]->drive.signal)->digits == '1')
            pair_pins(driver, clocks->sources[i]);
}

/* Returns how many periods of the fastest clock make one of the slowest. The output of a PLL that
 * has to lock first has no period yet. It counts as the slowest allowed, so that it gets to run
 * during the reset. */
static uint64_t times_slower(const struct clocks *clocks, uint64_t fastest_period)
{
    uint64_t most = 1;
    for (int i = 0; i < clocks->count; i++) {
        uint64_t period = clock_period(clocks->sources[i]);
        uint64_t times =
            period ? (period + fastest_period - 1) / fastest_period : MOST_TIMES_SLOWER;
        if (clocks->sources[i]->is_read && times <= MOST_TIMES_SLOWER && times > most)
            most = times;
    }
    return most;
}

bool driver_time_clocks(struct driver *driver, struct error *error)
{
    struct clocks *clocks = driver->clocks;
    add_clock_pins(driver);
    driver->fastest = clocks_find_rates(clocks, error);
    if (!driver->fastest)
        return false;
    if (!driver->clock)
        driver->clock = driver->fastest->drive.signal;
    uint64_t period = clock_period(driver->fastest);
    driver->half_period = period / 2;
    clocks->first_edge = period;
    clocks->reset_ends = RESET_CLOCKS * times_slower(clocks, period) * period + driver->half_period;
    return true;
}

static bool is_whole_reset(const struct driver *driver, const struct input_pin *input)
{
    for (int i = 0; i < driver->reset_count; i++)
        if (driver->resets[i].pin.signal == input->signal && !input->digits[1])
            return true;
    return false;
}

static bool refuse_setting(const struct driver *driver, const char *setting, struct error *error)
{
    struct text names = {0};
    for (int i = 0; i < driver->input_count; i++)
        if (!driver->inputs[i].is_clock && !is_whole_reset(driver, &driver->inputs[i]))
            text_add_item(&names, host_name(driver->inputs[i].signal, NAME_ALONE));
    error_format(error, "+gamevpi.set=%s names no input that can be set; those are: %s", setting,
                 names.length ? names.data : "(none)");
    text_free(&names);
    return false;
}

static bool apply_setting(struct driver *driver, const char *setting, struct error *error)
{
    size_t length = strcspn(setting, "=");
    char *name = string_format("%.*s", (int)length, setting);
    struct pin bit = find_pin(driver->design, name);
    struct input_pin *input =
        driver_input(driver, bit.signal ? bit.signal : find_by_path(driver->design, name));
    free(name);
    if (!input || input->signal == driver->clock || is_whole_reset(driver, input))
        return refuse_setting(driver, setting, error);
    size_t count = bit.signal ? 1 : strlen(input->digits);
    input->is_set = true;
    input->is_clock = false;
    char *digits = bit.signal ? digit_of(driver, bit) : input->digits;
    if (setting[length] && logic_parse_digits(setting + length + 1, digits, count))
        return true;
    return FAIL(error,
                "+gamevpi.set=%s needs a value of at most %zu bit%s, such as 1, 0x1f or 0b101",
                setting, count, plural((long long)count));
}

static bool apply_settings(struct driver *driver, bool is_driven, struct error *error)
{
    const struct options *plusargs = &driver->run->plusargs;
    if (!is_driven && option_given(plusargs, OPT_SET))
        return FAIL(error,
                    "+gamevpi.set cannot be used under a testbench, which drives the inputs");
    struct words settings = {0};
    for (const struct option_value *list = NULL; (list = option_next(plusargs, OPT_SET, list));)
        words_add_split(&settings, list->text, ",");
    bool is_applied = true;
    for (int i = 0; i < settings.count && is_applied; i++)
        is_applied = apply_setting(driver, settings.items[i], error);
    words_free(&settings);
    return is_applied;
}

struct driver *driver_new(struct run *run, handle_t design, bool is_driven, struct error *error)
{
    struct driver *driver = RUN_NEW(run, struct driver);
    *driver = (struct driver){run, design, .clocks = clocks_of(run)};
    list_inputs(driver, is_driven);
    if (!find_clocks(driver, error) || !resets_find_named(driver, error) ||
        !apply_settings(driver, is_driven, error))
        return NULL;
    resets_find_unnamed(driver);
    return driver;
}

void driver_describe_reset(const struct driver *driver, struct text *words)
{
    text_add(words, " reset=%s", driver->reset_count ? "" : "none");
    for (int i = 0; i < driver->reset_count; i++) {
        text_add(words, "%s", i ? "," : "");
        pin_add_name(words, driver->resets[i].pin);
    }
}

void driver_describe_levels(const struct driver *driver, struct text *words)
{
    for (int i = 0; i < driver->reset_count; i++)
        text_add(words, "%s%s",
                 i ? "," : " reset_active=", driver->resets[i].is_active_low ? "low" : "high");
    const char *separator = " set=";
    for (const struct input_pin *input = driver->inputs;
         input < driver->inputs + driver->input_count; input++) {
        const char *significant = input->digits + strspn(input->digits, "0");
        if (input->is_clock || is_whole_reset(driver, input))
            continue;
        text_add(words, "%s%s=%s%s", separator, host_name(input->signal, NAME_ALONE),
                 strlen(significant) > 1 ? "0b" : "", *significant ? significant : "0");
        separator = ",";
    }
}
