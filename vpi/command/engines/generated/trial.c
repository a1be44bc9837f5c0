#include "command/engines/generated/trial.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "command/engines/generated/counters.h"
#include "command/engines/generated/interpreter.h"

enum {
    MAX_ROUNDS = 20,       /* of one edge */
    MAX_INPUTS = 24,       /* whose other level is tried */
    CLOCKS_TO_SETTLE = 12, /* after the counters have been moved */
    LAPSES = 6,
    SAMPLES = 24,
    CLOCKS_A_SAMPLE = 192,
};
/* A counter that ends between these may count pixels or lines. A longer one is a timer. */
enum { SHORTEST_SWEEP = 100, LONGEST_SWEEP = 4095 };
/* In operations. It keeps the trial to a small part of the time that the compiler takes. */
enum { LEAST_FUEL = 20000000, FUEL_FOR_EACH_INSTRUCTION = 500 };

struct trial {
    const struct variables *variables;
    const struct clocks *clocks;
    struct interpreter *interpreter;
    struct operation *start, *of_inputs, *triggers, *acknowledging, *active, *updating;
    uint64_t *pending;
    uint64_t *firsts; /* by variable: its value as time starts */
    uint64_t *levels; /* by variable: where an input rests */
    struct uses inputs;
    struct round *rounds;
    uint64_t draws; /* of noise */
};

static struct cell *cell_of(const struct trial *trial, const struct variable *variable)
{
    return &trial->interpreter->cells[variable->number];
}

static struct round *note_round(const struct trial *trial, struct round *before)
{
    size_t bytes = (size_t)trial->interpreter->regions->words * sizeof *before->fired;
    struct round **link = &before->first_after;
    while (*link && memcmp((*link)->fired, trial->interpreter->fired, bytes) != 0)
        link = &(*link)->other;
    if (!*link) {
        *link = NEW(struct round);
        (*link)->fired = memcpy(memory_zeroed(1, bytes), trial->interpreter->fired, bytes);
    }
    (*link)->count++;
    return *link;
}

/* This is the loop of verilator/rounds.hpp. */
static void take_rounds(const struct trial *trial)
{
    struct interpreter *interpreter = trial->interpreter;
    const struct regions *regions = interpreter->regions;
    size_t bytes = (size_t)regions->words * sizeof *trial->pending;
    struct round *round = trial->rounds;
    for (int turn = 0; turn < MAX_ROUNDS; turn++) {
        uint64_t any = 0, any_active = 0;
        memset(interpreter->fired, 0, bytes);
        interpreter_run(interpreter, trial->triggers);
        interpreter_run(interpreter, trial->acknowledging);
        for (int i = 0; i < regions->words; i++) {
            interpreter->fresh[i] = interpreter->fired[i] & ~trial->pending[i];
            any_active |= interpreter->fired[i] & regions->active_triggers[i];
            trial->pending[i] |= interpreter->fired[i];
            any |= trial->pending[i];
        }
        if (!any)
            return;
        round = interpreter->is_counting ? note_round(trial, round) : round;
        if (!any_active) {
            memcpy(interpreter->fired, trial->pending, bytes);
            memset(trial->pending, 0, bytes);
        }
        interpreter_run(interpreter, any_active ? trial->active : trial->updating);
    }
}

static void take_edge(const struct trial *trial, uint64_t level)
{
    bool has_data = false;
    for (int i = 0; i < trial->clocks->count; i++) {
        const struct clock *clock = &trial->clocks->items[i];
        for (int j = 0; clock->is_likely && j < clock->levels.count; j++)
            interpreter_set(trial->interpreter, cell_of(trial, clock->levels.items[j].variable),
                            level);
        has_data |= clock->is_likely && clock->use == CLOCK_IS_DATA;
    }
    if (has_data)
        interpreter_run(trial->interpreter, trial->of_inputs);
    take_rounds(trial);
    interpreter_note_changes(trial->interpreter);
}

/* Returns how many clocks there was fuel for. */
static int run_clocks(const struct trial *trial, int count)
{
    int done = 0;
    for (; done < count && trial->interpreter->fuel > 0; done++) {
        take_edge(trial, 1);
        take_edge(trial, 0);
    }
    return done;
}

