/* Follows a Breakout through time, and works out which changes are the design's own. Those go to
 * the rules; a testbench's pokes do not. */
#include "designs/breakout.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "designs/brick_tally.h"

enum {
    BUTTONS = 1U << BTN_LEFT | 1U << BTN_RIGHT,
    SETTINGS = (1U << FIRST_OWN_SIGNAL) - (1U << FIRST_SETTING),
};

struct breakout {
    struct design design;
    struct history history;
    uint64_t tick;         /* what the design's counter must be by now */
    int64_t stepped_cycle; /* of the ball's last step */
    bool state_is_known;
};

static struct tally tally_of(const struct design *design, const struct logic *state, char *digits)
{
    int count = design->widths[BRICKS];
    for (int brick = 0; brick < count; brick++)
        digits[count - 1 - brick] = level_letter(logic_level(state[BRICKS], brick));
    digits[count] = '\0';
    return (struct tally){digits, state[SCORE]};
}

/* The rules of the bricks and the score apply to the testbench's pokes too. */
static void check_tally(const struct design *design, bool against_before)
{
    char digits[2][MAX_BRICKS + 1];
    struct tally before = tally_of(design, design->step.before, digits[0]);
    struct tally now = tally_of(design, design->step.after, digits[1]);
    struct tally_rules rules = {
        .points = (int64_t)design->step.before[BRICK_POINTS].bits,
        .at_start = design->widths[BRICKS],
        .points_vary = design->names[BRICK_POINTS] || has_bit(design->rules_off, RULE_COMEBACK),
        .may_restart = has_bit(design->poked, BRICKS) || has_bit(design->rules_off, RULE_FLOOR),
        .rules_off = design->rules_off};
    struct text details = {0};
    int brick, rule = tally_check(&rules, against_before ? &before : NULL, &now, &details, &brick);
    if (rule != NO_RULE)
        design_report(design, rule, brick < 0 ? (struct box){0} : brick_box(brick), "%s",
                      details.data);
    text_free(&details);
}

/* Returns whether no signal is X. Those in the mask `to_report` that are X are reported, but for
 * the bricks and the score, which check_tally reports. */
static bool check_known(const struct design *design, unsigned to_report)
{
    bool known = true;
    for (int signal = SIGNAL_RST_N; signal < TICK; signal++) {
        if (!design->step.after[signal].unknown || has_bit(BUTTONS, signal))
            continue;
        known = false;
        if (has_bit(to_report, signal) && signal < BRICKS)
            design_report(design, RULE_UNKNOWN, (struct box){0},
                          "%s is X, although the reset is over", design->names[signal]);
    }
    return known;
}

/* One way to read a signal's changes: what the design saw, and what it made. */
struct reading {
    uint64_t seen, made;
};

/* A poke on the clock edge races with the design, which may see the old value or the new. This
 * lists the readings of a signal, likeliest first, if the design's updates are `burst`. */
