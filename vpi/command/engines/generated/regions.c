#include "command/engines/generated/regions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/engines/generated/idioms.h"

/* One of Verilator's regions, as it is read: "ico", "act" or "nba". */
struct reading {
    struct regions *regions;
    const char *name;
    struct block *blocks; /* receives the triggered blocks */
    struct block pasts;   /* the statements that update the pasts */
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

/* Returns whether this is one of Verilator's own variables, in whose name `start` follows a
 * region's name. For "Triggered", an example is __VactTriggered. */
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

/* What kinds of things a statement names. */
struct mentions {
    bool of_design, of_scheduling, of_past, of_first_time;
    bool leaves; /* It returns from its function, or waits. */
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

/* Makes an EXPRESSION_FIRED. A block that must run only once before the updates tests the fresh
 * triggers, which have fired for the first time since the last updates. Verilator keeps those in a
 * vector of their own, or after the others in the same vector. */
static struct expression *fired(const struct regions *regions, const struct expression *vector,
                                uint64_t word, uint64_t mask)
{
    bool is_fresh = strstr(vector->text, "_Vpre") || word >= (uint64_t)regions->words;
    struct expression *test = expression_wrap(EXPRESSION_FIRED, is_fresh ? "fresh" : "fired",
                                              expression_number(word % (uint64_t)regions->words));
    test->number = mask;
    return test;
}

/* Reads `vector.at(bit)`, `vector.set(bit, ...)`, `vector.word(index)` or `vector[index]`. Returns
 * NULL for anything else. */
static struct expression *read_selection(const struct regions *regions, struct expression *select)
{
    bool is_bit = expression_is(select, EXPRESSION_METHOD, "at") ||
                  expression_is(select, EXPRESSION_METHOD, "set");
    bool is_word =
        expression_is(select, EXPRESSION_METHOD, "word") || select->kind == EXPRESSION_INDEX;
    if (!(is_bit || is_word) || !is_own_name(select->operands[0], "Triggered") ||
        select->count < 2 || select->operands[1]->kind != EXPRESSION_NUMBER)
        return NULL;
    uint64_t index = select->operands[1]->number;
    if (is_word)
        return fired(regions, select->operands[0], index, UINT64_MAX);
    return fired(regions, select->operands[0], index / WORD_BITS, UINT64_C(1) << index % WORD_BITS);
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
    return left && right ? expression_binary(left, "|", right) : NULL;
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
    if (!setting->target)
        return NULL;
    setting->value = is_call ? statement->value->operands[2] : statement->value;
    if (setting->target->number != UINT64_MAX) {
        struct expression *bit = expression_wrap(EXPRESSION_CAST, "bool", setting->value);
        uint64_t place = (uint64_t)__builtin_ctzll(setting->target->number);
        setting->value = expression_binary(expression_wrap(EXPRESSION_CAST, "QData", bit), "<<",
                                           expression_number(place));
    }
    return setting;
}

/* Makes each question to a queue of processes give 0. A direct step is never taken when a delay is
 * due, or in a model that has dynamic waits. */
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

/* Verilator computes a source that is an expression once, in a local. Here each use of that local
 * is replaced by the expression. */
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
    if (!vector)
        return 1;
    const char *size = strrchr(vector->type, vector->dimensions ? ',' : '<');
    int count = size ? (int)strtol(size + 1, NULL, 10) : 0;
    if (count < 1)
        return 1;
    return vector->dimensions ? count : (count + WORD_BITS - 1) / WORD_BITS;
}

static bool does_nothing(const struct regions *regions, const char *name)
{
    const struct function *function = regions_function(regions, name);
    struct block block = function ? reader_read(function) : (struct block){0};
    return !block.count || (block.count == 1 && block.items[0]->value &&
                            expression_is(block.items[0]->value, EXPRESSION_CALL, "return"));
}

/* Each assignment to a past of one word gives a source. Any other statement is kept as an
 * acknowledgement, and an `if` among those may only test whether an event has fired. */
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
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (strstr(local->name, parts[i]))
            return true;
    return false;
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

/* A dynamic wait is one inside a method of a class. Verilator's own std classes have some, which
 * count only if another process calls a method. */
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

static void refuse_unknown_features(struct regions *regions, const struct code *code)
{
    static const char *const late_phases[] = {"eval_obs", "eval_react", "eval_sample",
                                              "eval_postponed"};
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
}

struct regions *regions_find(const struct code *code)
{
    struct regions *regions = NEW(struct regions);
    struct block of_inputs = {0};
    regions->variables.code = code;
    regions->words = count_words(regions);
    refuse_unknown_features(regions, code);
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