static void move(const struct trial *trial, struct cell *cell, uint64_t value)
{
    interpreter_set(trial->interpreter, cell, value);
    cell->settled = *cell->words;
}

static uint64_t end_of(const struct trial *trial, int variable)
{
    return counters_end_of(trial->variables->items[variable]);
}

/* Puts each counter that is running just before its end. One that counts down ends at 0. */
static void lapse(const struct trial *trial)
{
    for (int i = 0; i < trial->variables->count; i++) {
        struct cell *cell = &trial->interpreter->cells[i];
        bool is_running =
            cell->has_stepped && cell->count == 1 && end_of(trial, i) >= SHORTEST_SWEEP;
        if (is_running && *cell->words < end_of(trial, i))
            move(trial, cell, cell->is_falling ? 1 : end_of(trial, i) - 1);
        cell->has_stepped = false;
    }
    run_clocks(trial, CLOCKS_TO_SETTLE);
}

static void set_inputs(const struct trial *trial, bool is_inverted)
{
    for (int i = 0; i < trial->inputs.count; i++) {
        const struct variable *input = trial->inputs.items[i].variable;
        uint64_t level = trial->levels[input->number];
        move(trial, cell_of(trial, input), is_inverted ? ~level : level);
    }
    interpreter_run(trial->interpreter, trial->of_inputs);
}

/* Each input is at its other level at first, so that a reset takes effect. */
static void power_up(const struct trial *trial)
{
    for (int i = 0; i < trial->variables->count; i++) {
        struct cell *cell = &trial->interpreter->cells[i];
        move(trial, cell, trial->firsts[i]);
        cell->has_stepped = false;
    }
    set_inputs(trial, true);
    run_clocks(trial, CLOCKS_TO_SETTLE / 2);
    set_inputs(trial, false);
    run_clocks(trial, CLOCKS_TO_SETTLE);
    for (int i = 0; i < LAPSES; i++)
        lapse(trial);
}

/* Returns how many counters run with the inputs at their present levels. */
static int measure_life(const struct trial *trial)
{
    int count = 0;
    power_up(trial);
    for (int i = 0; i < trial->variables->count; i++)
        count += trial->interpreter->cells[i].has_stepped &&
                 trial->interpreter->cells[i].mask > 1 && trial->interpreter->cells[i].count == 1;
    return count;
}

/* An input rests at 0, unless more runs while it is all ones, as with a reset that is active low.
 */
static void find_levels(const struct trial *trial, int64_t fuel_to_keep)
{
    int most = measure_life(trial);
    for (int i = 0;
         i < trial->inputs.count && i < MAX_INPUTS && trial->interpreter->fuel > fuel_to_keep;
         i++) {
        uint64_t *level = &trial->levels[trial->inputs.items[i].variable->number];
        *level = ~*level;
        int life = measure_life(trial);
        if (life > most)
            most = life;
        else
            *level = ~*level;
    }
}

static int sample(struct trial *trial)
{
    struct interpreter *interpreter = trial->interpreter;
    bool *sweeps = memory_zeroed((size_t)trial->variables->count + 1, sizeof *sweeps);
    int counted = 0;
    for (int turn = 0; turn < 3; turn++) {
        for (int i = 0; i < trial->variables->count; i++)
            sweeps[i] |= interpreter->cells[i].has_stepped && interpreter->cells[i].count == 1 &&
                         end_of(trial, i) >= SHORTEST_SWEEP && end_of(trial, i) <= LONGEST_SWEEP;
        lapse(trial);
    }
    for (int turn = 0; turn < SAMPLES; turn++) {
        for (int i = 0; i < trial->variables->count; i++)
            if (sweeps[i])
                move(trial, &interpreter->cells[i],
                     interpreter_noise(trial->draws++) % end_of(trial, i));
        run_clocks(trial, 2 * CLOCKS_TO_SETTLE);
        interpreter->is_counting = true;
        counted += run_clocks(trial, CLOCKS_A_SAMPLE);
        interpreter->is_counting = false;
    }
    return counted;
}

