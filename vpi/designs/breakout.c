/* Follows a Breakout through time, and works out which changes are the design's own. Those go to
 * the rules; a testbench's pokes do not. */
#include "designs/breakout.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "designs/brick_tally.h"

enum { USUAL_STEP_CLOCKS = 501 };
enum { STATE = (1U << TICK) - (1U << BALL_X), BUTTONS = 1U << BTN_LEFT | 1U << BTN_RIGHT };

struct breakout {
    struct design design;
    uint32_t tick; /* what the design's counter must be by now */
    bool state_is_known;
};

static const struct reset_value reset_state[] = {
    {BALL_X, 320},   {BALL_Y, 400},    {BALL_DIR_X, 1}, {BALL_DIR_Y, 0},
    {PADDLE_X, 300}, {BRICKS, 0xFFFF}, {SCORE, 0},
};

static struct tally tally_of(const struct logic *state, char digits[BRICK_COUNT + 1])
{
    for (int brick = 0; brick < BRICK_COUNT; brick++)
        digits[BRICK_COUNT - 1 - brick] = level_letter(logic_level(state[BRICKS], brick));
    digits[BRICK_COUNT] = '\0';
    return (struct tally){digits, state[SCORE]};
}

/* These hold whoever made the change. */
static void check_tally(const struct design *design, bool against_before)
{
    char digits[2][BRICK_COUNT + 1];
    struct tally before = tally_of(design->step.before, digits[0]);
    struct tally now = tally_of(design->step.after, digits[1]);
    struct tally_rules rules = {1, BRICK_COUNT, .may_restart = design->pokes[BRICKS] != 0};
    struct text details = {0};
    int brick;
    const char *rule = tally_judge(&rules, against_before ? &before : NULL, &now, &details, &brick);
    if (rule)
        design_report(design, rule, brick < 0 ? (struct box){0} : brick_box(brick), "%s",
                      details.data);
    text_free(&details);
}

static bool check_known(const struct design *design, unsigned to_report)
{
    bool known = true;
    for (int signal = SIGNAL_RST_N; signal < TICK; signal++) {
        if (!design->step.after[signal].unknown || BUTTONS >> signal & 1)
            continue;
        known = false;
        if (to_report >> signal & 1 && signal < BRICKS) /* the tally tells of the others */
            design_report(design, "no X after reset", (struct box){0}, "%s is X",
                          design->kind->signals[signal]);
    }
    return known;
}

/* One way to read a signal's changes: what the design saw, and what it made. */
struct reading {
    uint32_t seen, made;
};

/* A poke on the clock edge races with the design, which may see the old value or the new. This
 * lists the readings of a signal, likeliest first, if the design's updates are `burst`. */
static int list_readings(const struct design *design, int signal, int burst, bool reset_raced,
                         struct reading readings[3])
{
    const struct time_step *step = &design->step;
    uint32_t old = step->before[signal].bits, last = step->after[signal].bits;
    if (BUTTONS >> signal & 1) {
        readings[0] = (struct reading){last, 0};
        readings[1] = (struct reading){old, 0};
        readings[2] = (struct reading){0, 0}; /* a design still in reset sees no button */
        return reset_raced ? 3 : 1 + (old != last);
    }
    uint32_t poked = old, made = last;
    bool was_made = !design->pokes[signal];
    for (int i = 0; i < step->change_count && design->pokes[signal]; i++) {
        const struct change *change = &step->changes[i];
        if (change->signal == signal && (change->burst < burst || burst == NO_BURST))
            poked = change->value.bits;
        if (change->signal == signal && change->burst == burst) {
            made = change->value.bits;
            was_made = true;
        }
    }
    readings[0] = (struct reading){poked, was_made ? made : poked};
    readings[1] = (struct reading){old, was_made ? made : old};
    readings[2] = (struct reading){old, poked};
    return poked == old ? 1 : was_made ? 2 : 3;
}

static bool paddle_is_pushed(uint32_t x, bool left, bool right)
{
    return (left && x > 0) || (right && x < PADDLE_MAX_X);
}

