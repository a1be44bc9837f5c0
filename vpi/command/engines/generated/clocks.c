#include "command/engines/generated/clocks.h"

#include <string.h>

#include "base/memory.h"

/* How the model uses one variable. */
struct mentions {
    int reads_by_inputs, writes_by_inputs; /* in statements of the logic that reads inputs */
    int reads_by_triggers;
    int reads_for_rise; /* those that negate it, as the test for a rising edge does to a past */
    bool is_read_elsewhere, is_written_elsewhere;
};

struct survey {
    struct regions *regions;
    struct mentions *mentions; /* by the variable's number */
    struct name_set functions; /* those that have been read already */
    struct name_set read_by_processes, written_by_processes;
};

static void note_function(struct survey *survey, const struct function *function);

static bool note_calls(struct expression *expression, void *context)
{
    struct survey *survey = context;
    if (expression->kind == EXPRESSION_CALL || expression->kind == EXPRESSION_NAME)
        note_function(survey, code_function(survey->regions->variables.code, expression->text));
    return true;
}

static bool note_read(struct expression *expression, void *context)
{
    if (expression->kind == EXPRESSION_MEMBER)
        name_set_add(context, expression->text);
    return true;
}

/* A process may update a past as it starts to wait. Such a statement needs no more of a clock than
 * the triggers do, so it does not count as a use. */
static void note_statements(struct survey *survey, const struct block *block)
{
    for (int i = 0; i < block->count; i++) {
        const struct statement *it = block->items[i];
        struct name_set named = {0};
        bool names_past = false;
        expression_visit(it->target, note_read, &named);
        expression_visit(it->value, note_read, &named);
        for (const struct name_entry *name = named.latest; name; name = name->earlier)
            names_past |= string_starts_with(name->name, "__Vtrig");
        if (!names_past) {
            expression_visit(it->target, note_read, &survey->written_by_processes);
            expression_visit(it->value, note_read, &survey->read_by_processes);
        }
        for (int j = 0; it->target && j < it->target->count; j++)
            expression_visit(it->target->operands[j], note_read, &survey->read_by_processes);
        expression_visit(it->value, note_calls, survey);
        note_statements(survey, &it->branches[0]);
        note_statements(survey, &it->branches[1]);
    }
}

static void note_function(struct survey *survey, const struct function *function)
{
    if (function && name_set_add_new(&survey->functions, function->name)) {
        struct block block = reader_read(function);
        note_statements(survey, &block);
    }
}

/* Notes the triggered blocks, the processes, the methods of classes, and all that they may call. */
static void note_other_code(struct survey *survey)
{
    const struct regions *regions = survey->regions;
    for (const struct name_entry *it = regions->variables.code->functions.latest; it;
         it = it->earlier) {
        const struct function *function = it->value;
        if (function->is_process || strstr(function->name, "__VnoInFunc"))
            note_function(survey, function);
    }
    const struct block *blocks[] = {&regions->active, &regions->updating};
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        struct uses uses = uses_of_block(blocks[i]);
        for (const struct use *it = uses.items; it < uses.items + uses.count; it++) {
            survey->mentions[it->variable->number].is_read_elsewhere |= it->is_read;
            survey->mentions[it->variable->number].is_written_elsewhere |= it->is_written;
        }
        if (uses.is_unbounded)
            block_visit(blocks[i], note_calls, survey);
    }
}

static bool note_trigger(struct expression *expression, void *context)
{
    struct mentions *mentions = context;
    const struct variable *negated = expression_is(expression, EXPRESSION_UNARY, "~")
                                         ? expression_core(expression->operands[0])->variable
                                         : NULL;
    if (expression->variable)
        mentions[expression->variable->number].reads_by_triggers++;
    if (negated)
        mentions[negated->number].reads_for_rise++;
    return true;
}

static void note_input_logic(const struct survey *survey)
{
    const struct block *logic = &survey->regions->of_inputs;
    for (int i = 0; i < logic->count; i++) {
        const struct uses *uses = uses_of(logic->items[i]);
        for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
            survey->mentions[it->variable->number].reads_by_inputs += it->is_read;
            survey->mentions[it->variable->number].writes_by_inputs += it->is_written;
        }
    }
}

static bool has(const struct uses *list, const struct variable *variable)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i].variable == variable)
            return true;
    return false;
}

