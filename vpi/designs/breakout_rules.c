/* The rules of Breakout, as conditions on one clock edge. They do not compute a next state, so they
 * allow more than one design. Each check_ function returns whether a rule was broken. */
#include "designs/breakout.h"

#include "base/number.h"

/* A longer move in one step is taken as a jump, and not as a higher speed. */
enum { MAX_SPEED = 32 };

static const struct axis {
    int position, direction; /* signals */
    int far_wall, far_rule;
    const char *name, *direction_name, *near_name, *far_name;
} axes[] = {
    {BALL_X, BALL_DIR_X, FIELD_WIDTH - BALL_SIZE, RULE_WALLS, "ball_x", "ball_dir_x", "left wall",
     "right wall"},
    {BALL_Y, BALL_DIR_Y, FIELD_HEIGHT - BALL_SIZE, RULE_FLOOR, "ball_y", "ball_dir_y", "ceiling",
     "floor"},
};

struct checker {
    const struct move *move;
    struct verdict *verdict;
    int seen[TICK], made[TICK]; /* the move's values but the bricks, clamped so that sums fit */
};

static bool broken(struct checker *checker, int rule, const char *format, ...) PRINTF_LIKE(3);
static void hint(struct checker *checker, const char *format, ...) PRINTF_LIKE(2);

/* Records a broken rule and returns true, unless the rule is turned off. */
static bool broken(struct checker *checker, int rule, const char *format, ...)
{
    if (has_bit(checker->move->rules_off, rule))
        return false;
    checker->verdict->rule = rule;
    va_list arguments;
    va_start(arguments, format);
    if (checker->verdict->details)
        text_add_va(checker->verdict->details, format, arguments);
    va_end(arguments);
    return true;
}

/* Adds a line that names the option which would allow what has broken a rule. */
static void hint(struct checker *checker, const char *format, ...)
{
    if (!checker->verdict->details)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_add(checker->verdict->details, "\n");
    text_add_va(checker->verdict->details, format, arguments);
    va_end(arguments);
}

/* Whether the design itself changed the signal. */
static bool changed(const struct move *move, int signal)
{
    return move->made[signal] != move->seen[signal] && !has_bit(move->excused, signal);
}

static bool is_wrong(const struct move *move, int signal, int expected)
{
    return move->made[signal] != expected && !has_bit(move->excused, signal);
}

static bool stands(int64_t bricks, int brick)
{
    return (uint64_t)bricks >> brick & 1;
}

static int brick_at_ball(const struct move *move)
{
    int64_t x = move->seen[BALL_X], y = move->seen[BALL_Y];
    int64_t brick = (y - TOP_ROW) / ROW_PITCH * BRICK_COLUMNS + x / BRICK_WIDTH;
    bool is_there = y >= TOP_ROW && brick < MAX_BRICKS && stands(move->seen[BRICKS], (int)brick) &&
                    box_contains(brick_box((int)brick), (int)x, (int)y);
    return is_there ? (int)brick : NO_BRICK;
}

static bool is_past_paddle(int64_t y)
{
    return y >= PADDLE_TOP + PADDLE_HEIGHT;
}

/* Without the floor's rule, a game may do as it likes with a ball that has passed the paddle. */
static bool is_lost(const struct move *move)
{
    return has_bit(move->rules_off, RULE_FLOOR) &&
           (move->history->is_lost || is_past_paddle(move->seen[BALL_Y]) ||
            is_past_paddle(move->seen[BALL_Y] + move->seen[BALL_SPEED] * move->seen[BALL_DIR_Y]));
}

/* Returns whether the ball has passed the paddle, so that the hint applies. */
static bool hint_at_lives(struct checker *checker)
{
    if (!is_past_paddle(checker->seen[BALL_Y]))
        return false;
    hint(checker, "if a missed ball costs a life, add +gamevpi.except=floor");
    return true;
}

