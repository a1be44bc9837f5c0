#include "command/engines/stepping/stepping.h"

#include <stdlib.h>

#include "base/memory.h"
#include "command/engines/generated/clocks.h"
#include "command/engines/stepping/scheduler.h"
#include "command/engines/stepping/trial.h"
#include "command/engines/stepping/writer.h"

enum { MAX_USUAL_ROUNDS = 6 };

struct model {
    struct regions *regions;
    struct clocks clocks;
    const struct round *rounds;
    struct waking waking;
    struct text *text;
};

/* A source that only the host or a process changes counts as slow, since both wake everything. */
static void sort_sources(struct model *model)
{
    static const struct group slow_sources = {FLAG_OF_SLOW_SOURCES};
    const struct regions *regions = model->regions;
    for (struct source *it = regions->sources; it < regions->sources + regions->source_count;
         it++) {
        const struct uses uses = uses_of_expression(it->value);
        bool is_slow = !uses.is_impure;
        for (int i = 0; i < uses.count; i++)
            is_slow &= uses.items[i].variable->changes < RARE;
        if (it->kind < SOURCE_OF_FIRST_CLOCK)
            it->kind = is_slow ? SOURCE_IS_SLOW : SOURCE_IS_FAST;
        for (int i = 0; i < uses.count && it->kind == SOURCE_IS_SLOW; i++)
            waking_add_listener(&model->waking, uses.items[i].variable,
                                (struct listener){&slow_sources});
    }
}

/* Writes acknowledge() and find_triggers(), which each deal with one kind of source. For the other
 * kinds, a past is spelt as its source, so the compiler sees that there is no edge and drops the
 * test. */
static void write_triggers(struct model *model)
{
    const struct regions *regions = model->regions;
    const struct source *end = regions->sources + regions->source_count;
    text_add(model->text, "IN_LINE void acknowledge(Root *vlSelf, int kind) {\n" FUNCTION_START);
    for (const struct source *it = regions->sources; it < end; it++)
        text_add(model->text, "if (includes(kind, %d)) %s = %s;\n", it->kind, it->past->spelling,
                 writer_spell(it->value));
    text_add(model->text, "if (includes(kind, SOURCE_IS_FAST)) {\n");
    writer_add_block(model->text, &model->waking, &regions->acknowledgements);
    text_add(model->text,
             "} }\nIN_LINE Triggers find_triggers(Root *vlSelf, int kind) {\n" FUNCTION_START
             "Triggers fired{};\n");
    for (const struct source *it = regions->sources; it < end; it++)
        it->past->spelling = string_format("(includes(kind, %d) ? %s : %s)", it->kind,
                                           it->past->spelling, writer_spell(it->value));
    for (int i = 0; i < regions->triggers.count; i++)
        text_add(model->text, "fired.words[%s] |= %s;\n",
                 regions->triggers.items[i]->target->operands[0]->text,
                 writer_spell(regions->triggers.items[i]->value));
    text_add(model->text, "return fired; }\n");
}

static bool add_to_waited(struct expression *test, void *text)
{
    if (test->kind == EXPRESSION_FIRED)
        text_add(text, "waited.words[%s] |= %#llxULL; ", test->operands[0]->text,
                 (unsigned long long)test->number);
    return true;
}

/* Verilator's scheduler is needed where a process may resume, or a block may start one. */
static void write_waits(const struct model *model)
{
    const struct regions *regions = model->regions;
    const struct block *blocks[] = {&regions->waits, &regions->active, &regions->updating};
    text_add(model->text, "inline Triggers list_waited(Root *vlSelf) {\nTriggers waited{};\n");
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        for (int j = 0; j < blocks[i]->count; j++) {
            struct statement *it = blocks[i]->items[j];
            if (it->target)
                text_add(model->text, "if (!%s.empty()) { ", writer_spell(it->target));
            else if (uses_of(it)->is_unbounded)
                text_add(model->text, "if (HAS_DELAYS) { ");
            else
                continue;
            expression_visit(it->value, add_to_waited, model->text);
            text_add(model->text, "}\n");
        }
    }
    text_add(model->text, "return waited; }\n");
}