/* The inputs are what the blocks read, and only the host or a process writes. */
static struct uses list_inputs(const struct regions *regions, const struct clocks *clocks)
{
    const struct block *blocks[] = {&regions->of_inputs, &regions->active, &regions->updating};
    struct block all = {0};
    struct uses inputs = {0};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        block_add_all(&all, blocks[i]);
    const struct uses uses = uses_of_block(&all);
    for (const struct use *it = uses.items; it < uses.items + uses.count; it++)
        if (!it->is_written && !it->variable->dimensions && !it->variable->is_clock &&
            (it->variable->is_input ||
             name_set_find(&clocks->written_by_processes, it->variable->name)))
            uses_append(&inputs, it->variable);
    return inputs;
}

static bool tests_settling(const struct expression *condition)
{
    const struct uses uses = uses_of_expression(condition);
    return uses.count && strstr(uses.items[0].variable->name, "_Vstl");
}

/* These give the first values. Their loops only fill memories, and are left out. */
static struct block read_start(struct regions *regions)
{
    static const char *const names[] = {"eval_static", "eval_initial", "eval_stl",
                                        "eval_phase__stl"};
    struct block start = {0};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const struct function *function = regions_function(regions, names[i]);
        struct block block =
            function ? variables_read(&regions->variables, function) : (struct block){0};
        /* The triggers of the settling are taken as set. */
        for (int j = 0; j < block.count; j++) {
            const struct statement *it = block.items[j];
            bool is_triggered = it->kind == STATEMENT_IF && tests_settling(it->value);
            if (is_triggered)
                block_add_all(&block, &it->branches[0]);
            if (it->kind == STATEMENT_ASSIGN || (it->kind == STATEMENT_IF && !is_triggered))
                block_add(&start, block.items[j]);
        }
    }
    return start;
}

static struct block acknowledging_of(const struct regions *regions)
{
    struct block block = {0};
    for (int i = 0; i < regions->source_count; i++)
        block_add(&block,
                  variables_assignment(regions->sources[i].past, regions->sources[i].value));
    return block;
}

struct round *trial_run(struct regions *regions, const struct clocks *clocks)
{
    const struct block start = read_start(regions), acknowledging = acknowledging_of(regions);
    struct interpreter *interpreter = interpreter_new(regions);
    size_t count = (size_t)regions->variables.count;
    struct trial trial = {&regions->variables,
                          clocks,
                          interpreter,
                          interpreter_prepare(interpreter, &start),
                          interpreter_prepare(interpreter, &regions->of_inputs),
                          interpreter_prepare(interpreter, &regions->triggers),
                          interpreter_prepare(interpreter, &acknowledging),
                          interpreter_prepare(interpreter, &regions->active),
                          interpreter_prepare(interpreter, &regions->updating),
                          memory_zeroed((size_t)regions->words, sizeof *trial.pending),
                          memory_zeroed(count + 1, sizeof *trial.firsts),
                          memory_zeroed(count + 1, sizeof *trial.levels),
                          list_inputs(regions, clocks),
                          NEW(struct round)};
    counters_find(regions);
    int64_t fuel =
        LEAST_FUEL + (int64_t)FUEL_FOR_EACH_INSTRUCTION * uses_of_block(&regions->updating).cost;
    interpreter->fuel = fuel;
    interpreter_run(interpreter, trial.start);
    for (size_t i = 0; i < count; i++) {
        trial.firsts[i] = *interpreter->cells[i].words;
        trial.levels[i] = string_ends_with(regions->variables.items[i]->name, "gamevpi_locked");
    }
    find_levels(&trial, fuel * 2 / 3);
    power_up(&trial);
    int counted = (int)max64(sample(&trial), 1);
    for (size_t i = 0; i < count; i++) {
        regions->variables.items[i]->changes = (double)interpreter->cells[i].changes / counted;
        regions->variables.items[i]->rewrites =
            (double)max64(interpreter->cells[i].rewrites, interpreter->cells[i].changes) / counted;
    }
    trial.rounds->count = counted;
    return trial.rounds;
}
