#include "command/engines/stepping/trial.h"

#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "base/number.h"
#include "command/engines/stepping/interpreter.h"

enum {
    MAX_ROUNDS = 20, /* of one edge */
    MAX_INPUTS = 24, /* whose other level is tried */
    MAX_COUNTERS = 256,
    CLOCKS_TO_SETTLE = 12, /* after the counters have been moved */
    DELAYS_TO_SKIP = 6,    /* after power-up */
    SAMPLES = 24,
    CLOCKS_A_SAMPLE = 192,
};
/* A counter that ends between these may count pixels or lines. A longer one is a timer. */
enum { SHORTEST_SWEEP = 100, LONGEST_SWEEP = 4095 };
/* Fuel counts operations. It keeps the trial to a small part of the time that the compiler
 * takes. */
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
        if (interpreter->is_counting)
            round = note_round(trial, round);
        if (!any_active) {
            memcpy(interpreter->fired, trial->pending, bytes);
            memset(trial->pending, 0, bytes);
        }
        interpreter_run(interpreter, any_active ? trial->active : trial->updating);
    }
}

static void take_edge(const struct trial *trial, const struct clock *clock, uint64_t level)
{
    for (int i = 0; i < clock->levels.count; i++)
        interpreter_set(trial->interpreter, cell_of(trial, clock->levels.items[i].variable), level);
    if (clock->use == CLOCK_IS_DATA)
        interpreter_run(trial->interpreter, trial->of_inputs);
    if (level || clock->use != CLOCK_ONLY_RISES)
        take_rounds(trial);
    else
        for (int i = 0; i < clock->pasts.count; i++)
            interpreter_set(trial->interpreter, cell_of(trial, clock->pasts.items[i].variable), 0);
    interpreter_note_changes(trial->interpreter);
}

static bool is_pin(const struct clock *clock)
{
    return clock->levels.items[0].variable->is_input;
}

/* The clocks take turns. If a pin is a clock too, a PLL's output is assumed to be a slower pixel
 * clock. Returns how many clocks there was fuel for. */
static int run_clocks(const struct trial *trial, int count)
{
    enum { CLOCKS_A_PIXEL = 4 };
    const struct clock *first = trial->clocks->items, *end = first + trial->clocks->count;
    bool has_pin = false;
    int done = 0;
    for (const struct clock *it = first; it < end; it++)
        has_pin |= clock_is_running(it) && is_pin(it);
    for (; done < count && trial->interpreter->fuel > 0; done++) {
        for (const struct clock *it = first; it < end; it++) {
            if (clock_is_running(it) && (!has_pin || is_pin(it) || done % CLOCKS_A_PIXEL == 0)) {
                take_edge(trial, it, 1);
                take_edge(trial, it, 0);
            }
        }
    }
    return done;
}

static void move(const struct trial *trial, struct cell *cell, uint64_t value)
{
    interpreter_set(trial->interpreter, cell, value);
    cell->settled = *cell->words;
}

static void forget_steps(const struct trial *trial)
{
    for (int i = 0; i < trial->variables->count; i++)
        trial->interpreter->cells[i].steps = 0;
}

static bool is_counter(const struct trial *trial, const struct variable *variable)
{
    const struct cell *cell = cell_of(trial, variable);
    return cell->steps && cell->count == 1 && counters_end_of(variable) >= SHORTEST_SWEEP;
}

static struct uses list_counters(const struct trial *trial)
{
    struct uses counters = {0};
    for (int i = 0; i < trial->variables->count && counters.count < MAX_COUNTERS; i++)
        if (is_counter(trial, trial->variables->items[i]))
            uses_append(&counters, trial->variables->items[i]);
    return counters;
}

/* Registers that hold one count between them must stay equal, or they would swap values for ever.
 * So the counters that are equal are given the same end. */
static uint64_t *list_ends(const struct trial *trial, const struct uses *counters)
{
    uint64_t *ends = memory_zeroed((size_t)counters->count + 1, sizeof *ends);
    for (int i = 0; i < counters->count; i++) {
        const struct variable *counter = counters->items[i].variable;
        ends[i] = counters_end_of(counter);
        for (int j = 0; j < counters->count && !counter->largest_limit; j++) {
            const struct variable *other = counters->items[j].variable;
            if (other->width == counter->width && other->largest_limit &&
                *cell_of(trial, other)->words == *cell_of(trial, counter)->words)
                ends[i] = other->largest_limit;
        }
    }
    return ends;
}

/* Puts each counter that is running just before its end. One that counts down ends at 0. */
static void skip_delays(const struct trial *trial)
{
    const struct uses counters = list_counters(trial);
    const uint64_t *ends = list_ends(trial, &counters);
    for (int i = 0; i < counters.count; i++) {
        struct cell *cell = cell_of(trial, counters.items[i].variable);
        if (*cell->words < ends[i])
            move(trial, cell, cell->is_falling ? 1 : ends[i] - 1);
    }
    forget_steps(trial);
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
        if (cell->count == 1)
            move(trial, cell, trial->firsts[i]);
    }
    forget_steps(trial);
    set_inputs(trial, true);
    run_clocks(trial, CLOCKS_TO_SETTLE / 2);
    set_inputs(trial, false);
    run_clocks(trial, CLOCKS_TO_SETTLE);
    for (int i = 0; i < DELAYS_TO_SKIP; i++)
        skip_delays(trial);
}