static void write_clocks(const struct model *model)
{
    text_add(model->text, "inline void list_clock_parts(Root *vlSelf, model_clock &clock) {\n");
    for (int i = 0; i < model->clocks.count; i++) {
        const struct clock *clock = &model->clocks.items[i];
        text_add(model->text,
                 "if (clock.levels[0] == &%s) { clock.use = model_clock_use(%d); clock.kind = %d;",
                 clock->levels.items[0].variable->spelling, clock->use, SOURCE_OF_FIRST_CLOCK + i);
        for (int j = 1; j < clock->levels.count; j++)
            text_add(model->text, " clock.levels[clock.level_count++] = (uint8_t *)&%s;",
                     clock->levels.items[j].variable->spelling);
        for (int j = 0; j < clock->pasts.count; j++)
            text_add(model->text, " clock.pasts[clock.past_count++] = (uint8_t *)&%s;",
                     clock->pasts.items[j].variable->spelling);
        for (int j = 0; j < clock->levels.count; j++) {
            const char *wakes = waking_for_change(&model->waking, clock->levels.items[j].variable);
            if (wakes)
                text_add(model->text, " { auto &awake = woken_by[clock.kind]; %s }", wakes);
        }
        text_add(model->text, " }\n");
    }
    text_add(model->text, "}\n");
}

static bool updates_memories(const struct regions *regions)
{
    const struct block *blocks[] = {&regions->of_inputs, &regions->active, &regions->updating};
    bool may_update = false;
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        const struct uses uses = uses_of_block(blocks[i]);
        may_update |= uses.is_unbounded;
        for (int j = 0; j < uses.count; j++)
            may_update |= uses.items[j].is_written && uses.items[j].variable->is_memory;
    }
    return may_update;
}

/* Returns false if the only edges that matter are the rising edges of one clock. */
static bool has_irregular_clocks(const struct clocks *clocks)
{
    int edges = 0;
    for (const struct clock *it = clocks->items; it < clocks->items + clocks->count; it++)
        if (it->is_likely && it->pasts.count)
            edges += it->use == CLOCK_ONLY_RISES ? 1 : 2;
    return edges > 1;
}

/* The logic that reads inputs goes into stepping.h only if it reads a likely clock as data. */
static void choose_input_logic(struct model *model)
{
    struct regions *regions = model->regions;
    bool is_needed = false;
    for (const struct clock *it = model->clocks.items;
         it < model->clocks.items + model->clocks.count; it++)
        is_needed |= it->use == CLOCK_IS_DATA && it->is_likely && !regions->inputs_loop;
    for (struct clock *it = model->clocks.items; it < model->clocks.items + model->clocks.count;
         it++)
        if (it->use == CLOCK_IS_DATA && !is_needed)
            it->use = CLOCK_NEEDS_EVAL;
    if (!is_needed)
        regions->of_inputs = (struct block){0};
}

static char *spell_triggers(const struct regions *regions, const uint64_t *words)
{
    struct text text = {0};
    for (int i = 0; i < regions->words; i++)
        text_add_item(&text, string_format("%#llxULL", (unsigned long long)words[i]));
    return string_format("Triggers{{%s}}", text.data);
}

/* In these rounds the triggers are constants, so the compiler drops each test of them. */
static void write_usual_rounds(const struct model *model, const struct round *before, int *room)
{
    const char *link = "";
    for (const struct round *it = before->first_after; it && *room > 0; it = it->other) {
        if (it->count < model->rounds->count * 2 * RARE)
            continue;
        --*room;
        const char *fired = spell_triggers(model->regions, it->fired);
        text_add(model->text,
                 " %sif (fired == %s) { if (!take_usual_round(root, %s, fired, pending)) return;",
                 link, fired, fired);
        write_usual_rounds(model, it, room);
        text_add(model->text, " }");
        link = "else ";
    }
}

