/* The rules of Breakout, as demands on one clock edge. They say what must follow from what; they
 * do not compute a next state, and they allow more than one design. */
#include "designs/breakout.h"

enum { NO_BRICK = -1 };

/* The ball turns when it is this near a wall, and by then it has gone one pixel further. */
static const struct axis {
    int position, direction;
    uint32_t far_wall;
    const char *name, *direction_name, *near_name, *far_name;
} axes[] = {
    {BALL_X, BALL_DIR_X, FIELD_WIDTH - BALL_SIZE, "ball_x", "ball_dir_x", "left wall",
     "right wall"},
    {BALL_Y, BALL_DIR_Y, FIELD_HEIGHT - BALL_SIZE, "ball_y", "ball_dir_y", "ceiling", "floor"},
};

struct trial {
    const struct move *move;
    const uint32_t *seen, *made;
    struct text *details;
    struct box place;
};

static const char *broken(const struct trial *trial, const char *rule, const char *format, ...)
    PRINTF_LIKE(3);

static const char *broken(const struct trial *trial, const char *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (trial->details)
        text_add_va(trial->details, format, arguments);
    va_end(arguments);
    return rule;
}

static bool is_excused(const struct move *move, int signal)
{
    return move->excused >> signal & 1;
}

/* Whether the design itself changed the signal. */
static bool changed(const struct move *move, int signal)
{
    return move->made[signal] != move->seen[signal] && !is_excused(move, signal);
}

static bool is_wrong(const struct move *move, int signal, uint32_t expected)
{
    return move->made[signal] != expected && !is_excused(move, signal);
}

bool breakout_ball_stepped(const struct move *move)
{
    return changed(move, BALL_X) || changed(move, BALL_Y) ||
           (move->step == STEP_DUE && move->seen[BRICKS] != 0);
}

static int brick_at_ball(const uint32_t *state)
{
    for (int brick = 0; brick < BRICK_COUNT; brick++)
        if (state[BRICKS] >> brick & 1 &&
            box_contains(brick_box(brick), (int)state[BALL_X], (int)state[BALL_Y]))
            return brick;
    return NO_BRICK;
}

static const char *judge_travel(const struct trial *trial, const struct axis *axis)
{
    uint32_t from = trial->seen[axis->position], to = trial->made[axis->position];
    uint32_t heading = trial->seen[axis->direction];
    if (is_excused(trial->move, axis->position))
        return NULL;
    if (from <= axis->far_wall && to > axis->far_wall + 1)
        return broken(trial, "the ball left the field", "%s went %u -> %u, allowed 0..%u",
                      axis->name, from, to, axis->far_wall + 1);
    if (to == from)
        return broken(
            trial, "the ball stopped before the game was won",
            "%s stayed at %u, and a step is due every %d clocks (step=N sets another pace)",
            axis->name, from, trial->move->step_clocks);
    if (to != (heading ? from + 1 : from - 1))
        return broken(trial, "the ball must move one pixel a step",
                      "%s went %u -> %u with %s = %u, expected %d", axis->name, from, to,
                      axis->direction_name, heading, (int)from + (heading ? 1 : -1));
    return NULL;
}

static const char *judge_bricks(struct trial *trial, int hit)
{
    uint32_t gone = trial->seen[BRICKS] & ~trial->made[BRICKS];
    for (int brick = 0; brick < BRICK_COUNT && !is_excused(trial->move, BRICKS); brick++) {
        if ((gone >> brick & 1) == (brick == hit))
            continue;
        struct box box = trial->place = brick_box(brick);
        return broken(trial,
                      brick == hit ? "a brick stayed when the ball was in it"
                                   : "a brick went without being hit",
                      "brick %d is at x %d..%d, y %d..%d, and the ball was at (%u,%u)", brick,
                      box.x, box.x + box.width - 1, box.y, box.y + box.height - 1,
                      trial->seen[BALL_X], trial->seen[BALL_Y]);
    }
    return NULL;
}

