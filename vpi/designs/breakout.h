/* Breakout: its signals, rules and sizes. breakout.c follows a game through time, breakout_rules.c
 * checks each move, and breakout_draw.c draws it.
 *
 * Not modelled: more than one ball, a ball at an angle other than 45 degrees, bricks that need
 * different numbers of hits, and any other size of field, ball or brick. A game that has these
 * turns off the rules that they break. */
#pragma once

#include "designs/design.h"

enum breakout_signal {
    STEP_CLOCKS = FIRST_SETTING,
    PADDLE_WIDTH,
    BALL_SPEED,
    BRICK_POINTS,
    BRICK_HITS,
    BTN_LEFT = FIRST_OWN_SIGNAL,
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

enum breakout_rule {
    NO_RULE = -1,
    RULE_SCORE = FIRST_OWN_RULE,
    RULE_COMEBACK,
    RULE_BRICKS,
    RULE_BOUNCE,
    RULE_SPEED,
    RULE_PACE,
    RULE_FIELD,
    RULE_WALLS,
    RULE_FLOOR,
    RULE_PADDLE,
    RULE_TURNS,
    RULE_REST,
    RULE_BUTTONS,
    RULE_RANGE,
};

#define BREAKOUT_RULES                                                                             \
    "reset unknown clock score comeback bricks bounce speed pace field walls floor paddle turns "  \
    "rest buttons range"

enum {
    FIELD_WIDTH = 640,
    FIELD_HEIGHT = 480,
    BALL_SIZE = 8, /* the ball's position is its top left corner */
    USUAL_PADDLE_WIDTH = 80,
    PADDLE_TOP = 450,
    PADDLE_HEIGHT = 9,
    BRICK_COLUMNS = 8,
    BRICK_WIDTH = 80,
    BRICK_HEIGHT = 16,
    TOP_ROW = 40,
    ROW_PITCH = 20,
    MAX_BRICKS = LOGIC_MAX_BITS,
    NO_BRICK = -1,
};

static inline struct box brick_box(int brick)
{
    return (struct box){BRICK_WIDTH * (brick % BRICK_COLUMNS),
                        TOP_ROW + ROW_PITCH * (brick / BRICK_COLUMNS), BRICK_WIDTH, BRICK_HEIGHT};
}

/* What the rules remember from earlier steps. A ball that stays inside a tough brick for another
 * step may or may not be counted again, so the hits are known only within a range. */
struct history {
    uint8_t least_hits[MAX_BRICKS], most_hits[MAX_BRICKS];
    bool was_in_brick;
    bool is_lost; /* the ball has passed the paddle, in a game whose floor does not return it */
};

/* One clock edge: the values that the design saw, and those that it made of them. */
struct move {
    int64_t seen[TICK], made[TICK];
    bool is_step;          /* the ball is due to move */
    int64_t clocks_waited; /* since the ball last moved */
    unsigned excused;      /* a bit for each signal whose new value may be the testbench's */
    unsigned rules_off;
    const struct history *history;
};

struct verdict {
    int rule;             /* the one that was broken, or NO_RULE */
    struct text *details; /* set by the caller; may be NULL */
    struct box place;
    bool doubts_paddle_width; /* another width would explain it */
};

void breakout_check_move(const struct move *move, struct verdict *verdict);
/* Brings the history up to date with a move, legal or not. */
void breakout_remember(const struct move *move, struct history *history);

struct frame *breakout_draw(const struct design *design);
