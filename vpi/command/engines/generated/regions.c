#include "command/engines/generated/regions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/engines/generated/idioms.h"

enum { WORD_BITS = 64 };

/* One of Verilator's regions, as it is read: "ico", "act" or "nba". */
struct reading {
    struct regions *regions;
    const char *name;
    struct block *blocks;
    struct block pasts; /* the statements that update them */
};

const struct function *regions_function(const struct regions *regions, const char *name)
{
    return code_function(regions->variables.code, string_format(ROOT_CLASS "___%s", name));
}

static void give_up(struct regions *regions, const char *why)
{
    if (!regions->unknown)
        regions->unknown = why;
}

/* Whether it is one of Verilator's own names that starts so after "__V" and a region's name. */
static bool is_own_name(const struct expression *expression, const char *start)
{
    static const char *const regions[] = {"_Vico", "_Vact", "_Vnba", "_Vpre"};
    for (int i = 0; expression->variable && i < COUNT_OF(regions); i++) {
        const char *at = strstr(expression->text, regions[i]);
        if (at && string_starts_with(expression->text, "__V") &&
            string_starts_with(at + strlen(regions[i]), start))
            return true;
    }
    return false;
}

static bool is_queue(const struct expression *expression)
{
    return expression->variable && strstr(expression->variable->type, "Scheduler");
}

static bool is_past(const struct expression *expression)
{
    const struct variable *variable = variable_under(expression);
    return variable && !variable->is_local && string_starts_with(variable->name, "__Vtrig") &&
           variable->is_plain;
}

struct mentions {
    bool of_design, of_scheduling, of_past, of_first_time, leaves;
};

static bool note_mention(struct expression *expression, void *context)
{
    static const char *const scheduling[] = {"Trig", "Execute", "FirstIteration", "IterCount"};
    struct mentions *mentions = context;
    bool is_scheduling = is_queue(expression);
    for (int i = 0; i < COUNT_OF(scheduling); i++)
        is_scheduling |= is_own_name(expression, scheduling[i]);
    mentions->of_scheduling |= is_scheduling;
    mentions->of_design |= expression->kind == EXPRESSION_MEMBER && !is_scheduling;
    mentions->of_past |= is_past(expression);
    mentions->of_first_time |= is_own_name(expression, "DidInit");
    mentions->leaves |=
        (expression->kind == EXPRESSION_NAME || expression->kind == EXPRESSION_CALL) &&
        words_include("return co_await co_return", expression->text);
    return true;
}

static struct mentions list_mentions(const struct statement *statement)
{
    struct mentions mentions = {0};
    statement_visit(statement, note_mention, &mentions);
    return mentions;
}

/* A block that must run only once before the updates tests the triggers that are new since then.
 * They have a vector of their own, or follow the others in theirs. */
static struct expression *fired(const struct regions *regions, const struct expression *vector,
                                uint64_t word, uint64_t mask)
{
    bool is_fresh = strstr(vector->text, "_Vpre") || word >= (uint64_t)regions->words;
    struct expression *test = expression_new(EXPRESSION_FIRED, is_fresh ? "fresh" : "fired");
    expression_add(test, expression_number(word % (uint64_t)regions->words));
    test->number = mask;
    return test;
}

/* Reads `vector.at(bit)`, `vector.set(bit, ...)`, `vector.word(index)` or `vector[index]`. Returns
 * NULL for anything else. */
static struct expression *read_selection(const struct regions *regions, struct expression *select)
{
    bool is_bit = expression_is(select, EXPRESSION_METHOD, "at") ||
                  expression_is(select, EXPRESSION_METHOD, "set");
    if (!(is_bit || expression_is(select, EXPRESSION_METHOD, "word") ||
          select->kind == EXPRESSION_INDEX) ||
        !is_own_name(select->operands[0], "Triggered") || select->count < 2 ||
        select->operands[1]->kind != EXPRESSION_NUMBER)
        return NULL;
    uint64_t index = select->operands[1]->number;
    return fired(regions, select->operands[0], is_bit ? index / WORD_BITS : index,
                 is_bit ? UINT64_C(1) << index % WORD_BITS : UINT64_MAX);
}

