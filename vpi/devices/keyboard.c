/* A PS/2 keyboard, which has been switched on long before the run.
 *
 * It sends a byte as a start bit, 8 bits from the lowest, odd parity and a stop bit. Each is set
 * while the clock is high, and holds as it falls. A host that pulls the clock low stops that, and
 * the byte is sent again. A host that lets the clock go with the data low has a command: the
 * keyboard clocks in its bits at rising edges, and pulls the data low for one more clock.
 *
 * Not modelled: scan code sets 1 and 3, and a buffer that overflows. */
#include "devices/keyboard.h"

#include <string.h>

#include "devices/bus.h"
#include "run/input.h"
#include "run/log.h"

/* In seconds. The clock runs at 16.7 kHz. */
static const double quarter_bit = 15e-6, gap = 200e-6, self_test = 0.3;

enum { CLOCK = 1, DATA = 2, FRAME_BITS = 11, USUAL_REPEAT = 0x2B };
enum {
    SET_LEDS = 0xED,
    ECHO = 0xEE,
    SCAN_CODE_SET = 0xF0,
    IDENTIFY = 0xF2,
    SET_REPEAT,
    ENABLE,
    DISABLE,
    SET_DEFAULTS,
    RESEND = 0xFE,
    RESET
};
/* Where the parity and the stop bit are in a byte's frame. */
enum { PARITY_BIT = 9, STOP_BIT = 10 };
enum { TEST_PASSED = 0xAA, BREAK = 0xF0, ACKNOWLEDGE = 0xFA };

struct keyboard {
    struct board *board;
    struct ps2_pins pins;
    struct bus lines;
    struct text answers, codes; /* to be sent, in that order */
    enum { IDLE, SENDING, RECEIVING } state;
    int quarter;        /* counts quarters of a bit, from the byte's start */
    unsigned bits;      /* of the byte, with its frame */
    struct text *queue; /* that the byte is from */
    uint8_t last_sent;
    uint8_t command; /* the one that awaits its argument, or 0 */
    uint8_t repeat;  /* SET_REPEAT's argument: the delay in bits 6:5, and the period in bits 4:0 */
    bool is_enabled, is_stepping, is_counted, is_timing_repeat;
    int repeated_key;
    uint64_t repeats_at;
    struct deferred step, repeat_key, end_test;
};

static void step_after(struct keyboard *keyboard, double seconds)
{
    if (!keyboard->is_stepping)
        board_wait(keyboard->board, seconds, &keyboard->step);
    keyboard->is_stepping = true;
}

static void send(struct keyboard *keyboard, struct text *queue, int byte)
{
    text_add_bytes(queue, &(uint8_t){(uint8_t)byte}, 1);
    step_after(keyboard, quarter_bit);
}

static void send_key(struct keyboard *keyboard, int key, bool down)
{
    int code = key_codes[key].set_2;
    if (code >> 8)
        send(keyboard, &keyboard->codes, code >> 8);
    if (!down)
        send(keyboard, &keyboard->codes, BREAK);
    send(keyboard, &keyboard->codes, code);
}

static void repeat_after(struct keyboard *keyboard, uint64_t ticks)
{
    keyboard->repeats_at = host_now() + ticks;
    if (!keyboard->is_timing_repeat && keyboard->board->run->phase != PHASE_CLOSING)
        host_defer(AFTER_DELAY, ticks, &keyboard->repeat_key);
    keyboard->is_timing_repeat = true;
}

static void repeat_key(void *context)
{
    struct keyboard *keyboard = context;
    int rate = keyboard->repeat;
    keyboard->is_timing_repeat = false;
    if (keyboard->repeated_key == KEY_NONE)
        return;
    if (host_now() < keyboard->repeats_at) {
        repeat_after(keyboard, keyboard->repeats_at - host_now());
        return;
    }
    if (!keyboard->codes.length)
        send_key(keyboard, keyboard->repeated_key, true);
    repeat_after(keyboard,
                 board_ticks(keyboard->board, ((8 + (rate & 7)) << (rate >> 3 & 3)) / 240.0));
}

