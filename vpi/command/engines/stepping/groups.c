#include "command/engines/stepping/groups.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "command/engines/stepping/laziness.h"
#include "command/engines/stepping/schedule.h"

/* Costs are in instructions, roughly. */
enum {
    COST_OF_GUARD = 5,
    COST_OF_COMPARISON = 3,
    COST_OF_CALL = 12,
    COST_OF_PIECE = 60,
    COST_TO_SET_APART = 120
};
enum { MAX_DEPTH = 24, MAX_PIECES = 16, FEW_WRITES = 4 };

/* How often a statement has something new to do, of the times that its block runs. */
enum tempo { BUSY, BRISK, MEDIUM, SLOW };
static const double least_share[] = {[BUSY] = 0.6, [BRISK] = 0.1, [MEDIUM] = 1.0 / 64};
/* Within a run, a variable is fast if it has this share of the run's pace. */
#define FAST_SHARE (1.0 / 24)

struct planner {
    int *flag_count;
    int depth;
};

/* Returns whether a default value of the variable may be overridden at each clock. If the two
 * assignments had separate guards, they would wake each other and every reader for ever. A _Vdly
 * variable starts as a copy of its register, and is overridden only when that register changes. */
static bool may_be_overridden(const struct variable *variable)
{
    enum { LONGEST_COPY = 4096 };
    bool is_observed = variable->rewrites > 2 * variable->changes + RARE / 8;
    if (variable->dimensions)
        return is_observed && variable->length <= LONGEST_COPY;
    return is_observed || !strstr(variable->name, "_Vdly");
}

bool groups_compare_whole(const struct variable *variable)
{
    return variable->is_plain && (!variable->dimensions || may_be_overridden(variable));
}

static void take_faster(struct run *run, const struct run *other)
{
    run->pace = fmax(run->pace, other->pace);
    if (!run->timer)
        run->timer = other->timer;
}

/* The statements of a block that write one variable. */
struct writers {
    struct run kind;
    int count;
};

static struct writers *list_writers(const struct block *block, const struct run *kinds)
{
    struct writers *writers =
        memory_zeroed((size_t)uses_of_block(block).count + 1, sizeof *writers);
    for (int i = 0; i < block->count; i++) {
        const struct uses *uses = block->items[i]->uses;
        for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
            if (it->is_written && may_be_overridden(it->variable)) {
                take_faster(&writers[it->variable->slot].kind, &kinds[i]);
                writers[it->variable->slot].count++;
            }
        }
    }
    return writers;
}

/* Gives the statements that write one variable the same kind. A _Vdly variable with only one writer
 * here has its other writer in another block. Returns whether any kind has changed. */
static bool unite_writers(const struct block *block, struct run *kinds)
{
    const struct writers *writers = list_writers(block, kinds);
    bool has_changed = false;
    for (int i = 0; i < block->count; i++) {
        const struct uses *uses = block->items[i]->uses;
        const struct run before = kinds[i];
        for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
            struct variable *variable = it->variable;
            const struct writers *all = &writers[variable->slot];
            if (it->is_written && all->count == 1 && strstr(variable->name, "_Vdly")) {
                variable->resets = variable->rewrites;
                kinds[i].pace = fmax(kinds[i].pace, variable->resets);
            } else if (it->is_written && all->count > 1) {
                take_faster(&kinds[i], &all->kind);
                variable->resets = fmax(variable->resets, fmin(variable->rewrites, all->kind.pace));
            }
        }
        has_changed |= before.pace != kinds[i].pace || before.timer != kinds[i].timer;
    }
    return has_changed;
}

/* Returns the kind of each statement, in a block that runs `frequency` times a clock. */
static struct run *classify(const struct block *block, double frequency)
{
    enum { MAX_PASSES = 4 };
    struct run *kinds = memory_zeroed((size_t)block->count + 1, sizeof *kinds);
    for (int i = 0; i < block->count; i++) {
        const struct uses *uses = uses_of(block->items[i]);
        kinds[i].pace = uses->is_impure ? frequency : 0;
        for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
            double pace = fmax(it->variable->changes, it->is_written ? it->variable->resets : 0);
            take_faster(&kinds[i], &(struct run){.timer = it->variable->timer, .pace = pace});
        }
    }
    for (int pass = 0; pass < MAX_PASSES; pass++)
        if (!unite_writers(block, kinds))
            break;
    for (struct run *it = kinds; it < kinds + block->count; it++) {
        it->pace = fmin(it->pace, frequency);
        while (it->tempo != SLOW && it->pace < least_share[it->tempo] * frequency)
            it->tempo++;
        if (it->tempo != SLOW)
            it->timer = NULL;
    }
    return kinds;
}