/* Returns the condition in terms of EXPRESSION_FIRED, or NULL if it is no test of triggers. */
static struct expression *read_test(const struct regions *regions, struct expression *condition,
                                    uint64_t mask)
{
    condition = expression_core(condition);
    struct expression **operands = condition->operands;
    if (expression_is(condition, EXPRESSION_BINARY, "&") && operands[0]->kind == EXPRESSION_NUMBER)
        return read_test(regions, operands[1], mask & operands[0]->number);
    if (!expression_is(condition, EXPRESSION_BINARY, "|")) {
        struct expression *test = read_selection(regions, condition);
        if (test)
            test->number &= mask;
        return test;
    }
    struct expression *left = read_test(regions, operands[0], mask),
                      *right = read_test(regions, operands[1], mask);
    if (!left || !right)
        return NULL;
    struct expression *either = expression_new(EXPRESSION_BINARY, "|");
    expression_add(either, left);
    expression_add(either, right);
    return either;
}

static struct expression *cast_to(const char *type, struct expression *value)
{
    struct expression *cast = expression_new(EXPRESSION_CAST, type);
    expression_add(cast, value);
    return cast;
}

/* Returns a statement that sets triggers as an assignment of a whole word, or NULL for others. */
static struct statement *read_setting(const struct regions *regions, struct statement *statement)
{
    bool is_call = statement->kind == STATEMENT_EVALUATE &&
                   expression_is(statement->value, EXPRESSION_METHOD, "set") &&
                   statement->value->count == 3;
    if (!is_call && statement->kind != STATEMENT_ASSIGN)
        return NULL;
    struct statement *setting = statement_new(STATEMENT_ASSIGN);
    setting->target = read_selection(regions, is_call ? statement->value : statement->target);
    setting->value = is_call ? statement->value->operands[2] : statement->value;
    if (setting->target && setting->target->number != UINT64_MAX) {
        struct expression *shift = expression_new(EXPRESSION_BINARY, "<<");
        expression_add(shift, cast_to("QData", cast_to("bool", setting->value)));
        expression_add(shift,
                       expression_number((uint64_t)__builtin_ctzll(setting->target->number)));
        setting->value = shift;
    }
    return setting->target ? setting : NULL;
}

/* A delay that is due is never left to a direct step, nor is a model that has dynamic waits. */
static bool drop_delays(struct expression *expression, void *context)
{
    (void)context;
    if (expression->kind == EXPRESSION_METHOD && is_queue(expression->operands[0]))
        *expression = *expression_number(0);
    return true;
}

static void add_trigger(struct regions *regions, struct statement *setting)
{
    struct mentions mentions = {0};
    expression_visit(setting->value, drop_delays, NULL);
    expression_visit(setting->value, note_mention, &mentions);
    if (mentions.of_scheduling)
        give_up(regions, "it has a trigger of a kind that gamevpi does not know");
    block_add(&regions->triggers, setting);
}

static void add_block(struct reading *reading, struct statement *block, struct expression *test)
{
    const struct block *inside = &block->branches[0];
    struct expression *call = inside->count == 1 ? inside->items[0]->value : NULL;
    block->value = test;
    if (call && call->kind == EXPRESSION_METHOD && is_queue(call->operands[0])) {
        block->target = call->operands[0];
        if (strstr(block->target->variable->type, "VlTriggerScheduler"))
            block_add(&reading->regions->waits, block);
        return;
    }
    struct mentions mentions = list_mentions(block);
    if (mentions.leaves || mentions.of_scheduling || block->branches[1].count)
        give_up(reading->regions, "a block has a shape that gamevpi does not know");
    block_add(reading->blocks, block);
}

static bool substitute(struct expression *expression, void *context)
{
    const struct statement *definition = context;
    if (expression->variable != definition->target->variable)
        return true;
    *expression = *definition->value;
    return false;
}

/* A source that is an expression is worked out once, in a local. Its uses get the expression. */
static bool is_local_source(const struct statement *statement)
{
    const struct variable *local = statement->target ? statement->target->variable : NULL;
    return local && local->is_local && strstr(local->name, "_Vtrig");
}

