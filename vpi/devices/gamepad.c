/* The Gamepad Pmod sends a report of two controllers, a bit at each rising edge of its clock, and
 * then pulses its latch. The first controller comes last. A pressed button is 1, and an absent
 * controller is all 1s. Here a report is sent at the start, and after each frame. */
#include "devices/pad.h"

enum { LATCH, CLOCK, DATA };
enum {
    REPORT_BITS = 2 * SNES_BUTTONS,
    PHASES_A_BIT = 3,
    CLOCKS_A_PHASE = 5,
    FIRST_DELAY_CLOCKS = 32
};

struct gamepad {
    struct sink sink;
    struct board *board;
    struct pin latch;
    uint64_t clock_ticks;
    bool is_pressed[SNES_BUTTONS], is_sending;
    int phase;
    struct deferred step;
};

static void drive(const struct gamepad *gamepad, int line, bool level)
{
    board_drive(gamepad->board, (struct pin){gamepad->latch.signal, gamepad->latch.bit + line},
                level);
}

static void send_after(struct gamepad *gamepad, uint64_t clocks)
{
    gamepad->is_sending = true;
    host_defer(AFTER_DELAY, clocks * gamepad->clock_ticks, &gamepad->step);
}

/* Each bit is set up, clocked and held. The latch then pulses as one more clock would. */
static void send_phase(void *context)
{
    struct gamepad *gamepad = context;
    int bit = gamepad->phase / PHASES_A_BIT;
    bool is_pulse = gamepad->phase % PHASES_A_BIT == 1;
    drive(gamepad, bit < REPORT_BITS ? CLOCK : LATCH, is_pulse);
    drive(gamepad, DATA,
          bit < SNES_BUTTONS || (bit < REPORT_BITS && gamepad->is_pressed[bit - SNES_BUTTONS]));
    gamepad->phase = (gamepad->phase + 1) % ((REPORT_BITS + 1) * PHASES_A_BIT);
    gamepad->is_sending = false;
    if (gamepad->phase)
        send_after(gamepad, CLOCKS_A_PHASE);
}

static void on_start(void *context)
{
    send_after(context, FIRST_DELAY_CLOCKS);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct gamepad *gamepad = (struct gamepad *)sink;
    if (!gamepad->is_sending && screen->run->phase != PHASE_CLOSING)
        send_after(gamepad, 1);
}

void gamepad_attach(struct board *board, struct screen *screen, struct pin latch,
                    uint64_t clock_ticks)
{
    struct gamepad *gamepad = RUN_NEW(board->run, struct gamepad);
    *gamepad =
        (struct gamepad){{on_frame}, board, latch, clock_ticks, .step = {send_phase, gamepad}};
    pad_bind_buttons(board->run, gamepad->is_pressed, true);
    board->run->awaits_frames = true;
    screen_add_sink(screen, &gamepad->sink);
    run_on(board->run, EVENT_START, on_start, gamepad);
}