static bool check_travel(struct checker *checker, const struct axis *axis)
{
    int from = checker->seen[axis->position], to = checker->made[axis->position];
    int heading = checker->seen[axis->direction], speed = checker->seen[BALL_SPEED];
    int expected = heading ? from + speed : from - speed, farthest = axis->far_wall + 2 * speed - 1;
    if (has_bit(checker->move->excused, axis->position))
        return false;
    int advance = heading ? to - from : from - to;
    bool is_other_speed = advance > 0 && advance <= MAX_SPEED;
    if (from <= farthest && to > farthest && (to == expected || !is_other_speed)) {
        if (!broken(checker, RULE_FIELD, "the ball left the field: %s went %d -> %d, allowed 0..%d",
                    axis->name, from, to, farthest))
            return false;
        hint_at_lives(checker);
        return true;
    }
    if (to == from) {
        if (!broken(checker, RULE_PACE,
                    "the ball stopped before the game was won: %s stayed at %d, "
                    "and a step is due every %d clocks",
                    axis->name, from, checker->seen[STEP_CLOCKS]))
            return false;
        if (!hint_at_lives(checker))
            hint(checker,
                 "if it is slower, add +gamevpi.step=CLOCKS; if it waits, +gamevpi.except=pace");
        return true;
    }
    if (to == expected)
        return false;
    struct logic_name pixels =
        speed == 1 ? (struct logic_name){"one"} : logic_name((struct logic){(uint64_t)speed, 0});
    if (!broken(checker, RULE_SPEED,
                "the ball must move %s pixel%s a step: %s went %d -> %d with %s = %d, expected %d",
                pixels.text, plural(speed), axis->name, from, to, axis->direction_name, heading,
                expected))
        return false;
    if (is_other_speed)
        hint(checker, "if it moves %d a step, add +gamevpi.speed=%d", advance, advance);
    else
        hint_at_lives(checker);
    return true;
}

/* If bricks take several hits and the ball was already in one, this counts as a new hit only if the
 * ball turns or the brick goes. */
static bool is_sure_hit(const struct move *move, int brick)
{
    return move->seen[BRICK_HITS] == 1 || !move->history->was_in_brick ||
           move->made[BALL_DIR_Y] != move->seen[BALL_DIR_Y] || !stands(move->made[BRICKS], brick);
}

static bool break_brick_rule(struct checker *checker, int brick, const char *what)
{
    struct box box = brick_box(brick);
    if (!broken(checker, RULE_BRICKS,
                "%s: brick %d is at x %d..%d, y %d..%d, and the ball was at (%d,%d)", what, brick,
                box.x, box.x + box.width - 1, box.y, box.y + box.height - 1, checker->seen[BALL_X],
                checker->seen[BALL_Y]))
        return false;
    checker->verdict->place = box;
    return true;
}

static bool check_bricks(struct checker *checker, int hit)
{
    const struct move *move = checker->move;
    uint64_t gone = (uint64_t)(move->seen[BRICKS] & ~move->made[BRICKS]);
    if (has_bit(move->excused, BRICKS))
        return false;
    for (int brick = 0; brick < MAX_BRICKS && gone >> brick; brick++)
        if (gone >> brick & 1 && brick != hit)
            return break_brick_rule(checker, brick, "a brick went without being hit");
    if (hit == NO_BRICK)
        return false;
    int needed = checker->seen[BRICK_HITS], most = move->history->most_hits[hit] + 1;
    bool is_too_soon = gone && most < needed;
    bool is_overdue =
        !gone && is_sure_hit(move, hit) && move->history->least_hits[hit] + 1 >= needed;
    if (!is_too_soon && !is_overdue)
        return false;
    if (!break_brick_rule(checker, hit,
                          is_too_soon ? "a brick went too soon"
                                      : "a brick stayed when the ball was in it"))
        return false;
    if (is_too_soon)
        hint(checker, "that was hit %d of %d; if a brick takes %d, add +gamevpi.hits=%d", most,
             needed, most, most);
    else
        hint(checker, "that was hit %d; if a brick takes %d, add +gamevpi.hits=%d", needed,
             needed + 1, needed + 1);
    return true;
}

static bool check_bounce(struct checker *checker, int hit)
{
    const struct move *move = checker->move;
    int heading = checker->seen[BALL_DIR_Y];
    bool may_fly_on = move->seen[BRICK_HITS] > 1 && move->history->was_in_brick;
    if (may_fly_on || !is_wrong(move, BALL_DIR_Y, !heading))
        return false;
    if (!broken(checker, RULE_BOUNCE,
                "the ball did not bounce off a brick: it hit brick %d at (%d,%d), "
                "and ball_dir_y stayed %d",
                hit, checker->seen[BALL_X], checker->seen[BALL_Y], heading))
        return false;
    checker->verdict->place = brick_box(hit);
    return true;
}

static void doubt_paddle_width(struct checker *checker, const char *comparison)
{
    checker->verdict->doubts_paddle_width = true;
    hint(checker, "if the paddle is %s than %d, add +gamevpi.paddle=WIDTH", comparison,
         checker->seen[PADDLE_WIDTH]);
}