/* Returns how many counters run with the inputs at their present levels. */
static int count_running(const struct trial *trial)
{
    int count = 0;
    power_up(trial);
    forget_steps(trial);
    run_clocks(trial, 2 * CLOCKS_TO_SETTLE);
    for (int i = 0; i < trial->variables->count; i++) {
        const struct cell *cell = &trial->interpreter->cells[i];
        if (cell->steps > 2 && cell->mask > 1 && cell->count == 1)
            count++;
    }
    return count;
}

/* An input rests at 0, unless more counters run while it is all ones, as with an active-low
 * reset. */
static void find_levels(const struct trial *trial, int64_t fuel_to_keep)
{
    int most = count_running(trial);
    for (int i = 0;
         i < trial->inputs.count && i < MAX_INPUTS && trial->interpreter->fuel > fuel_to_keep;
         i++) {
        uint64_t *level = &trial->levels[trial->inputs.items[i].variable->number];
        *level = ~*level;
        int running = count_running(trial);
        if (running > most)
            most = running;
        else
            *level = ~*level;
    }
}

/* Lists the counters that may sweep the screen. A counter of lines steps only as another one ends,
 * so this takes several turns. */
static struct uses list_sweeps(const struct trial *trial)
{
    enum { TURNS = 3 };
    struct name_set seen = {0};
    struct uses sweeps = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        const struct uses counters = list_counters(trial);
        for (const struct use *it = counters.items; it < counters.items + counters.count; it++)
            if (counters_end_of(it->variable) <= LONGEST_SWEEP &&
                name_set_add_new(&seen, it->variable->spelling))
                uses_append(&sweeps, it->variable);
        skip_delays(trial);
    }
    return sweeps;
}

/* A source of noise that is all zeros stands still, and the game will seed it sooner or later. */
static void seed_noise(const struct trial *trial)
{
    for (int i = 0; i < trial->variables->count; i++) {
        struct cell *cell = &trial->interpreter->cells[i];
        if (trial->variables->items[i]->feeds_parity && cell->count == 1 && !*cell->words)
            move(trial, cell, interpreter_noise((uint64_t)i) | 1);
    }
}

/* Returns how many clocks were counted. */
static int sample(const struct trial *trial)
{
    struct interpreter *interpreter = trial->interpreter;
    const struct uses sweeps = list_sweeps(trial);
    int counted = 0;
    seed_noise(trial);
    for (uint64_t turn = 0; turn < SAMPLES; turn++) {
        const uint64_t *ends = list_ends(trial, &sweeps);
        for (int i = 0; i < sweeps.count; i++) {
            struct cell *cell = cell_of(trial, sweeps.items[i].variable);
            move(trial, cell, interpreter_noise(*cell->words * SAMPLES + turn) % ends[i]);
        }
        run_clocks(trial, 2 * CLOCKS_TO_SETTLE);
        interpreter->is_counting = true;
        counted += run_clocks(trial, CLOCKS_A_SAMPLE);
        interpreter->is_counting = false;
    }
    return counted;
}

/* The inputs are what the blocks read, and only the host or a process writes. Resets come
 * first, since there may not be fuel to try them all. */
static struct uses list_inputs(const struct regions *regions, const struct clocks *clocks)
{
    const struct block *blocks[] = {&regions->of_inputs, &regions->active, &regions->updating};
    struct block all = {0};
    struct uses inputs = {0}, others = {0};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        block_add_all(&all, blocks[i]);
    const struct uses uses = uses_of_block(&all);
    for (const struct use *it = uses.items; it < uses.items + uses.count; it++)
        if (!it->is_written && !it->variable->dimensions && !it->variable->is_clock &&
            (it->variable->is_input ||
             name_set_find(&clocks->written_by_processes, it->variable->name)))
            uses_append(name_fit(it->variable->name, &reset_vocabulary) ? &inputs : &others,
                        it->variable);
    for (int i = 0; i < others.count; i++)
        uses_append(&inputs, others.items[i].variable);
    return inputs;
}

static bool tests_settling(const struct expression *condition)
{
    const struct uses uses = uses_of_expression(condition);
    return uses.count && strstr(uses.items[0].variable->name, "_Vstl");
}

/* Reads the functions that give the first values. Their loops only fill memories, and are left
 * out. */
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
    struct trial trial = {.variables = &regions->variables,
                          .clocks = clocks,
                          .interpreter = interpreter,
                          .start = interpreter_prepare(interpreter, &start),
                          .of_inputs = interpreter_prepare(interpreter, &regions->of_inputs),
                          .triggers = interpreter_prepare(interpreter, &regions->triggers),
                          .acknowledging = interpreter_prepare(interpreter, &acknowledging),
                          .active = interpreter_prepare(interpreter, &regions->active),
                          .updating = interpreter_prepare(interpreter, &regions->updating),
                          .pending = memory_zeroed((size_t)regions->words, sizeof *trial.pending),
                          .firsts = memory_zeroed(count + 1, sizeof *trial.firsts),
                          .levels = memory_zeroed(count + 1, sizeof *trial.levels),
                          .inputs = list_inputs(regions, clocks),
                          .rounds = NEW(struct round)};
    counters_find(regions);
    int64_t fuel =
        LEAST_FUEL + (int64_t)FUEL_FOR_EACH_INSTRUCTION * uses_of_block(&regions->updating).cost;
    interpreter->fuel = fuel;
    interpreter_run(interpreter, trial.start);
    for (size_t i = 0; i < count; i++) {
        bool is_lock = string_ends_with(regions->variables.items[i]->name, "gamevpi_locked");
        trial.firsts[i] = is_lock ? 1 : *interpreter->cells[i].words;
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