static int count_writes(const struct uses *uses)
{
    int count = 0;
    for (int i = 0; i < uses->count; i++)
        if (uses->items[i].is_written)
            count++;
    return count;
}

/* Without a guard, what a slow run writes would be compared at each clock. */
static bool is_worth_a_guard(const struct run *run, double frequency)
{
    const struct uses uses = uses_of_block(&run->statements);
    int comparing = count_writes(&uses) * COST_OF_COMPARISON;
    double share = run->pace / frequency;
    if (run->tempo == SLOW)
        return uses.cost + comparing > COST_OF_GUARD;
    return run->tempo != BUSY && uses.cost * (1 - share) > 2 * COST_OF_GUARD + comparing * share;
}

static void take_opening(struct statement *statement, const struct block *inside)
{
    for (int i = 0; i < inside->count; i++)
        if (inside->items[i]->opening > statement->opening)
            statement->opening = inside->items[i]->opening;
}

static void add_group(struct block *block, struct block statements, struct group group)
{
    struct statement *statement = statement_new(STATEMENT_GROUP);
    statement->branches[0] = statements;
    statement->group = NEW(struct group);
    *statement->group = group;
    statement->group->is_apart |=
        uses_of_block(&statements).cost >= (group.is_cold ? COST_OF_CALL : COST_TO_SET_APART);
    statement->opening = group.flag != NO_FLAG ? HAS_GUARDS : HAS_RARE_BRANCH;
    take_opening(statement, &statements);
    block_add(block, statement);
}

/* An `if` that may write many variables compares those that it does write, in its branches. */
static void open_wide_ifs(const struct block *block, int depth)
{
    for (int i = 0; i < block->count && depth < MAX_DEPTH; i++) {
        struct statement *it = block->items[i];
        if (it->kind == STATEMENT_IF && count_writes(uses_of(it)) > FEW_WRITES) {
            it->opening = HAS_RARE_BRANCH;
            it->chances[0] = it->chances[1] = 1;
            open_wide_ifs(&it->branches[0], depth + 1);
            open_wide_ifs(&it->branches[1], depth + 1);
        }
    }
}

/* Returns, for each statement, the index of the last statement that must be in the same piece. */
static int *list_reaches(const struct block *statements)
{
    int *last_writers = memory_zeroed((size_t)uses_of_block(statements).count + 1, sizeof(int)),
        *reaches = memory_zeroed((size_t)statements->count + 1, sizeof *reaches);
    for (int i = statements->count - 1; i >= 0; i--) {
        const struct uses *uses = statements->items[i]->uses;
        for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
            int *last = &last_writers[it->variable->slot];
            if (it->is_written && may_be_overridden(it->variable)) {
                *last = (int)max64(*last, i);
                reaches[i] = (int)max64(reaches[i], *last);
            }
        }
    }
    return reaches;
}

/* Puts the statements of each register together, where that is possible. Its next value can then be
 * a local of one piece, and needs no comparison. */
static struct runs sort_by_register(const struct block *statements)
{
    struct run *kinds = memory_zeroed((size_t)statements->count + 1, sizeof *kinds);
    struct name_set registers = {0};
    for (int i = 0; i < statements->count; i++) {
        const struct uses *uses = uses_of(statements->items[i]);
        const char *name = "";
        for (int j = 0; j < uses->count && !*name; j++)
            if (uses->items[j].is_written)
                name = uses->items[j].variable->name;
        const char *next = strstr(name, "_Vdly__");
        struct name_entry *entry = name_set_add(&registers, next ? next + strlen("_Vdly__") : name);
        if (!entry->number)
            entry->number = i + 1;
        kinds[i].tempo = (int)entry->number;
    }
    return schedule_runs(statements, kinds);
}

