/* Turns each call of a task into calls of the host, by way of Verilator's $c. */
#include <string.h>

#include "command/engines/calls/calls.h"
#include "command/verilog/edges.h"

/* Icarus does not compile the side of an `if` that a constant rules out, so a check there must not
 * count as unreached. Returns the condition under which the call exists. */
static char *condition_to_exist(const struct block *block, const struct token *at)
{
    struct text text = {0};
    text_add(&text, "1'b1");
    for (const struct branch *it = block->branches; it < block->branches + block->depth; it++)
        if (token_is(it->condition.first - 1, "if") && span_is_constant(block, it->condition))
            text_add(&text, " && %s%s", at > it->first_end ? "!" : "", span_text(it->condition));
    return text.data;
}

/* Returns whether a true clock starts the process. A signal that the design's logic makes, such as
 * a sync, does not count: it changes only once the updates of a clock's edge are complete. */
static bool runs_at_clock(const struct block *block, struct span process)
{
    const struct scopes *scopes = &block->plan->scopes;
    const struct token *clock = edges_of(block->module, process).clock;
    for (int i = 0; clock && i < scopes->count; i++) {
        const struct scope *scope = scopes->items[i];
        if (scope->module != block->module)
            continue;
        while (scope && token_is(clock + 1, ".")) {
            scope = scope_child(scope, clock->text);
            clock += 2;
        }
        return scope && wire_trace(scope, clock, NULL).maker != MADE_BY_LOGIC;
    }
    return false;
}

/* A process is clocked if a clock's edge starts it. A task or function is clocked if such a process
 * calls it. */
static bool is_clocked(const struct block *block)
{
    const struct module *module = block->module;
    if (!token_is_any(block->whole.first, "task function"))
        return runs_at_clock(block, block->whole);
    const struct token *name = function_name(block->whole);
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++)
        for (const struct token *at = it->first; at < it->last; at++)
            if (token_is(at, name->text) && runs_at_clock(block, *it))
                return true;
    return false;
}

/* Adds a call to the table, and its enrolment to the declarations. Returns the start of its $c. */
static char *enrol(struct block *block, const struct task *task, const struct token *at,
                   const struct argument *arguments, int count)
{
    struct calls *calls = block->calls;
    int number = calls->count;
    GROW(calls->items, calls->count);
    struct source_call *call = &calls->items[calls->count++];
    *call = (struct source_call){.task = task,
                                 .place = {task->name, at->origin->path, at->line},
                                 .arguments = memory_zeroed((size_t)count, sizeof *call->arguments),
                                 .count = count,
                                 .is_mid_update = is_clocked(block)};
    text_add(&block->declarations,
             "int gamevpi_call%d = $c32(\"gamevpi_enrol(%d,\", (%s), \",\", $sformatf(\"%%0t "
             "%%m\", 1), \", {\"",
             number, number, condition_to_exist(block, at));
    for (int i = 0; i < count; i++) {
        call->arguments[i] = arguments[i].source;
        text_add(&block->declarations, ", %s", arguments[i].enrolment);
    }
    text_add(&block->declarations, ", \"})\"); ");
    return string_format("$c%s(\"gamevpi_call(\", gamevpi_call%d, \", {\"",
                         task->is_function ? "32" : "", number);
}

static const char *ending_of(const struct task *task)
{
    return task->is_function ? ", \"})\")" : ", \"});\")";
}

char *call_make(struct block *block, const char *name, const struct token *place,
                const struct span *spans, int count)
{
    const struct task *task = task_called(&(struct token){name});
    struct argument *arguments = memory_zeroed((size_t)count, sizeof *arguments);
    for (int i = 0; i < count; i++) {
        arguments[i] = argument_read(block, task, spans[i]);
        arguments[i].source.is_passed = false;
    }
    return string_format("%s%s", enrol(block, task, place, arguments, count), ending_of(task));
}

/* On Icarus `count != 5` is X if count is, yet it may be true from every state that is tried. So
 * the operands of a plain comparison are passed too, and twins must agree on them. */
static int add_operands(struct text *text, struct block *block, const struct task *task,
                        struct span condition)
{
    struct text operands = {0};
    int count = 0;
    for (const struct token *at = condition.first; at <= condition.last; at++) {
        struct span path = {at, path_end(at)};
        if (token_is_name(at) && !token_is(path.last + 1, "(")) {
            struct argument operand = argument_read(block, task, path);
            if (operand.source.is_passed) {
                text_add(&operands, ", \"gamevpi_value(\", (%s), %s", span_text(path),
                         operand.shape);
                count++;
            }
            at = path.last;
        } else if (token_is(at, "&") && token_is(at + 1, "&")) {
            at++;
        } else if (!token_is_any(at, "< > <= >= != + - * / % ( )") &&
                   !strchr("0123456789'", *at->text)) {
            return 0;
        }
    }
    text_add(text, "%s", text_string(&operands));
    return count;
}