static void count_as_sender(struct keyboard *keyboard, bool is_counted)
{
    if (is_counted != keyboard->is_counted)
        keyboard->board->senders += is_counted ? 1 : -1;
    keyboard->is_counted = is_counted;
}

/* The key that was pressed last repeats. */
static void on_key(void *device, int key, bool down)
{
    struct keyboard *keyboard = device;
    if (!keyboard->is_enabled)
        return;
    send_key(keyboard, key, down);
    count_as_sender(keyboard, true);
    if (down || key == keyboard->repeated_key)
        keyboard->repeated_key = down ? key : KEY_NONE;
    if (down)
        repeat_after(keyboard,
                     board_ticks(keyboard->board, (1 + (keyboard->repeat >> 5 & 3)) / 4.0));
}

static void end_test(void *context)
{
    struct keyboard *keyboard = context;
    keyboard->is_enabled = true;
    send(keyboard, &keyboard->answers, TEST_PASSED);
    for (int key = 0; key < KEYBOARD_KEYS; key++)
        if (input_is_down(keyboard->board->run, key))
            on_key(keyboard, key, true);
}

static void take_argument(struct keyboard *keyboard, uint8_t byte)
{
    send(keyboard, &keyboard->answers, ACKNOWLEDGE);
    if (keyboard->command == SET_REPEAT)
        keyboard->repeat = byte;
    else if (keyboard->command == SCAN_CODE_SET && byte == 0)
        send(keyboard, &keyboard->answers, 2);
    else if (keyboard->command == SCAN_CODE_SET && byte != 2)
        log_note(keyboard->board->run,
                 "the design asks the keyboard for scan code set %d, and only set 2 is modelled",
                 byte);
    keyboard->command = 0;
}

static int answer_to(const struct keyboard *keyboard, uint8_t command)
{
    if (command == ECHO)
        return ECHO;
    if (command == RESEND)
        return keyboard->last_sent;
    bool is_unknown = command < SET_LEDS || command == 0xEF || command == 0xF1;
    return is_unknown ? RESEND : ACKNOWLEDGE;
}

static void take_command(struct keyboard *keyboard, uint8_t byte)
{
    keyboard->answers.length = 0;
    keyboard->command = byte == SET_LEDS || byte == SCAN_CODE_SET || byte == SET_REPEAT ? byte : 0;
    send(keyboard, &keyboard->answers, answer_to(keyboard, byte));
    if (byte == IDENTIFY) {
        send(keyboard, &keyboard->answers, 0xAB);
        send(keyboard, &keyboard->answers, 0x83);
    } else if (byte == RESET || (byte >= ENABLE && byte <= SET_DEFAULTS)) {
        keyboard->codes.length = 0;
        keyboard->repeated_key = KEY_NONE;
        if (byte != ENABLE)
            keyboard->repeat = USUAL_REPEAT;
        if (byte != SET_DEFAULTS)
            keyboard->is_enabled = byte == ENABLE;
    }
    if (byte == RESET)
        board_wait(keyboard->board, self_test, &keyboard->end_test);
}

static bool is_low(const struct keyboard *keyboard, unsigned line)
{
    return keyboard->lines.slices.count &&
           !((keyboard->lines.value.bits | keyboard->lines.value.unknown) & line);
}

static void finish_byte(struct keyboard *keyboard)
{
    uint8_t byte = (uint8_t)(keyboard->bits >> 1);
    bool has_odd_parity = __builtin_parity(keyboard->bits >> 1 & 0x1FF); /* data and parity bit */
    if (keyboard->state == SENDING) {
        memmove(keyboard->queue->data, keyboard->queue->data + 1, keyboard->queue->length--);
        if (byte != RESEND)
            keyboard->last_sent = byte;
    } else if (!has_odd_parity || !(keyboard->bits >> STOP_BIT & 1)) {
        send(keyboard, &keyboard->answers, RESEND);
    } else if (keyboard->command && byte < SET_LEDS) {
        take_argument(keyboard, byte);
    } else {
        take_command(keyboard, byte);
    }
}