static struct box paddle_box(const struct checker *checker)
{
    return (struct box){checker->seen[PADDLE_X], PADDLE_TOP, checker->seen[PADDLE_WIDTH],
                        PADDLE_HEIGHT};
}

static bool check_turn_at_paddle(struct checker *checker)
{
    struct box paddle = paddle_box(checker);
    int x = checker->seen[BALL_X], y = checker->seen[BALL_Y];
    if (!is_wrong(checker->move, BALL_DIR_Y, 0))
        return false;
    if (!broken(checker, RULE_PADDLE,
                "the paddle did not return the ball: the ball was at (%d,%d), "
                "the paddle at x %d..%d, and ball_dir_y is 1",
                x, y, paddle.x, paddle.x + paddle.width - 1))
        return false;
    if (x - paddle.x >= paddle.width / 4)
        doubt_paddle_width(checker, "narrower");
    return true;
}

static bool check_turn_at_wall(struct checker *checker, const struct axis *axis, bool is_near_side)
{
    if (!is_wrong(checker->move, axis->direction, is_near_side))
        return false;
    if (!broken(checker, is_near_side ? RULE_WALLS : axis->far_rule,
                "the ball did not turn at a wall: it was at the %s, at (%d,%d), and %s is %d",
                is_near_side ? axis->near_name : axis->far_name, checker->seen[BALL_X],
                checker->seen[BALL_Y], axis->direction_name, checker->made[axis->direction]))
        return false;
    hint_at_lives(checker);
    return true;
}

static bool check_turn(struct checker *checker, const struct axis *axis, int hit)
{
    int x = checker->seen[BALL_X], y = checker->seen[BALL_Y], at = checker->seen[axis->position];
    int heading = checker->seen[axis->direction], next = checker->made[axis->direction];
    int speed = checker->seen[BALL_SPEED];
    struct box paddle = paddle_box(checker);
    bool is_vertical = axis->position == BALL_Y;

    if (is_vertical && hit != NO_BRICK)
        return check_bounce(checker, hit);
    if (is_vertical && box_contains(paddle, x, y))
        return check_turn_at_paddle(checker);
    if (at < speed || at >= axis->far_wall)
        return check_turn_at_wall(checker, axis, at < speed);
    /* A turn takes effect a step late, so a ball may turn when one more step would be too far. */
    bool may_turn = next ? at < 2 * speed : at >= axis->far_wall - 2 * (speed - 1);
    if (!changed(checker->move, axis->direction) || may_turn)
        return false;
    if (!broken(checker, RULE_TURNS,
                "the ball turned for no reason: %s went %d -> %d at (%d,%d), with "
                "no wall, brick or paddle there",
                axis->direction_name, heading, next, x, y))
        return false;
    bool is_beside_paddle =
        is_vertical && x >= paddle.x + paddle.width && box_contains(paddle, paddle.x, y);
    if (is_beside_paddle)
        doubt_paddle_width(checker, "wider");
    else
        hint_at_lives(checker);
    return true;
}

static bool check_step(struct checker *checker)
{
    int hit = brick_at_ball(checker->move);
    return check_travel(checker, &axes[0]) || check_travel(checker, &axes[1]) ||
           check_bricks(checker, hit) || check_turn(checker, &axes[0], hit) ||
           check_turn(checker, &axes[1], hit);
}

static bool check_rest(struct checker *checker, const struct axis *axis)
{
    const struct move *move = checker->move;
    int from = checker->seen[axis->position], to = checker->made[axis->position];
    if (changed(move, axis->position) && move->seen[BRICKS] == 0)
        return broken(checker, RULE_REST,
                      "the ball must rest when the game is won: %s went %d -> %d", axis->name, from,
                      to);
    if (changed(move, axis->position)) {
        long long waited = move->clocks_waited;
        if (!broken(checker, RULE_PACE,
                    "the ball moved between steps: %s went %d -> %d, and a step is "
                    "due only every %d clocks",
                    axis->name, from, to, checker->seen[STEP_CLOCKS]))
            return false;
        if (!hint_at_lives(checker))
            hint(checker, "if it steps every %lld clocks, add +gamevpi.step=%lld", waited, waited);
        return true;
    }
    bool may_turn = move->seen[BRICKS] == 0 && has_bit(move->rules_off, RULE_REST);
    if (!changed(move, axis->direction) || may_turn)
        return false;
    return broken(checker, RULE_TURNS, "the ball turned for no reason: %s changed between steps",
                  axis->direction_name);
}