/* The arguments stay where they are, so that other rules can change them. */
static void rewrite_call(struct block *block, const struct task *task, const struct token *name)
{
    const struct token *open = token_is(name + 1, "(") ? name + 1 : NULL,
                       *close = open ? open + open->to_partner : name;
    struct span *spans = NULL;
    struct argument *arguments = NULL;
    int count = 0;
    for (const struct token *at = open && close > open + 1 ? open + 1 : NULL; at;
         at = token_next_item(at), count++) {
        GROW(spans, count);
        GROW(arguments, count);
        spans[count] = (struct span){at, token_end_of_item(at) - 1};
        arguments[count] = argument_read(block, task, spans[count]);
    }
    struct text text = {0};
    text_add(&text, "%s", enrol(block, task, name, arguments, count));
    const struct token *from = name;
    for (int i = 0; i < count; i++) {
        if (!arguments[i].source.is_passed)
            continue;
        adapt_replace(block->adaptation, (struct span){from, spans[i].first - 1},
                      string_format("%s, \"gamevpi_value(\", (", text.data));
        text.length = 0;
        text_add(&text, "), %s", arguments[i].shape);
        from = spans[i].last + 1;
    }
    if (count && strcmp(task->name, "$check") == 0)
        block->calls->items[block->calls->count - 1].operands =
            add_operands(&text, block, task, spans[0]);
    text_add(&text, "%s", ending_of(task));
    adapt_replace(block->adaptation, (struct span){from, close}, text.data);
    block->calls->has_dump |= strcmp(task->name, "$dumpvars") == 0;
}

/* Verilator may evaluate a function at compile time, which a call of the host prevents. So $error
 * and $fatal in a function are left alone. */
static bool may_rewrite_errors(const struct block *block)
{
    return !token_is(block->whole.first, "function");
}

/* Notes an `if` or an assertion. An assertion with no `else` gets one that calls the host's
 * $error. */
static void open_branch(struct block *block, const struct token *at)
{
    const struct token *first = token_after(at + 1), *end = statement_end(at);
    struct branch *branch = &block->branches[block->depth++];
    branch->condition = (struct span){at + 1, first - 1};
    branch->first_end = token_is(first, "else") ? first - 1 : statement_end(first);
    branch->end = end;
    if (!token_is(at, "assert") || branch->first_end < end || !may_rewrite_errors(block))
        return;
    char *otherwise = string_format("else %s;", call_make(block, "$error", at, NULL, 0));
    if (first == end)
        adapt_replace(block->adaptation, (struct span){end, end}, otherwise);
    else
        adapt_insert_after(block->adaptation, end, otherwise);
}

static void adapt_block(struct block *block)
{
    const struct token *first = block->whole.first, *last = block->whole.last;
    span_list_declared(block->whole, NULL, &block->locals);
    for (const struct token *at = first; at && at <= last; at++) {
        while (block->depth && at > block->branches[block->depth - 1].end)
            block->depth--;
        const struct task *task = task_called(at);
        /* Verilator 5.006 misses the write to a seed, and drops the variable unless it is
         * public. */
        if ((token_is_any(at, "$random $urandom") || string_starts_with(at->text, "$dist_")) &&
            token_is(at + 1, "(") && token_is_name(at + 2))
            calls_keep_in_view(block->calls, block->module, at + 2, VIEW_READ);
        if (token_is_any(at, "if assert") && token_is(at + 1, "(") && block->depth < MAX_BRANCHES)
            open_branch(block, at);
        else if (task && (may_rewrite_errors(block) || !token_is_any(at, "$error $fatal")))
            rewrite_call(block, task, at);
        else if (block->plan->is_testbench || block->plan->calls_tasks)
            at = scheduling_adapt(block, at);
    }
    scheduling_finish(block);
    if (!block->declarations.length)
        return;
    /* The block may be the whole body of a generate `if`, so added declarations need begin and
     * end. */
    bool needs_block = token_is_any(first - 1, ") else :");
    adapt_insert_after(
        block->adaptation, first - 1,
        string_format("%s%s", needs_block ? "begin " : "", block->declarations.data));
    if (needs_block)
        adapt_insert_after(block->adaptation, last, "end");
}

void calls_adapt(struct calls *calls, struct plan *plan, struct adaptation *adaptation)
{
    const struct outline *outline = &plan->design.outline;
    *calls = (struct calls){0};
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (int i = 0; i < outline->module_count; i++)
        span_list_declared(outline->modules[i]->whole, "string", &calls->strings);
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        if (!module->is_needed)
            continue;
        for (int j = 0; j < module->process_count; j++)
            adapt_block(&(struct block){calls, plan, adaptation, module, module->processes[j]});
        for (int j = 0; j < module->function_count; j++)
            adapt_block(&(struct block){calls, plan, adaptation, module, module->functions[j]});
    }
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        endings_mark(calls, module);
        if (module->is_needed && calls->has_force && plan->is_testbench &&
            plan_kind_of(plan, module) != SOURCE_STAND_IN)
            scheduling_show_forced(calls, adaptation, module);
    }
}
