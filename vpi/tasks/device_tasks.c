/* Tasks that attach a board's devices, and play through them. */
#include "devices/button.h"
#include "devices/digits.h"
#include "devices/displays/spi.h"
#include "devices/expectations.h"
#include "devices/keyboard.h"
#include "devices/pad.h"
#include "devices/serial.h"
#include "devices/strip.h"
#include "run/input.h"
#include "run/writes.h"
#include "tasks/task.h"

static struct pin pin_at(const struct call *call, int index)
{
    return (struct pin){index < call->count ? call->arguments[index].handle : NULL};
}

static struct slices slices_at(const struct call *call, int index)
{
    return index < call->count ? (struct slices){{slice_of(call->arguments[index].handle)}, 1}
                               : (struct slices){0};
}

/* KEY_NONE after an error, which ends the run. */
static int key_of(const struct call *call)
{
    struct error error;
    int key = key_named(call->texts[0], &error);
    if (key == KEY_NONE)
        site_abort(call->site, &error);
    return key;
}

static void bind_key(struct call *call)
{
    int key = key_of(call);
    if (key == KEY_NONE)
        return;
    struct button *button =
        button_attach(board_of(call->run), pin_at(call, 1),
                      option_is(&call->options, OPT_ACTIVE, "low"), &call->options);
    if (call->screen)
        input_follow(call->screen);
    button_bind(button, key);
    /* Once more, in case another initial block has yet to give the register its first value. */
    writes_put_later(call->run, button->pin.signal, button->level);
}

static void set_key(const struct call *call, bool down)
{
    int key = key_of(call);
    if (key != KEY_NONE && !input_set(call->run, key, down))
        site_error(call->site,
                   "nothing takes the key %s: first call $bind_key, or attach a keyboard, a pad or "
                   "a serial line",
                   key_name(key));
}

static void press_key(struct call *call)
{
    set_key(call, true);
}

static void release_key(struct call *call)
{
    set_key(call, false);
}

static void attach_keyboard(struct call *call)
{
    if (call->runs == 0)
        keyboard_attach(board_of(call->run), (struct ps2_pins){pin_at(call, 0), pin_at(call, 1),
                                                               pin_at(call, 2), pin_at(call, 3)});
}

static void attach_pad(struct call *call)
{
    if (call->runs == 0)
        pad_attach(board_of(call->run), pin_at(call, 0), pin_at(call, 1), pin_at(call, 2),
                   option_is(&call->options, OPT_CONSOLE, "snes"));
}

static void attach_serial(struct call *call)
{
    if (call->runs == 0)
        serial_attach(board_of(call->run), pin_at(call, 0), pin_at(call, 1),
                      option_number(&call->options, OPT_BAUD, 0));
}

static void capture_digits(struct call *call)
{
    struct slices segments = slices_at(call, 0), anodes = slices_at(call, 1);
    struct error error;
    if (digits_attach(board_of(call->run), &segments, &anodes, &call->options, &error))
        strip_offer(call->run->board);
    else
        site_abort(call->site, &error);
}

static void check_digits(struct call *call)
{
    struct check *check = site_check(call->site, call->texts[0]);
    struct text why = {0};
    if (digits_are_as_expected(board_of(call->run), call->texts[0], &why)) {
        check_pass(call->site, check);
        return;
    }
    bool has_picture = call->run->screen_count && check_will_report(call->site, check, "digits");
    struct frame *picture = has_picture ? screen_snapshot(call->run) : NULL;
    check_fail(call->site, check,
               &(struct failure){
                   "digits", why.data,
                   .picture = picture ? screen_add_strip(call->run->screens[0], picture) : NULL});
    frame_free(picture);
    text_free(&why);
}

static void capture_spi(struct call *call)
{
    struct slice pins[SPI_PINS] = {0};
    for (int i = 0; i < call->count; i++)
        pins[i] = (struct slice){call->arguments[i].handle, 0, 1};
    spi_attach(board_of(call->run), call->site, pins, &call->options);
}

const struct task device_tasks[] = {
    {
        .name = "$bind_key",
        .forms = {"\"key\", register"},
        .options = OPTIONS(OPT_ACTIVE, OPT_BOUNCE),
        .help = "Makes the register follow a key, from the window, an input script or $press_key.",
        .run = bind_key,
        .screen = SCREEN_IF_ANY,
    },
    {
        .name = "$press_key",
        .forms = {"\"key\""},
        .help = "Holds a key down, for whatever is bound or attached.",
        .run = press_key,
    },
    {
        .name = "$release_key",
        .forms = {"\"key\""},
        .help = "Lets a key go.",
        .run = release_key,
    },
    {
        .name = "$attach_keyboard",
        .forms = {"ps2_clk, ps2_data, clk_line, data_line", "ps2_clk, ps2_data"},
        .help = "A PS/2 keyboard drives the two registers. Given the lines too, it answers a host.",
        .run = attach_keyboard,
        .watches = true,
    },
    {
        .name = "$attach_pad",
        .forms = {"latch, clock, data"},
        .options = OPTIONS(OPT_CONSOLE),
        .help = "An NES or Super NES pad drives the register data.",
        .run = attach_pad,
        .watches = true,
    },
    {
        .name = "$attach_serial",
        .forms = {"tx, rx", "tx"},
        .options = OPTIONS(OPT_BAUD),
        .help = "Prints what the design sends on tx, and sends the keys on the register rx.",
        .run = attach_serial,
        .watches = true,
    },
    {
        .name = "$capture_digits",
        .forms = {"segments, anodes", "segments"},
        .options = OPTIONS(OPT_LIT, OPT_SEGMENTS),
        .help = "Reads seven-segment digits: scanned, or side by side in one bus.",
        .run = capture_digits,
        .watches = true,
    },
    {
        .name = "$check_digits",
        .forms = {"\"text\""},
        .help = "Checks what the digits read now.",
        .run = check_digits,
    },
    {
        .name = "$capture_spi",
        .forms = {"sck, mosi, dc, cs_n"},
        .options = OPTIONS(OPT_PANEL, OPT_IPS, OPT_NAME, OPT_SIZE, OPT_ORIGIN, OPT_UNKNOWN),
        .help = "A screen from the SPI bus of an ILI9341, ST7789, ST7735, SSD1306 or SSD1331.",
        .run = capture_spi,
        .screen = SCREEN_MADE,
        .watches = true,
    },
    {0},
};