static bool check_paddle(struct checker *checker)
{
    const struct move *move = checker->move;
    int from = checker->seen[PADDLE_X], to = checker->made[PADDLE_X];
    int farthest = FIELD_WIDTH - checker->seen[PADDLE_WIDTH];
    bool left = checker->seen[BTN_LEFT], right = checker->seen[BTN_RIGHT];
    int expected = from;
    if (right && from < farthest)
        expected = from + 1;
    else if (left && from > 0)
        expected = from - 1;
    bool may_stay = move->seen[BRICKS] == 0 || (right && from >= farthest);
    /* A paddle that changes its width may be put anywhere, and one that is too far right may
     * return. */
    bool is_refitted = (move->made[PADDLE_WIDTH] != move->seen[PADDLE_WIDTH] &&
                        to <= max64(FIELD_WIDTH - move->made[PADDLE_WIDTH], from + 1)) ||
                       (from > farthest && to >= farthest && to < from);
    if (!is_wrong(move, PADDLE_X, expected) || (to == from && may_stay) || is_refitted)
        return false;
    checker->verdict->place = paddle_box(checker);
    if (to > farthest && from <= farthest) {
        if (!broken(checker, RULE_RANGE,
                    "the paddle left its range: paddle_x went %d -> %d, allowed 0..%d", from, to,
                    farthest))
            return false;
        if (to == from + 1)
            doubt_paddle_width(checker, "narrower");
        return true;
    }
    if (from > farthest && right && to == from + 1 && has_bit(move->rules_off, RULE_RANGE))
        return false;
    if (!broken(checker, RULE_BUTTONS,
                "the paddle did not obey the buttons: paddle_x went %d -> %d with "
                "btn_left = %d and btn_right = %d, expected %d",
                from, to, left, right, expected))
        return false;
    checker->verdict->doubts_paddle_width = to == from && right && from > FIELD_WIDTH / 2;
    if (checker->verdict->doubts_paddle_width)
        hint(checker, "the paddle stopped at %d; if it is %d wide, add +gamevpi.paddle=%d", from,
             FIELD_WIDTH - from, FIELD_WIDTH - from);
    return true;
}

static struct checker new_checker(const struct move *move, struct verdict *verdict)
{
    struct checker checker = {move, verdict};
    for (int signal = 0; signal < TICK; signal++) {
        checker.seen[signal] = (int)clamp64(move->seen[signal], 0, INT32_MAX / 4);
        checker.made[signal] = (int)clamp64(move->made[signal], 0, INT32_MAX / 4);
    }
    *verdict = (struct verdict){
        .rule = NO_RULE,
        .details = verdict->details,
        .place = {checker.seen[BALL_X], checker.seen[BALL_Y], BALL_SIZE, BALL_SIZE}};
    return checker;
}

void breakout_check_move(const struct move *move, struct verdict *verdict)
{
    struct checker checker = new_checker(move, verdict);
    if (is_lost(move)) {
        check_bricks(&checker, move->is_step ? brick_at_ball(move) : NO_BRICK);
        return;
    }
    bool is_broken;
    if (move->is_step && move->seen[BRICKS] != 0)
        is_broken = check_step(&checker);
    else
        is_broken = check_rest(&checker, &axes[0]) || check_rest(&checker, &axes[1]) ||
                    check_bricks(&checker, NO_BRICK);
    if (!is_broken)
        check_paddle(&checker);
}

/* A lost ball is back in play once it takes an ordinary step above the paddle. */
static bool is_found(const struct move *move)
{
    struct move strict = *move;
    struct verdict verdict = {0};
    strict.rules_off = strict.excused = 0;
    struct checker checker = new_checker(&strict, &verdict);
    return move->made[BALL_Y] < PADDLE_TOP && !check_travel(&checker, &axes[0]) &&
           !check_travel(&checker, &axes[1]);
}

void breakout_remember(const struct move *move, struct history *history)
{
    history->is_lost = is_lost(move) && !is_found(move);
    if (!move->is_step)
        return;
    int hit = brick_at_ball(move);
    if (hit != NO_BRICK) {
        if (stands(move->made[BRICKS], hit) && history->most_hits[hit] < UINT8_MAX) {
            history->most_hits[hit]++;
            if (is_sure_hit(move, hit))
                history->least_hits[hit]++;
        } else {
            history->least_hits[hit] = history->most_hits[hit] = 0;
        }
    }
    history->was_in_brick = hit != NO_BRICK;
}