static void read_statements(struct reading *reading, const struct block *block)
{
    struct regions *regions = reading->regions;
    for (int i = 0; i < block->count; i++) {
        struct statement *it = block->items[i], *setting = read_setting(regions, it);
        struct expression *test =
            it->kind == STATEMENT_IF ? read_test(regions, it->value, UINT64_MAX) : NULL;
        if (test) {
            add_block(reading, it, test);
            continue;
        }
        if (it->kind == STATEMENT_IF && is_own_name(expression_core(it->value), "Execute")) {
            read_statements(reading, &it->branches[0]);
            continue;
        }
        struct mentions mentions = list_mentions(it);
        if (setting && reading->blocks == &regions->active) {
            add_trigger(regions, setting);
        } else if (is_local_source(it)) {
            block_visit(&(struct block){block->items + i + 1, block->count - i - 1}, substitute,
                        it);
        } else if (setting || mentions.of_first_time ||
                   (!mentions.of_design && (mentions.of_scheduling || mentions.leaves))) {
            continue;
        } else if (mentions.of_past || it->kind == STATEMENT_IF ||
                   (it->value && expression_is(it->value, EXPRESSION_METHOD, "clearFired"))) {
            block_add(&reading->pasts, it);
        } else {
            give_up(regions, string_format("its %s region has a step that gamevpi does not know",
                                           reading->name));
        }
    }
}

static void read_function(struct reading *reading, const char *format)
{
    const struct function *function =
        regions_function(reading->regions, string_format(format, reading->name));
    struct block block =
        function ? variables_read(&reading->regions->variables, function) : (struct block){0};
    read_statements(reading, &block);
}

/* Returns the statements that update the region's pasts. */
static struct block read_region(struct regions *regions, const char *name, struct block *blocks)
{
    struct reading reading = {regions, name, blocks};
    if (regions_function(regions, string_format("eval_phase__%s", name))) {
        read_function(&reading, "eval_phase__%s");
        return reading.pasts;
    }
    read_function(&reading, "eval_triggers__%s");
    read_function(&reading, "eval_%s");
    if (blocks == &regions->active && !regions->waits.count)
        read_function(&reading, "timing_resume");
    return reading.pasts;
}

/* The type is "VlTriggerVec<BITS>", or "VlUnpacked<QData, WORDS>". */
static int count_words(struct regions *regions)
{
    const struct variable *vector = variables_member(&regions->variables, "__VnbaTriggered");
    const char *size = vector ? strrchr(vector->type, vector->dimensions ? ',' : '<') : NULL;
    long count = size ? strtol(size + 1, NULL, 10) : 0;
    return count < 1 ? 1 : (int)(vector->dimensions ? count : (count + WORD_BITS - 1) / WORD_BITS);
}

static bool does_nothing(const struct regions *regions, const char *name)
{
    const struct function *function = regions_function(regions, name);
    struct block block = function ? reader_read(function) : (struct block){0};
    return !block.count || (block.count == 1 && block.items[0]->value &&
                            expression_is(block.items[0]->value, EXPRESSION_CALL, "return"));
}

/* Anything but a past that is one word is left as a statement. It may only test and clear. */
static void list_sources(struct regions *regions, const struct block *pasts)
{
    for (int i = 0; i < pasts->count; i++) {
        struct statement *it = pasts->items[i];
        if (it->kind == STATEMENT_ASSIGN && is_past(it->target) && !uses_target(it)) {
            GROW(regions->sources, regions->source_count);
            regions->sources[regions->source_count++] =
                (struct source){it->target->variable, it->value};
            continue;
        }
        if (it->kind == STATEMENT_IF && !expression_is(it->value, EXPRESSION_METHOD, "isFired"))
            give_up(regions, "its act region has a step that gamevpi does not know");
        block_add(&regions->acknowledgements, it);
    }
}

/* Verilator watches a variable for changes if the same logic reads it before it writes it. */
static bool feeds_itself(const struct block *logic, const struct block *pasts)
{
    struct uses written = uses_of_block(logic), watched = uses_of_block(pasts);
    for (const struct use *it = written.items; it < written.items + written.count; it++)
        for (int i = 0; it->is_written && i < watched.count; i++)
            if (watched.items[i].variable == it->variable)
                return true;
    return false;
}

/* The index and the value of a write to a memory are read only if they were set. */
static bool is_for_memory_write(const struct variable *local)
{
    static const char *const parts[] = {"_Vdlyvval", "_Vdlyvdim", "_Vdlyvlsb",
                                        "_VdlyVal",  "_VdlyDim",  "_VdlyLsb"};
    bool is_so = false;
    for (int i = 0; i < COUNT_OF(parts); i++)
        is_so |= strstr(local->name, parts[i]) != NULL;
    return is_so;
}

