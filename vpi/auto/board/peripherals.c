#include "auto/board/peripherals.h"

#include <stdlib.h>

#include "auto/board/keys.h"
#include "auto/board/wired_digits.h"
#include "base/names.h"
#include "devices/digits.h"
#include "devices/displays/plotter.h"
#include "devices/displays/spi.h"
#include "devices/keyboard.h"
#include "devices/leds.h"
#include "devices/pad.h"
#include "devices/serial.h"
#include "devices/strip.h"
#include "run/log.h"
#include "run/outputs/recorder.h"

static bool set_input(void *driver, struct pin pin, bool level)
{
    bool is_input = driver_input(driver, pin.signal) != NULL;
    if (is_input)
        driver_set(driver, pin, level);
    return is_input;
}

struct board *peripherals_make_board(struct driver *driver)
{
    struct board *board = board_of(driver->run);
    if (driver->fastest) {
        board->set_input = set_input;
        board->driver = driver;
        board->ticks_a_second = driver->clocks->ticks_a_second;
        board->has_guessed_rate = !driver->fastest->origin;
    }
    return board;
}

struct screen *peripherals_make_screen(const struct board_pins *pins, const struct driver *driver,
                                       struct call_site *site)
{
    struct board *board = board_of(site->run);
    const struct options *options = run_plusargs(site->run, OPTIONS(SOURCE_PLUSARGS));
    if (board->has_guessed_rate)
        log_note(site->run,
                 "nothing gives the clock's rate, so it is taken as %.6g MHz; if that is wrong, "
                 "give +gamevpi.hz=",
                 driver->fastest->hz / 1e6);
    board->has_guessed_rate = false;
    if (pins->spi.count)
        return spi_attach(board, site, pins->spi.items, options);
    if (pins->plot.count)
        return plotter_attach(board, site, (struct pin){driver->clock}, pins->plot.items, options);
    return surface_show_board(board, site);
}

static struct slices lowest_first(const struct slices *slices)
{
    struct slices reversed = {.count = slices->count};
    for (int i = 0; i < slices->count; i++)
        reversed.items[i] = slices->items[slices->count - 1 - i];
    return reversed;
}

static struct pin find_added_pin(const struct driver *driver, const char *prefix, struct slice line)
{
    char *name = string_format("%s%s", prefix, host_name(line.signal, NAME_ALONE));
    struct pin pin = find_pin(driver->design, name);
    free(name);
    return pin;
}

/* Returns the pin through which a device drives a line: the input itself, or the register that the
 * command adds to an inout. The pin has no signal if the line is neither. */
static struct pin claim(struct driver *driver, struct slice line)
{
    struct pin pin = find_added_pin(driver, OPEN_DRAIN_PREFIX, line);
    if (!pin.signal && driver_claim(driver, slice_pin(line)))
        return slice_pin(line);
    return pin;
}

/* Leaves off a device whose pins cannot be driven. That is an error only if a plusarg named
 * them. */
static bool leave_off(struct run *run, enum option option, struct slices *pins, struct error *error)
{
    pins->count = 0;
    return !option_given(&run->plusargs, option) ||
           FAIL(error,
                "+gamevpi.%s=%s: a pin that the device drives must be an input, and neither a "
                "clock nor a reset",
                option_specs[option].name, option_text(&run->plusargs, option));
}

static bool attach_keyboard(struct slices *pins, struct driver *driver, struct error *error)
{
    struct ps2_pins ps2 = {claim(driver, pins->items[0]), claim(driver, pins->items[1])};
    if (!ps2.clock.signal || !ps2.data.signal)
        return leave_off(driver->run, OPT_KEYBOARD, pins, error);
    ps2.heard_data = find_added_pin(driver, LINE_PREFIX, pins->items[1]);
    if (ps2.heard_data.signal)
        ps2.heard_clock = find_added_pin(driver, LINE_PREFIX, pins->items[0]);
    keyboard_attach(driver->run->board, ps2);
    return true;
}

static bool attach_pad(struct slices *pins, struct driver *driver, struct error *error)
{
    static const struct vocabulary snes = {"snes"};
    const struct options *plusargs = &driver->run->plusargs;
    if (!driver_claim(driver, slice_pin(pins->items[2])))
        return leave_off(driver->run, OPT_PAD, pins, error);
    pad_attach(driver->run->board, slice_pin(pins->items[0]), slice_pin(pins->items[1]),
               slice_pin(pins->items[2]),
               option_given(plusargs, OPT_CONSOLE)
                   ? option_is(plusargs, OPT_CONSOLE, "snes")
                   : name_fit(host_name(pins->items[0].signal, NAME_ALONE), &snes) != FITS_NOT);
    return true;
}

