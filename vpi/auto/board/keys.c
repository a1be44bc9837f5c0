#include "auto/board/keys.h"

#include <stdlib.h>
#include <string.h>

#include "auto/board/reset_button.h"
#include "base/names.h"
#include "devices/button.h"
#include "devices/pad.h"
#include "run/input.h"
#include "run/log.h"

enum { DIGIT_KEYS = 8, GAMEPAD_PINS = 3 };

/* A second input with such a name, as a second player has, gets the second key. */
static const struct {
    const char *keys[2];
    struct vocabulary vocabulary;
} usual_keys[] = {
    {{"Left", "A"}, {"left btnl buttonl keyl"}},
    {{"Right", "D"}, {"right btnr buttonr keyr"}},
    {{"Up", "W"}, {"up btnu buttonu keyu"}},
    {{"Down", "S"}, {"down dn btnd buttond keyd"}},
    {{"Space", "Shift"}, {"fire jump flap shoot action btnc buttonc", "btn button"}},
    {{"Enter", "Tab"}, {"start enter serve launch"}},
};

/* A pressed key gives the level that the input does not idle at. */
static void bind(const struct driver *driver, int key, struct pin pin)
{
    struct run *run = driver->run;
    button_bind(button_attach(run->board, pin, driver_level(driver, pin), &run->plusargs), key);
}

static bool bind_as_given(struct driver *driver, struct screen *screen, const char *given,
                          struct error *error)
{
    size_t length = strcspn(given, "=");
    char *name = string_format("%.*s", (int)length, given);
    int key = key_named(name, error);
    free(name);
    struct pin pin = given[length] ? find_pin(driver->design, given + length + 1) : (struct pin){0};
    if (key == KEY_NONE)
        return FAIL(error, "+gamevpi.key=%s: %s", given, error->message);
    if (driver_has_reset_on(driver, pin)) {
        reset_button_bind(driver, screen, key);
        return true;
    }
    if (!driver_is_free(driver, pin))
        return FAIL(
            error,
            "+gamevpi.key=%s needs an input of one bit, or one bit of an input, as in Space=sw[2]; "
            "not a clock, or a device's pin",
            given);
    bind(driver, key, pin);
    return true;
}

/* Binds the key unless it or the pin is taken, so the user's own bindings win. Returns whether it
 * did. */
static bool bind_if_free(const struct driver *driver, const char *key_name, struct pin pin)
{
    struct error ignored;
    int key = key_named(key_name, &ignored);
    bool is_free = driver_is_free(driver, pin) && !button_on(driver->run->board, pin) &&
                   !input_has_target(driver->run, key);
    if (is_free)
        bind(driver, key, pin);
    return is_free;
}

static void bind_by_name(const struct driver *driver, handle_t input)
{
    static const struct vocabulary banks = {"uiin btn btns button buttons key keys", NULL, "uio"};
    int width = host_describe(input).width;
    if (width == 1) {
        for (int i = 0; i < COUNT_OF(usual_keys); i++)
            if (name_fit(host_name(input, NAME_ALONE), &usual_keys[i].vocabulary) &&
                !bind_if_free(driver, usual_keys[i].keys[0], (struct pin){input}))
                bind_if_free(driver, usual_keys[i].keys[1], (struct pin){input});
    } else if (name_fit(host_name(input, NAME_ALONE), &banks)) {
        for (int bit = 0; bit < width && bit < DIGIT_KEYS; bit++)
            bind_if_free(driver, (char[]){(char)('0' + bit), '\0'}, (struct pin){input, bit});
    }
}

static bool plug_in_gamepad(struct driver *driver, struct screen *screen, struct error *error)
{
    struct pin latch = find_pin(driver->design, "ui_in[4]");
    for (int i = 0; i < GAMEPAD_PINS; i++)
        if (!driver_claim(driver, (struct pin){latch.signal, latch.bit + i}))
            return FAIL(error, "+gamevpi.gamepad needs Tiny Tapeout's input ui_in");
    gamepad_attach(driver->run->board, screen, latch, 2 * driver->half_period);
    return true;
}

/* A switch that is the reset, or already has a key, is drawn but gets no switch key. */
static void bind_switch(const struct driver *driver, struct pin pin)
{
    struct run *run = driver->run;
    struct board *board = run->board;
    int key = FIRST_SWITCH + board->switch_count;
    bool is_free = driver_is_free(driver, pin) && !button_on(board, pin),
         is_active_low = name_is_active_low(host_name(pin.signal, NAME_ALONE));
    struct button *button = button_attach(board, pin, is_active_low, &run->plusargs);
    board->switches[board->switch_count++] = button;
    if (!is_free)
        return;
    button->level = driver_level(driver, pin);
    if (button->level != is_active_low)
        input_start_down(run, key);
    button_bind(button, key);
}

bool keys_are_wanted(struct run *run)
{
    return options_any(&run->plusargs, OPTIONS(OPT_SHOW, OPT_INPUT, OPT_SAVE_INPUT, OPT_KEY,
                                               OPT_GAMEPAD, OPT_STRIP));
}

bool keys_bind(struct driver *driver, struct screen *screen, const struct slices *switches,
               struct error *error)
{
    struct run *run = driver->run;
    if (option_is_on(&run->plusargs, OPT_GAMEPAD) && !plug_in_gamepad(driver, screen, error))
        return false;
    for (const struct option_value *list = NULL;
         (list = option_next(&run->plusargs, OPT_KEY, list));) {
        char *bindings = run_keep(run, memory_copy_string(list->text)), *rest;
        for (char *one = strtok_r(bindings, ",", &rest); one; one = strtok_r(NULL, ",", &rest))
            if (!bind_as_given(driver, screen, one, error))
                return false;
    }
    for (int i = 0; i < driver->input_count && keys_are_wanted(run); i++)
        bind_by_name(driver, driver->inputs[i].signal);
    for (const struct slice *it = switches->items; it < switches->items + switches->count; it++) {
        if (!driver_input(driver, it->signal))
            return FAIL(error, "+gamevpi.switches= needs inputs, and %s is not one",
                        host_name(it->signal, NAME_ALONE));
        for (int bit = 0; bit < it->width && run->board->switch_count < MAX_SWITCHES; bit++)
            bind_switch(driver, (struct pin){it->signal, it->from + bit});
    }
    if (driver->reset_count && keys_are_wanted(run) && !input_has_target(run, KEY_RESET))
        reset_button_bind(driver, screen, KEY_RESET);
    if (*input_legend(run) && keys_are_wanted(run))
        log_note(run, "keys: %s", input_legend(run));
    return true;
}