static void add_piece(struct planner planner, struct block *block, struct block piece,
                      struct group group)
{
    group.flag = (*planner.flag_count)++;
    if (group.fast_limit > 0)
        group.ignored = laziness_stay_awake(&piece, group.fast_limit, group.flag);
    open_wide_ifs(&piece, 0);
    add_group(block, piece, group);
}

/* A run that is expected to sleep is cut into pieces, so that little is lost when some of it does
 * not. */
static void add_pieces(struct planner planner, struct block *block, const struct block *statements,
                       struct group group)
{
    const struct runs runs = sort_by_register(statements);
    struct block sorted = {0}, piece = {0};
    for (int i = 0; i < runs.count; i++)
        block_add_all(&sorted, &runs.items[i].statements);
    const int *reaches = list_reaches(&sorted);
    int size = (int)max64(COST_OF_PIECE, uses_of_block(&sorted).cost / MAX_PIECES);
    int done = 0, cost = 0, reach = 0;
    for (const struct run *run = runs.items; run < runs.items + runs.count; run++) {
        int more = uses_of_block(&run->statements).cost;
        if (piece.count && reach < done && cost + more > size) {
            add_piece(planner, block, piece, group);
            piece = (struct block){0};
            cost = 0;
        }
        block_add_all(&piece, &run->statements);
        cost += more;
        for (int i = 0; i < run->statements.count; i++)
            reach = (int)max64(reach, reaches[done++]);
    }
    add_piece(planner, block, piece, group);
}

static void plan_block(struct planner planner, struct block *block, double frequency);

struct tally {
    double limit;
    int count;
};

static bool count_fast(struct expression *expression, void *context)
{
    struct tally *tally = context;
    if (expression->variable && expression->variable->changes >= tally->limit)
        tally->count++;
    return true;
}

/* A branch that the trial seldom took may draw a part of the game that the trial did not reach. If
 * it reads fast variables here and there, it is planned as if it always ran. */
static void plan_rare(struct planner planner, struct block *block, double frequency)
{
    enum { READS_OF_DRAWING = 6 };
    struct tally fast = {frequency * least_share[BRISK]};
    block_visit(block, count_fast, &fast);
    bool may_draw = fast.count >= READS_OF_DRAWING && planner.depth < MAX_DEPTH;
    if (may_draw)
        plan_block(planner, block, frequency);
    else
        open_wide_ifs(block, 0);
    struct block statements = *block;
    if (uses_of_block(block).cost >= COST_TO_SET_APART) {
        *block = (struct block){0};
        add_group(block, statements, (struct group){NO_FLAG, .is_cold = !may_draw});
    }
}

static void open_if(struct planner planner, struct statement *statement, double frequency)
{
    double chance = laziness_chance_of(statement->value);
    planner.depth++;
    for (int side = 0; side < 2; side++) {
        struct block *branch = &statement->branches[side];
        statement->chances[side] = side ? 1 - chance : chance;
        if (statement->chances[side] < RARE && branch->count) {
            statement->opening = (enum opening)max64(statement->opening, HAS_RARE_BRANCH);
            plan_rare(planner, branch, frequency);
        } else if (planner.depth < MAX_DEPTH) {
            plan_block(planner, branch, frequency * statement->chances[side]);
        }
        take_opening(statement, branch);
    }
}

/* Plans a run that is not slow, and that runs `frequency` times a clock. Its lazy statements get
 * guards of their own. */
