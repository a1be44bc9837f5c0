/* The rules of Breakout, as demands on one clock edge. They say what must follow from what; they
 * do not compute a next state, and they allow more than one design. Each function that judges
 * returns whether a rule was broken. */
#include "designs/breakout.h"

#include <stdlib.h>

#include "base/number.h"

static const struct axis {
    int position, direction, far_wall, far_rule;
    const char *name, *direction_name, *near_name, *far_name;
} axes[] = {
    {BALL_X, BALL_DIR_X, FIELD_WIDTH - BALL_SIZE, RULE_WALLS, "ball_x", "ball_dir_x", "left wall",
     "right wall"},
    {BALL_Y, BALL_DIR_Y, FIELD_HEIGHT - BALL_SIZE, RULE_FLOOR, "ball_y", "ball_dir_y", "ceiling",
     "floor"},
};

struct judgement {
    const struct move *move;
    struct verdict *verdict;
    int seen[TICK], made[TICK]; /* all but the bricks */
};

static bool broken(struct judgement *judgement, int rule, const char *format, ...) PRINTF_LIKE(3);
static bool hint(struct judgement *judgement, const char *format, ...) PRINTF_LIKE(2);

/* Records a broken rule and returns true, unless the rule is turned off. */
static bool broken(struct judgement *judgement, int rule, const char *format, ...)
{
    if (has_bit(judgement->move->rules_off, rule))
        return false;
    judgement->verdict->rule = rule;
    va_list arguments;
    va_start(arguments, format);
    if (judgement->verdict->details)
        text_add_va(judgement->verdict->details, format, arguments);
    va_end(arguments);
    return true;
}

/* Adds the option that would explain a broken rule. It returns true, so that it can follow broken()
 * with &&. */
