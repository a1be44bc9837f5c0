/* A pad is a shift register. While the latch is high it loads its buttons, and gives the first.
 * Each rising edge of the clock then gives the next. A pressed button is low, and so is all that
 * comes after the 8 bits of an NES pad or the 16 of a Super NES pad. */
#include "devices/pad.h"

#include "devices/bus.h"
#include "run/input.h"
#include "run/log.h"

enum { LATCH = 1, CLOCK = 2, NES_BUTTONS = 8, SNES_BITS = 16 };

struct pad {
    struct board *board;
    struct pin data;
    struct bus lines;
    bool is_pressed[SNES_BUTTONS], is_snes, has_noted_console;
    unsigned bits; /* the levels that are still to come, the next one lowest */
    int clocks;    /* since the latch */
};

static void write_button(void *target, bool level)
{
    *(bool *)target = level;
}

void pad_bind_buttons(struct run *run, bool *is_pressed, bool is_snes)
{
    static const struct {
        const char *name, *key;
    } snes[SNES_BUTTONS] = {{"B", "B"},   {"Y", "Y"},       {"select", "Tab"}, {"start", "Enter"},
                            {"up", "Up"}, {"down", "Down"}, {"left", "Left"},  {"right", "Right"},
                            {"A", "A"},   {"X", "X"},       {"L", "L"},        {"R", "R"}};
    static const int in_nes_order[NES_BUTTONS] = {8, 0, 2, 3, 4, 5, 6, 7};
    for (int i = 0; i < (is_snes ? SNES_BUTTONS : NES_BUTTONS); i++) {
        int button = is_snes ? i : in_nes_order[i];
        input_bind(run, (struct binding){key_named(snes[button].key, &(struct error){""}),
                                         write_button, &is_pressed[i], .name = snes[button].name});
    }
}

static void load(struct pad *pad)
{
    pad->bits = (unsigned)low_bits(pad->is_snes ? SNES_BITS : NES_BUTTONS);
    pad->clocks = 0;
    for (int i = 0; i < SNES_BUTTONS; i++)
        pad->bits &= ~((unsigned)pad->is_pressed[i] << i);
}

static void on_lines(void *owner, struct logic value, uint64_t time)
{
    (void)time;
    struct pad *pad = owner;
    struct logic old = pad->lines.value;
    bool latch_rises = value.bits & ~old.bits & LATCH;
    bool was_read_as_snes = pad->clocks >= SNES_BUTTONS - 1 && pad->clocks <= SNES_BITS;
    if (latch_rises && was_read_as_snes && !pad->is_snes && !pad->has_noted_console) {
        log_note(pad->board->run,
                 "the design clocks its NES pad %d times; for a Super NES pad, give %sconsole=snes",
                 pad->clocks, pad->board->driver ? PLUSARG_PREFIX : "");
        pad->has_noted_console = true;
    }
    unsigned level = pad->bits & 1;
    if ((value.bits | old.bits) & LATCH) {
        load(pad);
    } else if (value.bits & ~(old.bits | old.unknown) & CLOCK) {
        pad->bits >>= 1;
        if (pad->clocks <= SNES_BITS)
            pad->clocks++;
    }
    if (level != (pad->bits & 1))
        board_drive(pad->board, pad->data, pad->bits & 1);
    /* Once only zeros are left, the clock, which is slice 1, needs no answer. */
    bus_answer(&pad->lines, 1, pad->bits != 0);
}

void pad_attach(struct board *board, struct pin latch, struct pin clock, struct pin data,
                bool is_snes)
{
    struct pad *pad = RUN_NEW(board->run, struct pad);
    *pad = (struct pad){board, data, {on_lines, pad, .is_answered = true}, .is_snes = is_snes};
    load(pad);
    bus_watch(&pad->lines,
              &(struct slices){{{latch.signal, latch.bit, 1}, {clock.signal, clock.bit, 1}}, 2});
    board_drive(board, data, true);
    pad_bind_buttons(board->run, pad->is_pressed, is_snes);
}