static struct block plan_run(struct planner planner, const struct run *run, double frequency)
{
    const struct block *statements = &run->statements;
    double limit = run->pace * FAST_SHARE;
    struct run *kinds = memory_zeroed((size_t)statements->count + 1, sizeof *kinds);
    for (int i = 0; i < statements->count; i++) {
        laziness_put_slow_terms_first(statements->items[i], limit);
        bool is_lazy = !uses_of(statements->items[i])->is_impure &&
                       laziness_estimate(statements->items[i], limit).reach < 0.5;
        kinds[i].tempo = is_lazy ? SLOW : BUSY;
    }
    struct runs runs = schedule_runs(statements, kinds);
    struct block planned = {0};
    for (const struct run *it = runs.items; it < runs.items + runs.count; it++) {
        double cost = 0;
        for (int i = 0; i < it->statements.count && it->tempo == SLOW; i++)
            cost += laziness_estimate(it->statements.items[i], limit).cost;
        if (cost > 3 * COST_OF_GUARD) {
            add_pieces(planner, &planned, &it->statements,
                       (struct group){.is_slow = true, .fast_limit = limit});
            continue;
        }
        for (int i = 0; i < it->statements.count; i++)
            if (it->statements.items[i]->kind == STATEMENT_IF)
                open_if(planner, it->statements.items[i], frequency);
        block_add_all(&planned, &it->statements);
    }
    return planned;
}

static void plan_block(struct planner planner, struct block *block, double frequency)
{
    struct runs runs = schedule_runs(block, classify(block, frequency));
    *block = (struct block){0};
    for (const struct run *run = runs.items; run < runs.items + runs.count; run++) {
        bool is_guarded = is_worth_a_guard(run, frequency);
        struct block planned = run->tempo == SLOW
                                   ? run->statements
                                   : plan_run(planner, run, is_guarded ? run->pace : frequency);
        if (!is_guarded)
            block_add_all(block, &planned);
        else if (run->tempo == SLOW)
            add_pieces(planner, block, &planned,
                       (struct group){.is_slow = true, .is_cold = !run->timer});
        else
            add_group(block, planned, (struct group){.flag = (*planner.flag_count)++});
    }
}

static bool is_same_test(const struct expression *a, const struct expression *b)
{
    bool is_same = a->kind == b->kind && a->number == b->number && strcmp(a->text, b->text) == 0;
    for (int i = 0; is_same && i < a->count; i++)
        is_same = is_same_test(a->operands[i], b->operands[i]);
    return is_same;
}

static void join_neighbours(struct block *region)
{
    struct block joined = {0};
    for (int i = 0; i < region->count; i++) {
        struct statement *it = region->items[i],
                         *last = joined.count ? joined.items[joined.count - 1] : NULL;
        if (!last || !is_same_test(last->value, it->value))
            block_add(&joined, it);
        else
            block_add_all(&last->branches[0], &it->branches[0]);
    }
    *region = joined;
}

static int cost_in_line(const struct block *block)
{
    int cost = 0;
    for (int i = 0; i < block->count; i++) {
        struct statement *it = block->items[i];
        if (!it->opening)
            cost += uses_of(it)->cost;
        else if (!it->group || !it->group->is_apart)
            cost += uses_of_heading(it).cost + cost_in_line(&it->branches[0]) +
                    cost_in_line(&it->branches[1]);
    }
    return cost;
}

/* A triggered block is compiled once for each usual round that runs it, unless it is set apart. */
static void plan_region(struct planner planner, struct block *region, int clocks)
{
    join_neighbours(region);
    for (int i = 0; i < region->count; i++) {
        struct statement *it = region->items[i];
        double frequency = (double)it->value->profile->truths / clocks;
        it->uses = NULL;
        it->opening = HAS_GUARDS;
        it->chances[0] = frequency;
        it->chances[1] = 1;
        if (frequency < RARE * RARE)
            plan_rare(planner, &it->branches[0], 1);
        else
            plan_block(planner, &it->branches[0], frequency);
        if (cost_in_line(&it->branches[0]) >= 2 * COST_TO_SET_APART) {
            struct block statements = it->branches[0];
            it->branches[0] = (struct block){0};
            add_group(&it->branches[0], statements, (struct group){NO_FLAG});
        }
    }
}

int groups_make(struct regions *regions, int clocks)
{
    enum { EDGES_A_CLOCK = 2 };
    int flag_count = FLAG_OF_SLOW_SOURCES + 1;
    const struct planner planner = {&flag_count};
    plan_block(planner, &regions->of_inputs, EDGES_A_CLOCK);
    plan_region(planner, &regions->active, clocks);
    plan_region(planner, &regions->updating, clocks);
    return flag_count;
}
