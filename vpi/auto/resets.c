#include "auto/resets.h"

#include <stdlib.h>
#include <string.h>

#include "auto/board/pins.h"
#include "base/names.h"
#include "io/programs/brief.h"

/* A pin that the command has traced to the resets of some blocks: see BRIEF_RESET_PIN. */
struct reaching_pin {
    struct reset reset;
    long registers;
    bool is_certain; /* it reaches an event list, or a signal that is named as a reset */
};

struct reaching_pins {
    struct reaching_pin *items;
    int count;
};

/* The caller frees the items. */
static struct reaching_pins list_reaching(const struct driver *driver)
{
    struct reaching_pins pins = {0};
    struct words lines = brief_read(BRIEF_RESET_PIN);
    for (int i = 0; i < lines.count; i++) {
        char *rest;
        struct reaching_pin it = {.registers = strtol(lines.items[i], &rest, 10)};
        it.is_certain = strtol(rest, &rest, 10);
        it.reset.is_active_low = !strtol(rest, &rest, 10);
        it.reset.pin = find_pin(driver->design, rest + 1);
        if (it.reset.pin.signal) {
            GROW(pins.items, pins.count);
            pins.items[pins.count++] = it;
        }
    }
    words_free(&lines);
    return pins;
}

/* Returns whether the design uses the pin only as an active-low reset. A debouncer clears a
 * register or two while its pin is at rest, so that does not count. */
static bool is_only_used_low(const struct driver *driver, struct pin pin)
{
    struct reaching_pins pins = list_reaching(driver);
    bool is_low = false, is_high = false;
    for (const struct reaching_pin *it = pins.items; it < pins.items + pins.count; it++) {
        if (!pin_is(it->reset.pin, pin))
            continue;
        is_high |= !it->reset.is_active_low;
        is_low |= it->reset.is_active_low && (it->is_certain || it->registers > 2);
    }
    free(pins.items);
    return is_low && !is_high;
}

/* A name such as rst_n is a promise, which the design's use of the pin cannot overrule. */
static bool is_active_low(const struct driver *driver, struct pin pin)
{
    const struct options *plusargs = &driver->run->plusargs;
    if (option_given(plusargs, OPT_RESET_ACTIVE))
        return option_part(plusargs, OPT_RESET_ACTIVE, driver->reset_count) == 0;
    return name_is_active_low(host_name(pin.signal, NAME_ALONE)) || is_only_used_low(driver, pin);
}

static bool add(struct driver *driver, struct pin pin)
{
    const struct input_pin *input = driver_input(driver, pin.signal);
    if (!input || input->is_clock || driver->reset_count == MAX_RESETS)
        return false;
    struct reset reset = {pin, is_active_low(driver, pin)};
    driver->resets[driver->reset_count++] = reset;
    return true;
}

bool resets_find_named(struct driver *driver, struct error *error)
{
    const char *given = option_text(&driver->run->plusargs, OPT_RESET);
    for (int i = 0; i < driver->input_count && !given; i++)
        if (name_fit(host_name(driver->inputs[i].signal, NAME_ALONE), &reset_vocabulary) &&
            !driver->inputs[i].digits[1])
            add(driver, (struct pin){driver->inputs[i].signal});
    struct words names = {0};
    words_add_split(&names, given && strcmp(given, "none") != 0 ? given : "", ",");
    bool is_valid = true;
    for (int i = 0; i < names.count && is_valid; i++)
        is_valid = add(driver, find_pin(driver->design, names.items[i]));
    words_free(&names);
    return is_valid ||
           FAIL(error,
                "+gamevpi.reset=%s: a reset must be an input of the design, or one bit of "
                "one, and there may be up to %d",
                given, MAX_RESETS);
}

static struct pin first_button(const struct driver *driver)
{
    struct pin centre = find_pin(driver->design, "btnC");
    return centre.signal ? centre : find_pin(driver->design, "KEY[0]");
}

/* A button's debouncer is also cleared at one level: the one at which the button rests. So only an
 * event list or a name such as rst_n shows that a pin should rest at another level than its own
 * name suggests. */
static bool may_be_reset(const struct driver *driver, const struct reaching_pin *it)
{
    static const struct vocabulary controls = {"left right up down dn fire jump flap shoot start "
                                               "enter serve launch pause rx rxd en enable"};
    static const struct vocabulary arrows = {"btnl btnr btnu btnd"};
    struct pin pin = it->reset.pin;
    if (!driver_is_free(driver, pin) || option_is(&driver->run->plusargs, OPT_RESET_ACTIVE,
                                                  it->reset.is_active_low ? "high" : "low"))
        return false;
    const char *name = host_name(pin.signal, NAME_ALONE);
    if (name_fit(name, &controls) || pin_fits_keyboard(name) ||
        (name_fit(name, &arrows) && it->registers < 2))
        return false;
    return driver_level(driver, pin) == it->reset.is_active_low ||
           (it->is_certain && it->registers > 1 && !driver_input(driver, pin.signal)->is_set);
}

static void add_reaching(struct driver *driver, struct reset reset)
{
    bool is_there = false;
    for (int i = 0; i < driver->reset_count; i++)
        is_there |= pin_is(driver->resets[i].pin, reset.pin);
    if (!is_there && driver->reset_count < MAX_RESETS) {
        reset.is_shared = !pin_is(reset.pin, first_button(driver));
        driver->resets[driver->reset_count++] = reset;
    }
}

/* A pin that resets one register may be any button, so it is taken only if there is no other. The
 * board's first button is taken in either case, and wins a tie. */
void resets_find_unnamed(struct driver *driver)
{
    const struct options *plusargs = &driver->run->plusargs;
    if (driver->reset_count || option_given(plusargs, OPT_RESET))
        return;
    struct reaching_pins pins = list_reaching(driver);
    const struct reaching_pin *best = NULL, *end = pins.items + pins.count;
    for (const struct reaching_pin *it = pins.items; it < end; it++)
        if (pin_is(it->reset.pin, first_button(driver)) && may_be_reset(driver, it))
            add_reaching(driver, it->reset);
    for (const struct reaching_pin *it = pins.items; it < end; it++) {
        if (!may_be_reset(driver, it))
            continue;
        if (it->registers > 1)
            add_reaching(driver, it->reset);
        if (!best || it->registers >= best->registers)
            best = it;
    }
    if (!driver->reset_count && best)
        add_reaching(driver, best->reset);
    free(pins.items);
    const struct input_pin *button = driver_input(driver, first_button(driver).signal);
    if (!driver->reset_count && button && !(button->is_set && !button->digits[1]))
        add(driver, first_button(driver));
}