/* Call while the keyboard is idle. */
static void choose_work(struct keyboard *keyboard)
{
    keyboard->queue = keyboard->answers.length ? &keyboard->answers : &keyboard->codes;
    keyboard->bits = 0;
    keyboard->quarter = 0;
    bool is_inhibited = is_low(keyboard, CLOCK);
    if (!is_inhibited && is_low(keyboard, DATA)) {
        keyboard->state = RECEIVING;
    } else if (!is_inhibited && keyboard->queue->length) {
        unsigned byte = (uint8_t)*keyboard->queue->data, parity = !__builtin_parity(byte);
        keyboard->state = SENDING;
        keyboard->bits = byte << 1 | parity << PARITY_BIT | 1U << STOP_BIT;
    } else {
        count_as_sender(keyboard, false);
    }
}

/* A bit takes four steps: the data is set, the clock falls, nothing, and the clock rises. */
static void step(void *context)
{
    struct keyboard *keyboard = context;
    if (keyboard->state == IDLE)
        choose_work(keyboard);
    keyboard->is_stepping = keyboard->state != IDLE;
    if (keyboard->state == IDLE)
        return;
    int bit = keyboard->quarter / 4, part = keyboard->quarter % 4;
    keyboard->quarter++;
    bool is_sending = keyboard->state == SENDING, is_done = bit == FRAME_BITS;
    if (is_done || (is_sending && part <= 1 && is_low(keyboard, CLOCK))) {
        board_drive(keyboard->board, keyboard->pins.data, true);
        if (is_done)
            finish_byte(keyboard);
        keyboard->state = IDLE;
    } else if (part == 0) {
        if (!is_sending && !is_low(keyboard, DATA))
            keyboard->bits |= 1U << bit;
        board_drive(keyboard->board, keyboard->pins.data,
                    is_sending ? keyboard->bits >> bit & 1 : bit < STOP_BIT);
    } else if (part != 2) {
        board_drive(keyboard->board, keyboard->pins.clock, part == 3);
    }
    board_wait(keyboard->board, keyboard->state == IDLE ? gap : quarter_bit, &keyboard->step);
}

static void on_lines(void *owner, struct logic value, uint64_t time)
{
    (void)time;
    struct keyboard *keyboard = owner;
    if (is_low(keyboard, CLOCK) && value.bits & CLOCK)
        step_after(keyboard, gap / 2);
}

static void free_queues(void *context)
{
    struct keyboard *keyboard = context;
    text_free(&keyboard->answers);
    text_free(&keyboard->codes);
}

void keyboard_attach(struct board *board, struct ps2_pins pins)
{
    struct keyboard *keyboard = RUN_NEW(board->run, struct keyboard);
    *keyboard = (struct keyboard){board,
                                  pins,
                                  {on_lines, keyboard, .is_answered = true},
                                  .last_sent = TEST_PASSED,
                                  .repeat = USUAL_REPEAT,
                                  .is_enabled = true,
                                  .repeated_key = KEY_NONE,
                                  .step = {step, keyboard},
                                  .repeat_key = {repeat_key, keyboard},
                                  .end_test = {end_test, keyboard}};
    run_on(board->run, EVENT_FREE, free_queues, keyboard);
    if (pins.heard_clock.signal)
        bus_watch(&keyboard->lines,
                  &(struct slices){{{pins.heard_clock.signal, pins.heard_clock.bit, 1},
                                    {pins.heard_data.signal, pins.heard_data.bit, 1}},
                                   2});
    board_drive(board, pins.clock, true);
    board_drive(board, pins.data, true);
    input_listen(board->run, "keyboard", on_key, keyboard);
}