static bool paddle_looks_poked(const struct time_step *step, const struct move *move)
{
    uint32_t from = move->seen[PADDLE_X], to = move->made[PADDLE_X];
    bool is_pushed = paddle_is_pushed(from, move->seen[BTN_LEFT], move->seen[BTN_RIGHT]);
    return step_count_changes(step, PADDLE_X) > 1 ||
           (to <= PADDLE_MAX_X && (!is_near(to, from, 1) || !is_pushed));
}

/* A non-blocking poke lands among the design's own updates, and a force hides them. */
static unsigned find_excused(const struct design *design, const struct move *move)
{
    const struct time_step *step = &design->step;
    bool ball_is_poked =
        step_count_changes(step, BALL_X) > 1 || step_count_changes(step, BALL_Y) > 1;
    unsigned excused = 0;
    for (int signal = BALL_X; signal < TICK; signal++) {
        bool is_odd = signal == PADDLE_X
                          ? paddle_looks_poked(step, move)
                          : ball_is_poked || move->step != STEP_DUE || move->seen[BRICKS] == 0;
        if ((is_odd && design_may_be_assigned(design, signal)) ||
            (design->maybe_forced >> signal & 1 && move->made[signal] == move->seen[signal]))
            excused |= 1U << signal;
    }
    return excused;
}

/* Looks for a reading of the step that keeps the rules. Leaves that in `move`, or else the
 * likeliest. */
static bool find_lawful_reading(struct design *design, int burst, bool reset_raced,
                                struct move *move)
{
    struct reading readings[TICK][3];
    int counts[TICK], combinations = 1;
    for (int signal = BTN_LEFT; signal < TICK; signal++)
        combinations *= counts[signal] =
            list_readings(design, signal, burst, reset_raced, readings[signal]);
    for (int tried = 0; tried <= combinations; tried++) { /* the last is the first again */
        for (int signal = BTN_LEFT, rest = tried; signal < TICK; rest /= counts[signal++]) {
            move->seen[signal] = readings[signal][rest % counts[signal]].seen;
            move->made[signal] = readings[signal][rest % counts[signal]].made;
        }
        move->excused = 0;
        if (!breakout_judge(move, NULL, NULL))
            return true;
        move->excused = find_excused(design, move);
        if (move->excused && !breakout_judge(move, NULL, NULL)) {
            design->cycles_excused++;
            return true;
        }
    }
    return false;
}

/* The design counts `tick` on every clock, so its burst is one in which that changes. Returns
 * whether the ball took a step. */
static bool judge_edge(struct design *design, struct move move, bool reset_raced)
{
    const struct time_step *step = &design->step;
    bool has_tick = step_changed(step, TICK), is_first = true;
    struct move likeliest = move;
    for (int i = step->change_count - 1, tried = NO_BURST - 1; i >= (has_tick ? 0 : -1); i--) {
        int burst = i < 0 ? NO_BURST : step->changes[i].burst;
        if (burst == tried || (has_tick && step->changes[i].signal != TICK))
            continue;
        if (find_lawful_reading(design, tried = burst, reset_raced, &move))
            return breakout_ball_stepped(&move);
        if (is_first)
            likeliest = move;
        is_first = false;
    }
    if (reset_raced && find_lawful_reading(design, NO_BURST, true, &move))
        return false;
    struct text details = {0};
    struct box place;
    const char *rule = breakout_judge(&likeliest, &details, &place);
    design_report(design, rule, place, "%s", text_string(&details));
    text_free(&details);
    return likeliest.made[BALL_X] != likeliest.seen[BALL_X];
}

static bool tick_is_poked(const struct design *design)
{
    const struct time_step *step = &design->step;
    unsigned pokes = design->pokes[TICK];
    if (!pokes)
        return false;
    if (!step_changed(step, TICK))
        return step->has_edge && design->maybe_forced >> TICK & 1;
    int first = NO_BURST, last = NO_BURST, count = 0;
    for (int i = 0; i < step->change_count; i++) {
        if (step->changes[i].signal == TICK) {
            last = step->changes[i].burst;
            first = count++ ? first : last;
        }
    }
    return !step->has_edge || first != last || (pokes & POKE_NONBLOCKING && count > 1);
}

