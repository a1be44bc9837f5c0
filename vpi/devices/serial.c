#include "devices/serial.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "devices/bus.h"
#include "run/input.h"
#include "run/log.h"

enum {
    USUAL_BAUD = 115200,
    STOP_BIT = 9,
    EDGES_TO_MEASURE = 64,
    MOST_WAITING_EDGES = 1 << 16,
    LONGEST_LINE = 100,
    MOST_LINES = 1000,
    MOST_BYTES = 16 << 20
};

struct change {
    uint64_t time;
    enum level level;
};

struct serial {
    struct sink sink;
    struct board *board;
    int64_t baud;
    double measured_bit; /* in ticks, or 0 */

    struct bus line;
    struct change *changes; /* not decoded yet; the first is a start bit's */
    int change_count;
    struct text received;
    size_t printed;
    int lines_printed;
    bool has_noted_garbling;

    struct pin to_design;
    struct text typed;
    int next_bit;
    bool has_noted_rate;
    struct deferred send_bit;
};

static double bit_ticks(const struct serial *serial)
{
    return serial->baud ? serial->board->ticks_a_second / (double)serial->baud
                        : serial->measured_bit;
}

void serial_add_escaped(struct text *text, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\n')
            text_add(text, "\\n");
        else if (byte == '\r')
            text_add(text, "\\r");
        else
            text_add(text, byte < ' ' || byte > '~' ? "\\x%02x" : "%c", byte);
    }
}

static void print_lines(struct serial *serial, bool is_last)
{
    while (serial->printed < serial->received.length && serial->lines_printed < MOST_LINES) {
        const char *start = serial->received.data + serial->printed;
        size_t left =
            (size_t)min64((int64_t)(serial->received.length - serial->printed), LONGEST_LINE);
        const char *end = memchr(start, '\n', left);
        if (!end && left < LONGEST_LINE && !is_last)
            return;
        size_t length = end ? (size_t)(end - start) : left;
        struct text line = {0};
        bool ends_in_return = end && length && end[-1] == '\r';
        serial_add_escaped(&line, start, ends_in_return ? length - 1 : length);
        serial->lines_printed++;
        log_answer(serial->board->run, "serial: %s%s", text_string(&line),
                   serial->lines_printed == MOST_LINES ? "\nno more lines are printed" : "");
        serial->printed += end ? length + 1 : length;
        text_free(&line);
    }
}

/* Reads the byte that starts at this change, at the middle of each bit. It is -1 if it is garbled.
 * Returns the change that starts the next byte. */
static int read_byte(const struct serial *serial, int first, double bit, int *byte)
{
    const struct change *changes = serial->changes;
    int at = first;
    bool is_valid = true;
    *byte = 0;
    for (int i = 0; i <= STOP_BIT; i++) {
        while (at + 1 < serial->change_count &&
               (double)(changes[at + 1].time - changes[first].time) <= (i + 0.5) * bit)
            at++;
        enum level level = changes[at].level;
        is_valid &= level != LEVEL_UNKNOWN && (i != 0 || level == LEVEL_LOW) &&
                    (i != STOP_BIT || level == LEVEL_HIGH);
        if (i > 0 && i < STOP_BIT && level == LEVEL_HIGH)
            *byte |= 1 << (i - 1);
    }
    if (!is_valid)
        *byte = -1;
    at++;
    while (at < serial->change_count && changes[at - 1].level != LEVEL_HIGH)
        at++;
    return at;
}

static bool has_ended(const struct serial *serial, int first, double bit)
{
    return first < serial->change_count &&
           (double)(host_now() - serial->changes[first].time) >= (STOP_BIT + 0.5) * bit;
}

/* Returns whether, at this bit length, every byte has its stop bit and every edge falls between
 * bits. */
static bool fits(const struct serial *serial, double bit)
{
    for (int first = 0, next, byte; has_ended(serial, first, bit); first = next) {
        next = read_byte(serial, first, bit, &byte);
        for (int i = first + 1; i < next; i++) {
            double bits = (double)(serial->changes[i].time - serial->changes[first].time) / bit;
            if (fabs(bits - round(bits)) > 0.25)
                return false;
        }
        if (byte < 0)
            return false;
    }
    return true;
}

static double shortest_pulse(const struct serial *serial)
{
    double shortest = INFINITY;
    for (int i = 1; i < serial->change_count; i++)
        shortest = fmin(shortest, (double)(serial->changes[i].time - serial->changes[i - 1].time));
    return shortest;
}

/* Measures the bit length. The shortest pulse is usually one bit, but it is taken as two or three
 * if only that makes the bytes decode. */
static void measure(struct serial *serial)
{
    double shortest = shortest_pulse(serial);
    int bits = 1;
    while (bits <= 3 && !fits(serial, shortest / bits))
        bits++;
    serial->measured_bit = shortest / (bits <= 3 ? bits : 1);
    log_note(serial->board->run, "serial: baud=%.0f, as measured%s",
             serial->board->ticks_a_second / serial->measured_bit,
             serial->board->has_guessed_rate ? " with a clock whose rate is a guess" : "");
}