static bool attach_serial(struct slices *pins, struct driver *driver, bool takes_keys,
                          struct error *error)
{
    struct slice *rx = &pins->items[1];
    bool sends_keys = rx->signal && takes_keys;
    if (sends_keys && !driver_claim(driver, slice_pin(*rx)) &&
        !leave_off(driver->run, OPT_SERIAL, &(struct slices){0}, error))
        return false;
    if (!sends_keys || driver_is_free(driver, slice_pin(*rx)) ||
        !driver_input(driver, rx->signal)) {
        *rx = (struct slice){0};
        pins->count = pins->items[0].signal ? 1 : 0;
    }
    serial_attach(driver->run->board, slice_pin(pins->items[0]), slice_pin(*rx),
                  option_number(&driver->run->plusargs, OPT_BAUD, 0));
    return true;
}

static bool attach_keycode(const struct driver *driver)
{
    struct handles found = signals_named(driver->design, KEYCODE_REGISTER);
    const char *given = option_text(&driver->run->plusargs, OPT_KEYBOARD);
    bool is_attached = found.count && !given;
    if (is_attached)
        keycode_attach(driver->run->board, found.items[0]);
    free(found.items);
    return is_attached;
}

static bool attach_controls(struct board_pins *pins, struct driver *driver, struct screen *screen,
                            struct error *error)
{
    bool is_driven = driver->fastest != NULL;
    if (!is_driven)
        pins->keyboard.count = pins->pad.count = pins->switches.count = 0;
    if (!keys_are_wanted(driver->run) && !strip_is_wanted(&driver->run->plusargs))
        pins->switches.count = 0;
    if (pins->keyboard.count && !attach_keyboard(&pins->keyboard, driver, error))
        return false;
    if (pins->pad.count && !attach_pad(&pins->pad, driver, error))
        return false;
    bool has_keycode = is_driven && attach_keycode(driver);
    bool serial_takes_keys =
        is_driven && !has_keycode && !pins->keyboard.count && keys_are_wanted(driver->run);
    if (pins->serial.count && !attach_serial(&pins->serial, driver, serial_takes_keys, error))
        return false;
    struct slices switches = lowest_first(&pins->switches);
    return !is_driven || keys_bind(driver, screen, &switches, error);
}

static bool attach_digits(const struct board_pins *pins, const struct driver *driver,
                          struct error *error)
{
    struct run *run = driver->run;
    struct slices segments = lowest_first(&pins->digits), anodes = lowest_first(&pins->anodes);
    struct digits_wiring wiring =
        wired_digits_find(&segments, &anodes, driver->design, &run->plusargs);
    if (!digits_attach(run->board, &segments, &anodes, &run->plusargs, error))
        return false;
    digits_set_wiring(run->board->digits, wiring);
    return true;
}

bool peripherals_attach(struct board_pins *pins, struct driver *driver, struct screen *screen,
                        struct error *error)
{
    struct run *run = driver->run;
    struct board *board = run->board;
    struct slices leds = lowest_first(&pins->leds);
    board_follow(board, screen);
    if ((pins->digits.count && !attach_digits(pins, driver, error)) ||
        !attach_controls(pins, driver, screen, error))
        return false;
    if (leds.count)
        leds_attach(board, &leds);
    if (board->digits || board->leds || board->switch_count)
        strip_offer(board);
    struct text words = {0};
    pins_describe(pins, &words);
    if (words.length)
        log_note(run, "board:%s", words.data);
    text_free(&words);
    return true;
}

struct waiter {
    struct sink sink;
    int frames_left;
};

/* The run goes on for two frames after a device's last byte: the one under way, and one that shows
 * the effect. */
static void extend_run(struct sink *sink, struct screen *screen)
{
    struct waiter *waiter = (struct waiter *)sink;
    if (screen->run->board->senders)
        waiter->frames_left = 2;
    else if (waiter->frames_left > 0)
        waiter->frames_left--;
    if (waiter->frames_left && screen->frames == screen->limit)
        screen->limit++;
}

static void save_last_frame(struct sink *sink, struct screen *screen)
{
    (void)sink;
    const struct frame *frame = screen_as_saved(screen, screen_picture(screen, NULL));
    if (frame)
        recorder_save(screen->site, frame, NULL,
                      (int)option_number(&screen->run->plusargs, OPT_SCALE, 1));
}

void peripherals_await_keys(struct screen *screen, bool saves_last_frame)
{
    struct waiter *waiter = RUN_NEW(screen->run, struct waiter);
    waiter->sink =
        (struct sink){.frame = extend_run, .close = saves_last_frame ? save_last_frame : NULL};
    screen_add_sink(screen, &waiter->sink);
}
