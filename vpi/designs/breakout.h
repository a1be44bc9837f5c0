/* Breakout: what its rules, its watcher and its drawing share. */
#pragma once

#include "designs/design.h"

enum breakout_signal {
    BTN_LEFT = SIGNAL_RST_N + 1,
    BTN_RIGHT,
    BALL_X,
    BALL_Y,
    BALL_DIR_X,
    BALL_DIR_Y,
    PADDLE_X,
    BRICKS,
    SCORE,
    TICK,
};

enum {
    FIELD_WIDTH = 640,
    FIELD_HEIGHT = 480,
    BALL_SIZE = 8, /* the ball's position is its top left corner */
    PADDLE_WIDTH = 80,
    PADDLE_MAX_X = FIELD_WIDTH - PADDLE_WIDTH,
    PADDLE_TOP = 450,
    PADDLE_HEIGHT = 9,
    BRICK_COLUMNS = 8,
    BRICK_COUNT = 16,
};

static inline struct box brick_box(int brick)
{
    return (struct box){80 * (brick % BRICK_COLUMNS), 40 + 20 * (brick / BRICK_COLUMNS), 80, 16};
}

/* One clock edge: the values that the design saw, and those that it made of them. */
struct move {
    uint32_t seen[TICK], made[TICK];
    enum { STEP_NOT_DUE, STEP_DUE, STEP_MAYBE_DUE } step;
    int step_clocks;
    unsigned excused; /* a bit for each signal whose new value may be the testbench's */
};

/* Returns the rule that the move breaks, or NULL. With `details`, also says how and where. */
const char *breakout_judge(const struct move *move, struct text *details, struct box *place);
bool breakout_ball_stepped(const struct move *move);

struct frame *breakout_draw(const struct design *design);