static const char *judge_turn(struct trial *trial, const struct axis *axis, int hit)
{
    const struct move *move = trial->move;
    uint32_t x = trial->seen[BALL_X], y = trial->seen[BALL_Y], at = trial->seen[axis->position];
    uint32_t heading = trial->seen[axis->direction], next = trial->made[axis->direction];
    struct box paddle = {(int)trial->seen[PADDLE_X], PADDLE_TOP, PADDLE_WIDTH, PADDLE_HEIGHT};
    bool is_vertical = axis->position == BALL_Y;

    if (is_vertical && hit != NO_BRICK) {
        if (!is_wrong(move, BALL_DIR_Y, !heading))
            return NULL;
        trial->place = brick_box(hit);
        return broken(trial, "the ball did not bounce off a brick",
                      "it hit brick %d at (%u,%u), and ball_dir_y stayed %u", hit, x, y, heading);
    }
    if (is_vertical && box_contains(paddle, (int)x, (int)y))
        return !is_wrong(move, BALL_DIR_Y, 0)
                   ? NULL
                   : broken(trial, "the paddle did not return the ball",
                            "the ball was at (%u,%u), the paddle at x %d..%d, and ball_dir_y is 1",
                            x, y, paddle.x, paddle.x + paddle.width - 1);
    if (at >= axis->far_wall || at == 0)
        return !is_wrong(move, axis->direction, at == 0)
                   ? NULL
                   : broken(trial, "the ball did not turn at a wall",
                            "it was at the %s, at (%u,%u), and %s is %u",
                            at ? axis->far_name : axis->near_name, x, y, axis->direction_name,
                            next);
    if (changed(move, axis->direction) && !(at == 1 && next == 1))
        return broken(trial, "the ball turned for no reason",
                      "%s went %u -> %u at (%u,%u), with no wall, brick or paddle there",
                      axis->direction_name, heading, next, x, y);
    return NULL;
}

static const char *judge_step(struct trial *trial)
{
    int hit = brick_at_ball(trial->seen);
    const char *rule = NULL;
    for (int i = 0; i < 2 && !rule; i++)
        rule = judge_travel(trial, &axes[i]);
    if (!rule)
        rule = judge_bricks(trial, hit);
    for (int i = 0; i < 2 && !rule; i++)
        rule = judge_turn(trial, &axes[i], hit);
    return rule;
}

static const char *judge_rest(struct trial *trial)
{
    for (const struct axis *axis = axes; axis < axes + 2; axis++) {
        uint32_t from = trial->seen[axis->position], to = trial->made[axis->position];
        if (changed(trial->move, axis->position) && trial->seen[BRICKS] == 0)
            return broken(trial, "the ball must rest when the game is won", "%s went %u -> %u",
                          axis->name, from, to);
        if (changed(trial->move, axis->position))
            return broken(trial, "the ball moved between steps",
                          "%s went %u -> %u, and a step is due only every %d clocks (step=N sets "
                          "another pace)",
                          axis->name, from, to, trial->move->step_clocks);
        if (changed(trial->move, axis->direction))
            return broken(trial, "the ball turned for no reason", "%s changed between steps",
                          axis->direction_name);
    }
    return judge_bricks(trial, NO_BRICK);
}

static const char *judge_paddle(struct trial *trial)
{
    uint32_t from = trial->seen[PADDLE_X], to = trial->made[PADDLE_X];
    bool left = trial->seen[BTN_LEFT], right = trial->seen[BTN_RIGHT];
    uint32_t expected = right && from < PADDLE_MAX_X ? from + 1
                        : left && from > 0           ? from - 1
                                                     : from;
    bool may_stay = trial->seen[BRICKS] == 0 || (right && from >= PADDLE_MAX_X);
    if (!is_wrong(trial->move, PADDLE_X, expected) || (to == from && may_stay))
        return NULL;
    trial->place = (struct box){(int)from, PADDLE_TOP, PADDLE_WIDTH, PADDLE_HEIGHT};
    if (to > PADDLE_MAX_X && from <= PADDLE_MAX_X)
        return broken(trial, "the paddle left its range", "paddle_x went %u -> %u, allowed 0..%d",
                      from, to, PADDLE_MAX_X);
    return broken(trial, "the paddle did not obey the buttons",
                  "paddle_x went %u -> %u with btn_left = %d and btn_right = %d, expected %u", from,
                  to, left, right, expected);
}

const char *breakout_judge(const struct move *move, struct text *details, struct box *place)
{
    struct trial trial = {move,
                          move->seen,
                          move->made,
                          details,
                          {(int)move->seen[BALL_X], (int)move->seen[BALL_Y], BALL_SIZE, BALL_SIZE}};
    bool is_step =
        move->step != STEP_NOT_DUE && move->seen[BRICKS] != 0 && breakout_ball_stepped(move);
    const char *rule = is_step ? judge_step(&trial) : judge_rest(&trial);
    if (!rule)
        rule = judge_paddle(&trial);
    if (place)
        *place = trial.place;
    return rule;
}