static void follow_edge(struct breakout *game, bool reset_raced)
{
    struct design *design = &game->design;
    bool is_due = game->tick == (uint32_t)design->step_clocks - 1;
    bool is_poked = tick_is_poked(design);
    game->tick = is_due ? 0 : (game->tick + 1) & low_bits(design->widths[TICK]);
    uint32_t counted = game->tick;
    if (is_poked || reset_raced || design->pokes[TICK] & POKE_FORCE)
        game->tick = design->read_counter(design).bits;
    /* A force on the edge hides the design's count, so the design saw the old value or this one. */
    is_poked |=
        game->tick != counted && (is_due || game->tick + 1 == (uint32_t)design->step_clocks);
    bool has_run = !reset_raced || game->tick != 0;
    design->cycle += has_run;
    design->cycles_checked += has_run && design->is_checked;

    if (!game->state_is_known || !check_known(design, 0))
        return;
    struct move move = {.step = is_due ? STEP_DUE : STEP_NOT_DUE,
                        .step_clocks = design->step_clocks};
    if (is_poked && (design->pokes[TICK] != POKE_NONBLOCKING))
        move.step = STEP_MAYBE_DUE;
    if (judge_edge(design, move, reset_raced)) {
        if (move.step == STEP_NOT_DUE) /* take up the design's beat, or every step would fail */
            game->tick = design->read_counter(design).bits;
        design->listener.frames.frame(design->listener.frames.context, NULL);
    }
}

/* Nearly every clock only counts, and those must cost next to nothing. */
static bool is_idle_clock(const struct breakout *game)
{
    const struct design *design = &game->design;
    const struct time_step *step = &design->step;
    const struct logic *state = step->after;
    bool only_counts = step->change_count == 1 ? step_changed(step, TICK)
                                               : step->change_count == 0 && !design->pokes[TICK];
    return only_counts && step->has_edge && design->cycle > 0 && state[SIGNAL_RST_N].bits &&
           game->tick + 1 < (uint32_t)design->step_clocks && design->pokes[TICK] < POKE_FORCE &&
           !paddle_is_pushed(state[PADDLE_X].bits, state[BTN_LEFT].bits, state[BTN_RIGHT].bits);
}

static __attribute__((noinline)) void follow_step(struct breakout *game)
{
    struct design *design = &game->design;
    const struct time_step *step = &design->step;
    enum reset_phase reset = design_follow_reset(design, reset_state, COUNT_OF(reset_state));
    if (reset == RESET_HOLDS) {
        game->tick = design->pokes[TICK] ? design->read_counter(design).bits : 0;
        game->state_is_known = check_known(design, 0);
        return;
    }
    if (step->has_edge) {
        follow_edge(game, reset == RESET_ENDS_ON_EDGE);
    } else {
        design_check_stillness(design);
        if (step_changed(step, TICK))
            game->tick = design->read_counter(design).bits;
    }
    if (step->changed & ~(1U << TICK))
        game->state_is_known = check_known(design, step->changed);
    if (step_changed(step, BRICKS) || step_changed(step, SCORE))
        check_tally(design, true);
}

static void breakout_step(struct design *design)
{
    struct breakout *game = (struct breakout *)design;
    if (!is_idle_clock(game)) {
        follow_step(game);
        return;
    }
    game->tick++;
    design->cycle++;
    design->cycles_checked += design->is_checked;
}

static void breakout_review(struct design *design)
{
    if (design->was_reset) {
        check_known(design, STATE);
        check_tally(design, false);
    }
}

static struct design *breakout_create(void)
{
    struct design *design = &NEW(struct breakout)->design;
    design->step_clocks = USUAL_STEP_CLOCKS;
    return design;
}

const struct design_kind breakout_kind = {
    .name = "Breakout",
    .signals = {"clk", "rst_n", "btn_left", "btn_right", "ball_x", "ball_y", "ball_dir_x",
                "ball_dir_y", "paddle_x", "bricks", "score", "tick"},
    .counter = TICK,
    .first_register = BALL_X,
    .create = breakout_create,
    .step = breakout_step,
    .review = breakout_review,
    .draw = breakout_draw,
};