static void take_byte(struct serial *serial, int byte)
{
    struct run *run = serial->board->run;
    if (byte < 0 && !serial->has_noted_garbling)
        log_note(run, "serial: a byte has no stop bit or has an X, at baud=%.0f%s",
                 serial->board->ticks_a_second / bit_ticks(serial),
                 serial->board->has_guessed_rate
                     ? "; the clock's rate is a guess, so give +gamevpi.hz="
                     : "");
    serial->has_noted_garbling |= byte < 0;
    if (serial->received.length < MOST_BYTES)
        text_add_bytes(&serial->received, &(uint8_t){byte < 0 ? SERIAL_GARBLED : (uint8_t)byte}, 1);
}

static void decode(struct serial *serial, bool is_last)
{
    if (!bit_ticks(serial) && serial->change_count > 1 &&
        (is_last || serial->change_count >= EDGES_TO_MEASURE ||
         (double)(host_now() - serial->changes[serial->change_count - 1].time) >
             (STOP_BIT + 1) * shortest_pulse(serial)))
        measure(serial);
    int first = 0;
    for (int byte; bit_ticks(serial) && has_ended(serial, first, bit_ticks(serial));) {
        first = read_byte(serial, first, bit_ticks(serial), &byte);
        take_byte(serial, byte);
    }
    if (first) {
        serial->change_count -= first;
        memmove(serial->changes, serial->changes + first,
                (size_t)serial->change_count * sizeof *serial->changes);
    }
    print_lines(serial, is_last);
}

/* A pulse that takes no time is a glitch of the simulation. */
static void on_line(void *owner, struct logic value, uint64_t time)
{
    struct serial *serial = owner;
    int most_waiting = bit_ticks(serial) ? 1 : EDGES_TO_MEASURE;
    if (serial->board->has_guessed_rate) /* A video mode may yet correct the rate. */
        most_waiting = MOST_WAITING_EDGES;
    if (serial->change_count >= most_waiting)
        decode(serial, false);
    struct change change = {time, logic_level(value, 0)};
    int count = serial->change_count;
    bool is_glitch = count && serial->changes[count - 1].time == time;
    if (is_glitch)
        count--;
    bool starts_byte = !count && time && !is_glitch && logic_is(serial->line.value, 1);
    if (starts_byte || (count && serial->changes[count - 1].level != change.level)) {
        GROW(serial->changes, count);
        serial->changes[count++] = change;
    }
    serial->change_count = count;
}

const struct text *serial_received(struct serial *serial)
{
    decode(serial, false);
    return &serial->received;
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    (void)screen;
    decode((struct serial *)sink, false);
}

static void follow_first_screen(void *context)
{
    struct serial *serial = context;
    if (!serial->sink.frame && serial->board->run->screen_count) {
        serial->sink.frame = on_frame;
        screen_add_sink(serial->board->run->screens[0], &serial->sink);
    }
}

static void send_after_a_bit(struct serial *serial)
{
    struct board *board = serial->board;
    if (!bit_ticks(serial) && !serial->has_noted_rate)
        log_note(board->run, "serial: keys are sent at baud=%d, since nothing gives the rate",
                 USUAL_BAUD);
    serial->has_noted_rate = true;
    board_wait(board,
               bit_ticks(serial) ? bit_ticks(serial) / board->ticks_a_second : 1.0 / USUAL_BAUD,
               &serial->send_bit);
}

static void send_bit(void *context)
{
    struct serial *serial = context;
    if (serial->next_bit > STOP_BIT) {
        memmove(serial->typed.data, serial->typed.data + 1, serial->typed.length--);
        serial->next_bit = 0;
    }
    if (!serial->typed.length) {
        serial->board->senders--;
        return;
    }
    int frame = (uint8_t)*serial->typed.data << 1 | 1 << STOP_BIT;
    board_drive(serial->board, serial->to_design, frame >> serial->next_bit & 1);
    serial->next_bit++;
    send_after_a_bit(serial);
}

static void on_key(void *device, int key, bool down)
{
    struct serial *serial = device;
    const char *typed = key_codes[key].typed;
    bool is_capital = strlen(typed) == 1 &&
                      input_is_down(serial->board->run, key_named("Shift", &(struct error){""}));
    if (!down || !*typed)
        return;
    if (!serial->typed.length) {
        serial->board->senders++;
        send_after_a_bit(serial);
    }
    text_add(&serial->typed, "%c%s", is_capital ? toupper(*typed) : *typed, typed + 1);
}

static void on_end(void *context)
{
    decode(context, true);
}

static void free_serial(void *context)
{
    struct serial *serial = context;
    free(serial->changes);
    text_free(&serial->received);
    text_free(&serial->typed);
}

void serial_attach(struct board *board, struct pin from_design, struct pin to_design, int64_t baud)
{
    struct run *run = board->run;
    struct serial *serial = RUN_NEW(run, struct serial);
    *serial = (struct serial){.board = board,
                              .baud = baud,
                              .line = {on_line, serial},
                              .to_design = to_design,
                              .send_bit = {send_bit, serial}};
    run_on(run, EVENT_FREE, free_serial, serial);
    if (from_design.signal) {
        board->serial = serial;
        bus_watch(&serial->line, &(struct slices){{{from_design.signal, from_design.bit, 1}}, 1});
        follow_first_screen(serial);
        run_on(run, EVENT_NEW_SCREEN, follow_first_screen, serial);
        run_on(run, EVENT_END, on_end, serial);
    }
    if (to_design.signal) {
        board_drive(board, to_design, true);
        input_listen(run, "serial", on_key, serial);
    }
}