/* Whether this is the clock's level, perhaps widened, or masked in a way that keeps its bit. */
static bool is_level(const struct clock *clock, struct expression *value)
{
    value = expression_core(value);
    if (!expression_is(value, EXPRESSION_BINARY, "&"))
        return has(&clock->levels, value->variable);
    const struct expression *mask = expression_core(value->operands[0]);
    return mask->kind == EXPRESSION_NUMBER && mask->number & 1 &&
           is_level(clock, value->operands[1]);
}

/* Adds the wires that only copy the clock to its levels. Returns how many there are. */
static int add_copies(const struct survey *survey, struct clock *clock)
{
    const struct block *logic = &survey->regions->of_inputs;
    for (int i = 0; i < logic->count && clock->levels.count < MODEL_MAX_ALIASES; i++) {
        const struct statement *it = logic->items[i];
        struct variable *copy = it->kind == STATEMENT_ASSIGN ? it->target->variable : NULL;
        if (copy && !copy->is_local && is_level(clock, it->value) &&
            survey->mentions[copy->number].writes_by_inputs == 1 &&
            !survey->mentions[copy->number].is_written_elsewhere &&
            !name_set_find(&survey->written_by_processes, copy->name))
            uses_append(&clock->levels, copy);
    }
    return clock->levels.count - 1;
}

/* Adds the pasts of the sources that are the clock itself. Returns whether some other source
 * depends on the clock. */
static bool add_pasts(const struct survey *survey, struct clock *clock)
{
    bool is_mixed = false;
    for (int i = 0; i < survey->regions->source_count; i++) {
        const struct source *source = &survey->regions->sources[i];
        const struct uses uses = uses_of_expression(source->value);
        if (is_level(clock, source->value) && clock->pasts.count < MODEL_MAX_ALIASES)
            uses_append(&clock->pasts, source->past);
        else
            for (int j = 0; j < uses.count; j++)
                is_mixed |= has(&clock->levels, uses.items[j].variable);
    }
    return is_mixed;
}

static enum model_clock_use follow(const struct survey *survey, struct clock *clock)
{
    int copies = add_copies(survey, clock);
    bool is_mixed = add_pasts(survey, clock);
    int reads_by_inputs = 0, reads_by_triggers = 0, edges = 0;
    bool needs_falls = false;
    for (int i = 0; i < clock->levels.count; i++) {
        const struct variable *level = clock->levels.items[i].variable;
        const struct mentions *mentions = &survey->mentions[level->number];
        reads_by_inputs += mentions->reads_by_inputs;
        reads_by_triggers += mentions->reads_by_triggers;
        needs_falls |=
            mentions->is_read_elsewhere || name_set_find(&survey->read_by_processes, level->name);
    }
    for (int i = 0; i < clock->pasts.count; i++) {
        const struct mentions *mentions = &survey->mentions[clock->pasts.items[i].variable->number];
        edges += mentions->reads_by_triggers;
        needs_falls |= mentions->reads_by_triggers > mentions->reads_for_rise;
    }
    bool is_driven = survey->mentions[clock->levels.items[0].variable->number].is_written_elsewhere;
    if (is_mixed || is_driven || reads_by_inputs > copies || reads_by_triggers > edges) {
        clock->levels.count = 1;
        clock->pasts.count = 0;
        return CLOCK_IS_DATA;
    }
    return needs_falls ? CLOCK_HAS_EDGES : CLOCK_ONLY_RISES;
}

struct clocks clocks_follow(struct regions *regions, const struct words *names,
                            const struct words *likely)
{
    struct clock *clocks = memory_zeroed((size_t)names->count + 1, sizeof *clocks);
    for (int i = 0; i < names->count; i++) {
        struct variable *signal = variables_member(&regions->variables, names->items[i]);
        clocks[i].is_likely = words_have(likely, names->items[i]);
        signal->is_clock = clocks[i].is_likely;
        uses_append(&clocks[i].levels, signal);
    }
    struct survey survey = {
        regions, memory_zeroed((size_t)regions->variables.count + 1, sizeof *survey.mentions)};
    note_other_code(&survey);
    note_input_logic(&survey);
    block_visit(&regions->triggers, note_trigger, survey.mentions);
    for (int i = 0; i < names->count; i++) {
        clocks[i].use = follow(&survey, &clocks[i]);
        for (int j = 0; j < regions->source_count; j++)
            if (has(&clocks[i].pasts, regions->sources[j].past))
                regions->sources[j].kind = SOURCE_OF_FIRST_CLOCK + i;
    }
    return (struct clocks){clocks, names->count, survey.written_by_processes};
}

bool clock_is_running(const struct clock *clock)
{
    return clock->is_likely && (clock->pasts.count || clock->use != CLOCK_ONLY_RISES);
}