static int list_readings(const struct design *design, int signal, int burst, bool reset_raced,
                         struct reading readings[3])
{
    const struct time_step *step = &design->step;
    uint64_t old = step->before[signal].bits, last = step->after[signal].bits;
    if (has_bit(BUTTONS, signal)) {
        readings[0] = (struct reading){last, 0};
        readings[1] = (struct reading){old, 0};
        readings[2] = (struct reading){0, 0}; /* a design still in reset sees no button */
        if (reset_raced)
            return 3;
        return old == last ? 1 : 2;
    }
    uint64_t poked = old, made = last;
    bool is_poked = has_bit(design->poked, signal), was_made = !is_poked;
    for (int i = 0; i < step->change_count && is_poked; i++) {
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
    if (poked == old)
        return 1;
    return was_made ? 2 : 3;
}

/* What is known of a clock edge before its changes are read. */
struct edge {
    bool is_due;        /* the counter says that the ball steps now */
    bool may_be_either; /* the counter cannot be trusted, so the ball may step or not */
    bool reset_raced;   /* the reset ends on this very edge */
};

static bool is_legal(const struct move *move)
{
    struct verdict verdict = {0};
    breakout_check_move(move, &verdict);
    return verdict.rule == NO_RULE;
}

static bool ball_has_moved(const struct move *move)
{
    return move->made[BALL_X] != move->seen[BALL_X] || move->made[BALL_Y] != move->seen[BALL_Y];
}

/* Decides whether the move is a step of the ball, and returns whether it is then legal. A poke of a
 * declared register can hide a step or fake one, so then both answers are tried. */
static bool settle_step(struct edge edge, struct move *move)
{
    move->is_step = edge.may_be_either ? ball_has_moved(move) : edge.is_due;
    if (is_legal(move))
        return true;
    if (!edge.may_be_either || !move->excused)
        return false;
    move->is_step = !move->is_step;
    return is_legal(move);
}

/* Looks for a reading of the step that keeps the rules, and leaves it in `move`. If there is none,
 * leaves the likeliest, which is number 0. */
static bool find_legal_reading(const struct design *design, int burst, struct edge edge,
                               struct move *move)
{
    struct reading readings[TICK][3];
    int counts[TICK], combinations = 1;
    for (int signal = FIRST_SETTING; signal < TICK; signal++) {
        counts[signal] = list_readings(design, signal, burst, edge.reset_raced, readings[signal]);
        combinations *= counts[signal];
    }
    for (int tried = 0; tried <= combinations; tried++) {
        int number = tried % combinations;
        for (int signal = FIRST_SETTING; signal < TICK; signal++) {
            struct reading reading = readings[signal][number % counts[signal]];
            move->seen[signal] = (int64_t)reading.seen;
            move->made[signal] = (int64_t)reading.made;
            number /= counts[signal];
        }
        if (settle_step(edge, move))
            return true;
    }
    return false;
}

/* Tries each burst as the design's own, the last first, and leaves the result in `move`. The design
 * counts `tick` on every clock, so its burst is one in which that changes. If `tick` is not
 * followed, any burst may be the design's, or none. */
static bool find_legal_burst(const struct design *design, struct edge edge, struct move *move)
{
    const struct time_step *step = &design->step;
    bool has_tick = step_changed(step, TICK), is_first = true;
    struct move other = *move;
    for (int i = step->change_count - 1, tried = NO_BURST - 1; i >= (has_tick ? 0 : -1); i--) {
        int burst = i < 0 ? NO_BURST : step->changes[i].burst;
        if (burst == tried || (has_tick && step->changes[i].signal != TICK))
            continue;
        tried = burst;
        if (find_legal_reading(design, burst, edge, is_first ? move : &other)) {
            if (!is_first)
                *move = other;
            return true;
        }
        is_first = false;
    }
    if (!edge.reset_raced || !find_legal_reading(design, NO_BURST, edge, &other))
        return false;
    *move = other;
    return true;
}

static void report_move(struct design *design, const struct move *move)
{
    struct text details = {0};
    struct verdict verdict = {.details = &details};
    breakout_check_move(move, &verdict);
    if (verdict.rule != NO_RULE)
        design_report(design, verdict.rule, verdict.place, "%s", details.data);
    /* In a run with no check, nothing else would say that the picture has the wrong paddle. */
    if (verdict.doubts_paddle_width && !design->is_checked && !*design->cannot_draw.message)
        error_format(&design->cannot_draw, "%s", strrchr(details.data, '\n') + 1);
    text_free(&details);
}

/* Returns whether the ball took a step. */
static bool check_edge(struct breakout *game, struct edge edge)
{
    struct design *design = &game->design;
    struct move move = {.clocks_waited = design->cycle - game->stepped_cycle,
                        .rules_off = design->rules_off,
                        .history = &game->history};
    bool is_kept = find_legal_burst(design, edge, &move);
    if (!is_kept && design->declared) {
        move.excused = design->declared;
        is_kept = find_legal_burst(design, edge, &move);
        if (is_kept)
            design->cycles_excused++;
    }
    if (!is_kept)
        report_move(design, &move);
    breakout_remember(&move, &game->history);
    design->has_acted |= ball_has_moved(&move) && move.is_step;
    if (!is_kept)
        return ball_has_moved(&move);
    return move.seen[BRICKS] != 0 && (move.is_step || (edge.is_due && game->history.is_lost));
}

static bool tick_is_poked_on_edge(const struct design *design)
{
    const struct time_step *step = &design->step;
    if (!has_bit(design->poked, TICK))
        return false;
    int first = 0;
    while (first < step->change_count && step->changes[first].signal != TICK)
        first++;
    return first < step->change_count && step->changes[first].burst != step_last_burst(step, TICK);
}

static void follow_edge(struct breakout *game, bool reset_raced)
{
    struct design *design = &game->design;
    uint64_t step_clocks = design->step.before[STEP_CLOCKS].bits;
    /* A pace that has just been shortened may find the counter past its end. */
    bool is_due = game->tick + 1 == step_clocks;
    bool is_overdue = design->names[STEP_CLOCKS] && game->tick + 1 > step_clocks;
    bool is_poked = tick_is_poked_on_edge(design);
    uint64_t counted = is_due ? 0 : (game->tick + 1) & low_bits(design->widths[TICK]);
    game->tick = counted;
    if (is_poked || reset_raced || has_bit(design->declared, TICK))
        game->tick = design->read_counter(design).bits;
    is_poked |= game->tick != counted && game->tick != 0 && !reset_raced;
    bool was_still_in_reset = reset_raced && game->tick == 0;
    if (!was_still_in_reset)
        design->cycle++;
    if (!game->state_is_known || !check_known(design, 0))
        return;

    bool is_free = has_bit(design->rules_off, RULE_PACE) || game->history.is_lost;
    struct edge edge = {.is_due = is_due,
                        .may_be_either = is_poked || is_overdue || is_free,
                        .reset_raced = reset_raced};
    if (!check_edge(game, edge))
        return;
    if (!is_due) /* follows the design's own counter, or every later step would fail too */
        game->tick = design->read_counter(design).bits;
    game->stepped_cycle = design->cycle;
    design->frame_clocks = (int64_t)step_clocks;
    design->listener.frames.frame(design->listener.frames.context, NULL);
}

static inline int64_t breakout_count_idle(const struct design *design)
{
    const struct logic *state = design->step.after;
    uint64_t paddle_x = state[PADDLE_X].bits;
    bool is_idle = design->cycle > 0 && state[SIGNAL_RST_N].bits &&
                   !has_bit(design->declared, TICK) && !(state[BTN_LEFT].bits && paddle_x > 0) &&
                   !(state[BTN_RIGHT].bits && paddle_x + state[PADDLE_WIDTH].bits < FIELD_WIDTH);
    if (!is_idle)
        return 0;
    uint64_t tick = ((const struct breakout *)design)->tick;
    return max64((int64_t)(state[STEP_CLOCKS].bits - tick) - 1, 0);
}

static inline void breakout_pass_idle(struct design *design, int clocks)
{
    ((struct breakout *)design)->tick += (uint64_t)clocks;
    design->cycle += clocks;
}

/* Nearly every clock only counts, and those must cost next to nothing. */
static bool is_idle_clock(const struct design *design)
{
    const struct time_step *step = &design->step;
    bool only_counts = step->change_count == 1
                           ? step_changed(step, TICK)
                           : step->change_count == 0 && !has_bit(design->poked, TICK);
    return only_counts && step->has_edge && breakout_count_idle(design) > 0;
}

/* A paddle of another width may start anywhere, so it comes last and is left out. */
static enum reset_phase follow_reset(struct design *design)
{
    const struct reset_value values[] = {
        {BALL_X, 320},
        {BALL_Y, 400},
        {BALL_DIR_X, 1},
        {BALL_DIR_Y, 0},
        {BRICKS, low_bits(design->widths[BRICKS])},
        {SCORE, 0},
        {PADDLE_X, 300},
    };
    const struct logic *state = design->step.after;
    bool is_free = state[PADDLE_WIDTH].bits != USUAL_PADDLE_WIDTH && !state[PADDLE_X].unknown;
    return design_follow_reset(design, values, is_free ? COUNT_OF(values) - 1 : COUNT_OF(values));
}

/* It is kept out of line, so that breakout_step stays cheap on an idle clock. */
static __attribute__((noinline)) void follow_step(struct breakout *game)
{
    struct design *design = &game->design;
    const struct time_step *step = &design->step;
    enum reset_phase reset = follow_reset(design);
    if (reset == RESET_HOLDS) {
        game->tick = has_bit(design->poked, TICK) ? design->read_counter(design).bits : 0;
        game->stepped_cycle = 0;
        game->history = (struct history){0};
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
    /* The check of the reset state does not cover the settings, so they are checked for X at the
     * first clock after it. */
    if (step->changed & ~(1U << TICK) || design->cycle == 1)
        game->state_is_known =
            check_known(design, step->changed | (design->cycle == 1 ? SETTINGS : 0));
    if (step_changed(step, BRICKS) || step_changed(step, SCORE))
        check_tally(design, true);
    if (step->after[BRICKS].bits & ~step->before[BRICKS].bits) /* a new game, with whole bricks */
        game->history = (struct history){.is_lost = game->history.is_lost};
}

static void breakout_step(struct design *design)
{
    if (is_idle_clock(design))
        breakout_pass_idle(design, 1);
    else
        follow_step((struct breakout *)design);
}

static void breakout_review(struct design *design)
{
    if (design->was_reset) {
        check_known(design, ~0U);
        check_tally(design, false);
    }
}

static bool breakout_fits(const struct design *design, struct error *error)
{
    return design->widths[BRICKS] % BRICK_COLUMNS == 0 ||
           FAIL(error,
                "bricks has %d bits, which do not make whole rows of %d\na Verilog testbench can "
                "check any number with $check_bricks(bricks, score), and draw them with "
                "$draw_screen",
                design->widths[BRICKS], BRICK_COLUMNS);
}

static struct design *breakout_create(void)
{
    return &NEW(struct breakout)->design;
}

static const struct design_constant geometry[] = {
    {"BRICK_WIDTH BRICK_W", BRICK_WIDTH},
    {"BRICK_HEIGHT BRICK_H", BRICK_HEIGHT},
    {"BRICK_COLUMNS BRICK_COLS COLUMNS COLS", BRICK_COLUMNS},
    {"TOP_ROW", TOP_ROW},
    {"BALL_SIZE", BALL_SIZE},
    {"PADDLE_TOP PADDLE_Y", PADDLE_TOP},
    {"FIELD_WIDTH SCREEN_WIDTH SCREEN_W", FIELD_WIDTH},
    {"FIELD_HEIGHT SCREEN_HEIGHT SCREEN_H", FIELD_HEIGHT},
    {0},
};

const struct design_kind breakout_kind = {
    .name = "Breakout",
    .signals = {{"clk", 1},
                {"rst_n", 1},
                [BTN_LEFT] = {"btn_left", 1},
                {"btn_right", 1},
                {"ball_x", 32},
                {"ball_y", 32},
                {"ball_dir_x", 1},
                {"ball_dir_y", 1},
                {"paddle_x", 32},
                {"bricks", MAX_BRICKS},
                {"score", 32},
                {"tick", 32}},
    .settings = {{"step", "STEP_CLOCKS", 501},
                 {"paddle", "PADDLE_WIDTH PADDLE_W PADDLE_SIZE PADDLE_LEN PAD_W",
                  USUAL_PADDLE_WIDTH, .is_drawn = true},
                 {"speed", "BALL_SPEED SPEED", 1},
                 {"points", "BRICK_POINTS POINTS POINTS_PER_BRICK", 1},
                 {"hits", "BRICK_HITS HITS HITS_PER_BRICK", 1}},
    .constants = geometry,
    .rules = BREAKOUT_RULES,
    .act = "a step of the ball",
    .counter = TICK,
    .first_register = BALL_X,
    .create = breakout_create,
    .fits = breakout_fits,
    .step = breakout_step,
    .count_idle = breakout_count_idle,
    .pass_idle = breakout_pass_idle,
    .review = breakout_review,
    .draw = breakout_draw,
};