static void write_model(struct model *model)
{
    struct regions *regions = model->regions;
    const struct {
        struct block *block;
        const char *heading;
    } functions[] = {
        {&regions->of_inputs, "run_input_logic(Root *__restrict vlSelf)"},
        {&regions->active, "run_active(Root *__restrict vlSelf, Triggers fired, Triggers fresh)"},
        {&regions->updating, "run_updating(Root *__restrict vlSelf, Triggers fired)"},
    };
    int flag_count = groups_make(regions, model->rounds->count);
    model->waking = waking_new(&regions->variables, flag_count);
    for (int i = 0; i < COUNT_OF(functions); i++)
        waking_add_block(&model->waking, functions[i].block);
    sort_sources(model);

    text_add(
        model->text,
        "using Triggers = Bits<%d>;\nconstexpr int KINDS = %d;\nBits<%d> awake, woken_by[KINDS];\n"
        "constexpr Triggers active_triggers = %s;\nconstexpr bool updates_memories = %d;\n",
        regions->words, SOURCE_OF_FIRST_CLOCK + model->clocks.count, flag_count / WORD_BITS + 1,
        spell_triggers(regions, regions->active_triggers), updates_memories(regions));
    text_add(model->text, "constexpr bool has_irregular_clocks = %d;\n",
             has_irregular_clocks(&model->clocks));
    writer_add_statics(model->text, &model->waking, &regions->variables);
    for (int i = 0; i < COUNT_OF(functions); i++)
        writer_add_function(model->text, &model->waking,
                            string_format("IN_LINE void %s", functions[i].heading),
                            functions[i].block);
    write_waits(model);
    write_clocks(model);
    write_triggers(model);
    text_add(model->text, "#define TAKE_USUAL_ROUNDS");
    write_usual_rounds(model, model->rounds, &(int){MAX_USUAL_ROUNDS});
    text_add(model->text, "\n");
}

static void describe(const struct model *model, struct words *details)
{
    static const char *const ways[] = {
        [CLOCK_NEEDS_EVAL] = "is read as data in a loop, so each edge needs eval()",
        [CLOCK_IS_DATA] = "is read as data, so each edge runs the logic that reads it",
        [CLOCK_HAS_EDGES] = "is stepped directly, at both edges",
        [CLOCK_ONLY_RISES] = "is stepped directly, as it rises"};
    for (const struct clock *it = model->clocks.items;
         it < model->clocks.items + model->clocks.count; it++) {
        const struct variable *pin = it->levels.items[0].variable;
        if (clock_is_running(it))
            words_add(details, string_format("%s %s", pin->name, ways[it->use]));
    }
    int groups = model->waking.flag_count - 1;
    if (groups)
        words_add(
            details,
            string_format("the model skips %d group%s of statements while nothing changes for them",
                          groups, plural(groups)));
}

/* GCC merges `x == 0 && y == 0` into one wide load, which stalls just after either was written.
 * Passing each value through a function prevents that. */
void stepping_avoid_stalls(struct text *code)
{
    text_replace(code, "== (IData)(vlSelf", "== widen(vlSelf");
    text_replace(code, "!= (IData)(vlSelf", "!= widen(vlSelf");
}

void stepping_demote_blocks(struct text *code)
{
    static const char *const starts[] = {"void " ROOT_CLASS "___nba_",
                                         "void " ROOT_CLASS "___act_",
                                         "void " ROOT_CLASS "___eval_nba(",
                                         "bool " ROOT_CLASS "___eval_nba(",
                                         "void " ROOT_CLASS "___eval_body__nba(",
                                         "bool " ROOT_CLASS "___eval_phase__nba("};
    for (int i = 0; i < COUNT_OF(starts); i++)
        text_replace(code, starts[i], string_format("VL_ATTR_COLD %s", starts[i]));
}

struct stepping stepping_write(const struct generated_model *generated)
{
    const struct code code = code_open(generated->code, generated->root_header);
    struct regions *regions = regions_find(&code);
    struct stepping stepping = {
        .why_plain = getenv("GAMEVPI_PLAIN_EVAL") ? "GAMEVPI_PLAIN_EVAL is set" : regions->unknown};
    struct model model = {regions, .text = &stepping.header};
    scheduler_write(&stepping.header, regions, generated->resets, stepping.why_plain != NULL);
    stepping.needs_scheduler = stepping.why_plain != NULL;
    if (stepping.why_plain) {
        model.regions = &(struct regions){.words = 1, .active_triggers = &(uint64_t){0}};
        model.rounds = &(struct round){.count = 1};
        write_model(&model);
        return stepping;
    }
    model.clocks = clocks_follow(regions, generated->inputs, generated->clocks);
    model.rounds = trial_run(regions, &model.clocks);
    choose_input_logic(&model);
    for (int i = 0; i < model.clocks.count; i++)
        stepping.needs_scheduler |=
            model.clocks.items[i].is_likely && model.clocks.items[i].use == CLOCK_NEEDS_EVAL;
    write_model(&model);
    describe(&model, &stepping.details);
    stepping_avoid_stalls(&stepping.header);
    return stepping;
}