static struct statement *zeroing_of(struct variable *local)
{
    return variables_assignment(local, local->dimensions ? expression_new(EXPRESSION_LIST, "")
                                                         : expression_number(0));
}

/* Verilator sets each local to 0 as its function starts. Few need it, and those get a statement. */
static void zero_exposed_locals(struct regions *regions, const struct block *blocks)
{
    const struct statement **owners =
        memory_zeroed((size_t)regions->variables.count + 1, sizeof *owners);
    for (int i = 0; i < blocks->count; i++) {
        struct block *inside = &blocks->items[i]->branches[0], zeroed = {0};
        struct uses exposed = uses_exposed(inside), all = uses_of_block(inside);
        for (const struct use *it = exposed.items; it < exposed.items + exposed.count; it++) {
            if (it->variable->is_local && owners[it->variable->number])
                give_up(regions, "two of its blocks share a local");
            if (it->variable->is_zeroed && !is_for_memory_write(it->variable))
                block_add(&zeroed, zeroing_of(it->variable));
        }
        for (int j = 0; j < all.count; j++)
            owners[all.items[j].variable->number] = blocks->items[i];
        block_add_all(&zeroed, inside);
        *inside = zeroed;
    }
}

static bool note_trigger(struct expression *test, void *words)
{
    if (test->kind == EXPRESSION_FIRED)
        ((uint64_t *)words)[test->operands[0]->number] |= test->number;
    return true;
}

/* Verilator's own classes have such waits too, and a process that calls a method may be using
 * them. */
static bool has_dynamic_waits(const struct code *code)
{
    bool is_found = false;
    for (const struct name_entry *it = code->functions.latest; it; it = it->earlier) {
        const struct function *function = it->value;
        if (function->is_process && !string_starts_with(function->name, "Vtop_std__"))
            is_found |=
                code_mentions(function, "__VdynSched") || code_mentions(function, "__VnoInFunc_");
    }
    return is_found && name_set_find(&code->members, "__VdynSched");
}

struct regions *regions_find(const struct code *code)
{
    static const char *const late_phases[] = {"eval_obs", "eval_react", "eval_sample",
                                              "eval_postponed"};
    struct regions *regions = NEW(struct regions);
    struct block of_inputs = {0};
    regions->variables.code = code;
    regions->words = count_words(regions);
    if (!regions_function(regions, "eval_nba") && !regions_function(regions, "eval_phase__nba") &&
        variables_member(&regions->variables, "__VnbaTriggered"))
        give_up(regions, "this version of Verilator arranges it in a way that is not known");
    for (int i = 0; i < COUNT_OF(late_phases); i++)
        if (!does_nothing(regions, late_phases[i]))
            give_up(regions, "it has logic that runs after the updates of a time step");
    if (has_dynamic_waits(code))
        give_up(regions, "a method of a class waits for an event");
    if (strstr(code->source, ".isTriggered()"))
        give_up(regions, "it asks whether an event is triggered");
    struct block input_pasts = read_region(regions, "ico", &of_inputs),
                 pasts = read_region(regions, "act", &regions->active);
    if (read_region(regions, "nba", &regions->updating).count)
        give_up(regions, "its nba region has a step that gamevpi does not know");

    const struct block *all[] = {&of_inputs,         &input_pasts,     &pasts,
                                 &regions->triggers, &regions->active, &regions->updating};
    variables_split(&regions->variables, all, COUNT_OF(all));
    list_sources(regions, &pasts);
    struct block *logic[] = {&of_inputs, &regions->active, &regions->updating};
    for (int i = 0; i < COUNT_OF(logic); i++) {
        idioms_rewrite(&regions->variables, logic[i]);
        zero_exposed_locals(regions, logic[i]);
    }
    for (int i = 0; i < of_inputs.count; i++)
        block_add_all(&regions->of_inputs, &of_inputs.items[i]->branches[0]);
    regions->active_triggers = memory_zeroed((size_t)regions->words, sizeof(uint64_t));
    for (int i = 0; i < regions->active.count; i++)
        expression_visit(regions->active.items[i]->value, note_trigger, regions->active_triggers);
    regions->inputs_loop = feeds_itself(&regions->of_inputs, &input_pasts);
    return regions;
}