static bool hint(struct judgement *judgement, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (judgement->verdict->details) {
        text_add(judgement->verdict->details, "\n");
        text_add_va(judgement->verdict->details, format, arguments);
    }
    va_end(arguments);
    return true;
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

static bool hint_at_lives(struct judgement *judgement)
{
    return !is_past_paddle(judgement->seen[BALL_Y]) ||
           hint(judgement, "if a missed ball costs a life, add except=floor");
}

static bool judge_travel(struct judgement *judgement, const struct axis *axis)
{
    int from = judgement->seen[axis->position], to = judgement->made[axis->position];
    int heading = judgement->seen[axis->direction], speed = judgement->seen[BALL_SPEED];
    int expected = heading ? from + speed : from - speed, farthest = axis->far_wall + 2 * speed - 1;
    if (has_bit(judgement->move->excused, axis->position))
        return false;
    bool is_faster = heading ? to > from && to - from <= 32 : to < from && from - to <= 32;
    if (from <= farthest && to > farthest && (to == expected || !is_faster))
        return broken(judgement, RULE_FIELD,
                      "the ball left the field: %s went %d -> %d, allowed 0..%d", axis->name, from,
                      to, farthest) &&
               hint_at_lives(judgement);
    if (to == from)
        return broken(judgement, RULE_PACE,
                      "the ball stopped before the game was won: %s stayed at %d, "
                      "and a step is due every %d clocks",
                      axis->name, from, judgement->seen[STEP_CLOCKS]) &&
               (is_past_paddle(judgement->seen[BALL_Y])
                    ? hint_at_lives(judgement)
                    : hint(judgement,
                           "if it is slower, add step=CLOCKS; if it waits, except=pace"));
    if (to == expected)
        return false;
    struct logic_name pixels =
        speed == 1 ? (struct logic_name){"one"} : logic_name((struct logic){(uint64_t)speed, 0});
    return broken(judgement, RULE_SPEED,
                  "the ball must move %s pixel%s a step: %s went %d -> %d with "
                  "%s = %d, expected %d",
                  pixels.text, plural(speed), axis->name, from, to, axis->direction_name, heading,
                  expected) &&
           (is_faster ? hint(judgement, "if it moves %d a step, add speed=%d", abs(to - from),
                             abs(to - from))
                      : hint_at_lives(judgement));
}

/* A ball that is still among tough bricks from its last step has hit only if the design shows it.
 */
static bool is_sure_hit(const struct move *move, int brick)
{
    return move->seen[BRICK_HITS] == 1 || !move->history->was_in_brick ||
           move->made[BALL_DIR_Y] != move->seen[BALL_DIR_Y] || !stands(move->made[BRICKS], brick);
}

static bool break_brick_rule(struct judgement *judgement, int brick, const char *what)
{
    struct box box = brick_box(brick);
    if (!broken(judgement, RULE_BRICKS,
                "%s: brick %d is at x %d..%d, y %d..%d, and the ball was at (%d,%d)", what, brick,
                box.x, box.x + box.width - 1, box.y, box.y + box.height - 1,
                judgement->seen[BALL_X], judgement->seen[BALL_Y]))
        return false;
    judgement->verdict->place = box;
    return true;
}

static bool judge_bricks(struct judgement *judgement, int hit)
{
    const struct move *move = judgement->move;
    uint64_t gone = (uint64_t)(move->seen[BRICKS] & ~move->made[BRICKS]);
    if (has_bit(move->excused, BRICKS))
        return false;
    for (int brick = 0; brick < MAX_BRICKS && gone >> brick; brick++)
        if (gone >> brick & 1 && brick != hit)
            return break_brick_rule(judgement, brick, "a brick went without being hit");
    if (hit == NO_BRICK)
        return false;
    int needed = judgement->seen[BRICK_HITS], most = move->history->most_hits[hit] + 1;
    if (gone && most < needed)
        return break_brick_rule(judgement, hit, "a brick went too soon") &&
               hint(judgement, "that was hit %d of %d; if a brick takes %d, add hits=%d", most,
                    needed, most, most);
    if (!gone && is_sure_hit(move, hit) && move->history->least_hits[hit] + 1 >= needed)
        return break_brick_rule(judgement, hit, "a brick stayed when the ball was in it") &&
               hint(judgement, "that was hit %d; if a brick takes %d, add hits=%d", needed,
                    needed + 1, needed + 1);
    return false;
}

static bool judge_bounce(struct judgement *judgement, int hit)
{
    const struct move *move = judgement->move;
    int heading = judgement->seen[BALL_DIR_Y];
    bool may_fly_on = move->seen[BRICK_HITS] > 1 && move->history->was_in_brick;
    if (may_fly_on || !is_wrong(move, BALL_DIR_Y, !heading) ||
        !broken(judgement, RULE_BOUNCE,
                "the ball did not bounce off a brick: it hit brick %d at (%d,%d), "
                "and ball_dir_y stayed %d",
                hit, judgement->seen[BALL_X], judgement->seen[BALL_Y], heading))
        return false;
    judgement->verdict->place = brick_box(hit);
    return true;
}

static bool doubt_paddle_width(struct judgement *judgement, const char *comparison)
{
    judgement->verdict->doubts_paddle_width = true;
    return hint(judgement, "if the paddle is %s than %d, add paddle=WIDTH", comparison,
                judgement->seen[PADDLE_WIDTH]);
}

static bool judge_turn(struct judgement *judgement, const struct axis *axis, int hit)
{
    const struct move *move = judgement->move;
    int x = judgement->seen[BALL_X], y = judgement->seen[BALL_Y],
        at = judgement->seen[axis->position];
    int heading = judgement->seen[axis->direction], next = judgement->made[axis->direction];
    int speed = judgement->seen[BALL_SPEED];
    struct box paddle = {judgement->seen[PADDLE_X], PADDLE_TOP, judgement->seen[PADDLE_WIDTH],
                         PADDLE_HEIGHT};
    bool is_vertical = axis->position == BALL_Y;

    if (is_vertical && hit != NO_BRICK)
        return judge_bounce(judgement, hit);
    if (is_vertical && box_contains(paddle, x, y))
        return is_wrong(move, BALL_DIR_Y, 0) &&
               broken(judgement, RULE_PADDLE,
                      "the paddle did not return the ball: the ball was at (%d,%d), "
                      "the paddle at x %d..%d, and ball_dir_y is 1",
                      x, y, paddle.x, paddle.x + paddle.width - 1) &&
               (x - paddle.x < paddle.width / 4 || doubt_paddle_width(judgement, "narrower"));
    bool is_near_side = at < speed;
    if (is_near_side || at >= axis->far_wall)
        return is_wrong(move, axis->direction, is_near_side) &&
               broken(judgement, is_near_side ? RULE_WALLS : axis->far_rule,
                      "the ball did not turn at a wall: it was at the %s, at (%d,%d), and %s is %d",
                      is_near_side ? axis->near_name : axis->far_name, x, y, axis->direction_name,
                      next) &&
               hint_at_lives(judgement);
    /* A turn takes effect a step late, so a ball may turn when one more step would be too far. */
    bool may_turn = next ? at < 2 * speed : at >= axis->far_wall - 2 * (speed - 1);
    if (!changed(move, axis->direction) || may_turn)
        return false;
    bool is_beside_paddle =
        is_vertical && x >= paddle.x + paddle.width && box_contains(paddle, paddle.x, y);
    return broken(judgement, RULE_TURNS,
                  "the ball turned for no reason: %s went %d -> %d at (%d,%d), with "
                  "no wall, brick or paddle there",
                  axis->direction_name, heading, next, x, y) &&
           (is_beside_paddle ? doubt_paddle_width(judgement, "wider") : hint_at_lives(judgement));
}

static bool judge_step(struct judgement *judgement)
{
    int hit = brick_at_ball(judgement->move);
    return judge_travel(judgement, &axes[0]) || judge_travel(judgement, &axes[1]) ||
           judge_bricks(judgement, hit) || judge_turn(judgement, &axes[0], hit) ||
           judge_turn(judgement, &axes[1], hit);
}

static bool judge_rest(struct judgement *judgement, const struct axis *axis)
{
    const struct move *move = judgement->move;
    int from = judgement->seen[axis->position], to = judgement->made[axis->position];
    if (changed(move, axis->position) && move->seen[BRICKS] == 0)
        return broken(judgement, RULE_REST,
                      "the ball must rest when the game is won: %s went %d -> %d", axis->name, from,
                      to);
    if (changed(move, axis->position))
        return broken(judgement, RULE_PACE,
                      "the ball moved between steps: %s went %d -> %d, and a step is "
                      "due only every %d clocks",
                      axis->name, from, to, judgement->seen[STEP_CLOCKS]) &&
               (is_past_paddle(judgement->seen[BALL_Y])
                    ? hint_at_lives(judgement)
                    : hint(judgement, "if it steps every %lld clocks, add step=%lld",
                           (long long)move->clocks_waited, (long long)move->clocks_waited));
    return changed(move, axis->direction) &&
           (move->seen[BRICKS] != 0 || !has_bit(move->rules_off, RULE_REST)) &&
           broken(judgement, RULE_TURNS, "the ball turned for no reason: %s changed between steps",
                  axis->direction_name);
}

static bool judge_paddle(struct judgement *judgement)
{
    const struct move *move = judgement->move;
    int from = judgement->seen[PADDLE_X], to = judgement->made[PADDLE_X];
    int farthest = FIELD_WIDTH - judgement->seen[PADDLE_WIDTH];
    bool left = judgement->seen[BTN_LEFT], right = judgement->seen[BTN_RIGHT];
    int expected = right && from < farthest ? from + 1 : left && from > 0 ? from - 1 : from;
    bool may_stay = move->seen[BRICKS] == 0 || (right && from >= farthest);
    /* A paddle that changes its width may be put anywhere, and one that is too far right may
     * return. */
    bool is_refitted = (move->made[PADDLE_WIDTH] != move->seen[PADDLE_WIDTH] &&
                        to <= max64(FIELD_WIDTH - move->made[PADDLE_WIDTH], from + 1)) ||
                       (from > farthest && to >= farthest && to < from);
    if (!is_wrong(move, PADDLE_X, expected) || (to == from && may_stay) || is_refitted)
        return false;
    judgement->verdict->place =
        (struct box){from, PADDLE_TOP, judgement->seen[PADDLE_WIDTH], PADDLE_HEIGHT};
    if (to > farthest && from <= farthest)
        return broken(judgement, RULE_RANGE,
                      "the paddle left its range: paddle_x went %d -> %d, allowed "
                      "0..%d",
                      from, to, farthest) &&
               (to != from + 1 || doubt_paddle_width(judgement, "narrower"));
    if (from > farthest && right && to == from + 1 && has_bit(move->rules_off, RULE_RANGE))
        return false;
    if (!broken(judgement, RULE_BUTTONS,
                "the paddle did not obey the buttons: paddle_x went %d -> %d with "
                "btn_left = %d and btn_right = %d, expected %d",
                from, to, left, right, expected))
        return false;
    judgement->verdict->doubts_paddle_width = to == from && right && from > FIELD_WIDTH / 2;
    return !judgement->verdict->doubts_paddle_width ||
           hint(judgement, "the paddle stopped at %d; if it is %d wide, add paddle=%d", from,
                FIELD_WIDTH - from, FIELD_WIDTH - from);
}

static struct judgement new_judgement(const struct move *move, struct verdict *verdict)
{
    struct judgement judgement = {move, verdict};
    for (int signal = 0; signal < TICK; signal++) {
        judgement.seen[signal] = (int)clamp64(move->seen[signal], 0, INT32_MAX / 4);
        judgement.made[signal] = (int)clamp64(move->made[signal], 0, INT32_MAX / 4);
    }
    *verdict =
        (struct verdict){NO_RULE,
                         verdict->details,
                         {judgement.seen[BALL_X], judgement.seen[BALL_Y], BALL_SIZE, BALL_SIZE}};
    return judgement;
}

void breakout_check_move(const struct move *move, struct verdict *verdict)
{
    struct judgement judgement = new_judgement(move, verdict);
    if (is_lost(move)) {
        judge_bricks(&judgement, move->is_step ? brick_at_ball(move) : NO_BRICK);
        return;
    }
    bool is_broken = move->is_step && move->seen[BRICKS] != 0
                         ? judge_step(&judgement)
                         : judge_rest(&judgement, &axes[0]) || judge_rest(&judgement, &axes[1]) ||
                               judge_bricks(&judgement, NO_BRICK);
    if (!is_broken)
        judge_paddle(&judgement);
}

/* A lost ball is back in play once it takes an ordinary step above the paddle. */
static bool is_found(const struct move *move)
{
    struct move strict = *move;
    struct verdict verdict = {0};
    strict.rules_off = strict.excused = 0;
    struct judgement judgement = new_judgement(&strict, &verdict);
    return move->made[BALL_Y] < PADDLE_TOP && !judge_travel(&judgement, &axes[0]) &&
           !judge_travel(&judgement, &axes[1]);
}

void breakout_remember(const struct move *move, struct history *history)
{
    history->is_lost = is_lost(move) && !is_found(move);
    if (!move->is_step)
        return;
    int hit = brick_at_ball(move);
    if (hit != NO_BRICK) {
        bool stays = stands(move->made[BRICKS], hit) && history->most_hits[hit] < UINT8_MAX;
        history->least_hits[hit] = stays ? history->least_hits[hit] + is_sure_hit(move, hit) : 0;
        history->most_hits[hit] = stays ? history->most_hits[hit] + 1 : 0;
    }
    history->was_in_brick = hit != NO_BRICK;
}
