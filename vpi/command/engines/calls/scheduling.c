/* Adapts a testbench's timing for Verilator. The host takes over its clock, and is notified of its
 * pokes, which are writes to a known design's registers. Its waits and non-blocking writes are made
 * to behave as on Icarus. */
#include <string.h>

#include "command/engines/calls/calls.h"
#include "designs/design.h"
#include "verilator/simulation.h"

static bool may_wait(const struct module *module, const struct token *at)
{
    for (int i = 0; i < module->function_count && at->kind == TOKEN_NAME; i++)
        if (token_is(module->functions[i].first, "task") &&
            token_is(function_name(module->functions[i]), at->text))
            return true;
    return token_is_any(at, "# @ wait") ||
           (token_is(at, ".") && token_is_name(at + 1) && token_is_any(at + 2, "( ;"));
}

/* "#10 clk = ~clk;" or "clk = #10 ~clk;", perhaps in a block of its own. */
struct toggle {
    const struct token *clock; /* NULL if the statement is anything else */
    struct span delay;
    bool is_delayed_within; /* The delay comes after the `=`. */
};

static bool accept_delay(const struct token **cursor, struct span *delay)
{
    if (!token_is(*cursor, "#"))
        return false;
    *delay = (struct span){*cursor, delay_end(*cursor)};
    *cursor = delay->last + 1;
    return true;
}

static struct toggle read_toggle(const struct token *at)
{
    struct toggle it = {0};
    const struct token *end = statement_end(at);
    bool has_block = token_accept(&at, "begin");
    it.is_delayed_within = !accept_delay(&at, &it.delay);
    if (has_block)
        token_accept(&at, ";");
    const struct token *clock = token_accept_name(&at);
    if (!clock || !token_accept(&at, "="))
        return it;
    if (it.is_delayed_within && !accept_delay(&at, &it.delay))
        return it;
    if (token_accept(&at, "~ !") && token_is(at, clock->text) && at + (has_block ? 2 : 1) == end)
        it.clock = clock;
    return it;
}

/* Returns whether the write is in a declaration, or in an initial block that has not waited. */
static bool is_at_start(const struct module *module, const struct token *write)
{
    for (int i = 0; i < module->process_count + module->function_count; i++) {
        struct span it = i < module->process_count ? module->processes[i]
                                                   : module->functions[i - module->process_count];
        for (const struct token *at = it.first; at < write && write <= it.last; at++)
            if (!token_is(it.first, "initial") || may_wait(module, at))
                return false;
    }
    return token_is(write + 1, "=") && !token_is_any(write + 2, "# @") &&
           !token_is(write - 1, "force");
}

/* Returns whether the toggle has a constant delay, and nothing else writes its clock after time
 * 0. */
static bool is_free_running(const struct block *block, struct toggle toggle)
{
    const struct module *module = block->module;
    const struct declaration *clock =
        toggle.clock ? module_declaration(module, toggle.clock->text) : NULL;
    if (!clock || clock->is_in_block || clock->is_memory || token_is(clock->type.last, "]") ||
        !span_is_constant(block, toggle.delay))
        return false;
    for (const struct token *at = tokens_first(&block->plan->design.tokens); at->kind != TOKEN_END;
         at++) {
        if (at == toggle.clock || !token_is(at, clock->name))
            continue;
        bool is_own = at > module->whole.first && at < module->whole.last;
        if (is_own && token_is_assigned(at) && !is_at_start(module, at))
            return false;
        if (!is_own && token_is(at - 1, ".") && token_is_any(at + 1, "= <="))
            return false;
    }
    return token_is_any(clock->type.first, "reg logic bit");
}

bool process_keeps_clock_unknown(const struct module *module, struct span process)
{
    struct toggle toggle = read_toggle(process.first + 1);
    if (!token_is(process.first, "always") || !toggle.clock || !toggle.is_delayed_within)
        return false;
    bool is_given_value = false;
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        if (at != toggle.clock && token_is(at, toggle.clock->text) && token_is_assigned(at)) {
            if (at < process.first || at == module_declaration(module, at->text)->at)
                return false;
            is_given_value = true;
        }
    }
    return is_given_value;
}

/* The model waits for the first half of a period itself, and the host learns the period from
 * that. */
static const struct token *take_over_clock(struct block *block, const struct token *loop)
{
    struct toggle toggle = read_toggle(loop + 1);
    const struct token *end = statement_end(loop + 1), *whole = block->whole.first;
    bool is_last =
        end == block->whole.last || (end + 1 == block->whole.last && token_is(end + 1, "end"));
    if (!toggle.clock || !is_last || block->has_waited ||
        (loop != whole && !token_is(whole, "initial")) || !is_free_running(block, toggle))
        return loop;
    WORDS_ADD(&block->calls->clocks, toggle.clock->text);
    char *call = call_make(block, TASK_CLOCK, loop, &(struct span){toggle.clock, toggle.clock}, 1);
    adapt_replace(block->adaptation, (struct span){loop, end},
                  string_format("%s %s %s;", loop == whole ? "initial" : "",
                                plan_has_timescale(block->plan) ? delay_in_seconds(toggle.delay)
                                                                : span_text(toggle.delay),
                                call));
    return end;
}

static bool is_known_register(const struct token *name)
{
    for (int i = 0; i < design_kind_count; i++)
        for (int id = design_kinds[i]->first_register; id < DESIGN_MAX_SIGNALS; id++)
            if (design_kinds[i]->signals[id].name &&
                token_is(name, design_kinds[i]->signals[id].name))
                return true;
    return false;
}

/* The host must see a poke apart from what the design does in the same time step. */
static void report_pokes(struct block *block, const struct token *first)
{
    const struct token *sign = token_is(first, "{") ? token_after(first) : path_end(first) + 1;
    if (!token_is_any(sign, "= <= += -= |= &= ^= ++ --"))
        return;
    struct span *poked = NULL;
    int count = 0;
    for (const struct token *at = first; at < sign; at++) {
        const struct token *name = path_leaf((struct span){at, path_end(at)});
        if (token_is_name(at) && name > at && is_known_register(name)) {
            GROW(poked, count);
            poked[count++] = (struct span){at, name};
        }
        if (token_is_name(at))
            at = path_end(at);
    }
    if (count == 0)
        return;
    if (token_is(sign, "<=") || token_is(first - 1, "force")) {
        call_make(block, TASK_DRIVE, first, poked, count); /* This call is only enrolled. */
        return;
    }
    char *call = call_make(block, TASK_POKE, first, poked, count);
    adapt_insert_after(block->adaptation, first - 1, string_format("begin %s;", call));
    const struct token *end = token_find(sign, ";");
    adapt_replace(block->adaptation, (struct span){end, end}, string_format("; %s; end", call));
}

static bool starts_statement(const struct block *block, const struct token *at)
{
    enum { TOKENS_SEARCHED = 32 }; /* for a bracket that is still open */
    const struct token *before = at - 1;
    for (const struct token *it = before; it > block->whole.first && it > at - TOKENS_SEARCHED;
         it--)
        if (token_is(it, "(") && it + it->to_partner > at)
            return false;
    return token_is_any(before, "; ) : begin end endcase else fork initial forever force") ||
           (token_is_any(before - 1, "# @ : .") && !token_is_any(before, ". ="));
}

/* The wait is always separated from its statement, since Verilator 5.006 crashes on some of the
 * combined forms. */
static void adapt_wait(struct block *block, const struct token *wait)
{
    struct span condition = {wait + 1, token_after(wait + 1) - 1};
    adapt_replace(block->adaptation, (struct span){wait, wait}, "begin wait");
    adapt_replace(block->adaptation, (struct span){condition.last, condition.last}, ");");
    adapt_insert_after(block->adaptation, statement_end(condition.last + 1), "end");
}

/* Verilator 5.006 drops the first write of a loop that it unrolls, though a wire may read the
 * variable while the loop waits. So that write is made before the loop too. */
static void repeat_first_write(struct block *block, const struct token *loop)
{
    const struct token *end = statement_end(token_after(loop + 1));
    struct span first = {loop + 2, token_find(loop + 2, "; ,") - 1};
    char *write = span_text(first);
    bool waits = false;
    /* A write that reads its own variable gives another value the second time. */
    for (const struct token *at = first.first + 1; at <= first.last; at++)
        if (token_is(at, first.first->text))
            return;
    for (const struct token *at = loop; at < end; at++)
        waits |= may_wait(block->module, at) && !token_is(at - 1, "<=");
    if (!waits || !token_is(loop + 3, "=") || strchr(write, '$'))
        return;
    adapt_replace(block->adaptation, (struct span){loop, loop},
                  string_format("begin %s; for", write));
    adapt_insert_after(block->adaptation, end, "end");
}

const struct token *scheduling_adapt(struct block *block, const struct token *at)
{
    const struct token *last = token_is_any(at, "always forever") ? take_over_clock(block, at) : at;
    if (token_is(at, "wait") && token_is(at + 1, "("))
        adapt_wait(block, at);
    else if (token_is(at, "for"))
        repeat_first_write(block, at);
    else if ((token_is(at, "{") || (token_is_name(at) && token_is_any(at + 1, ". ["))) &&
             starts_statement(block, at))
        report_pokes(block, at);
    block->calls->has_force |= token_is(at, "force");
    block->has_waited = block->has_waited || may_wait(block->module, at);
    return last;
}

static bool has_nonblocking_write(struct span span)
{
    for (const struct token *at = span.first; at < span.last; at = token_after(at))
        if (token_is(at, "<="))
            return true;
    return false;
}

/* Follows the calls of tasks, in any module, by their names. */
/* NOLINTNEXTLINE(misc-no-recursion): each name is followed once */
static bool leads_to_nonblocking_write(const struct outline *outline, struct span span,
                                       struct name_set *seen)
{
    for (const struct token *at = span.first; at < span.last; at++) {
        if (!token_is_name(at) || !token_is_any(at + 1, "( ;") || !name_set_add_new(seen, at->text))
            continue;
        for (int i = 0; i < outline->module_count; i++) {
            const struct module *module = outline->modules[i];
            for (const struct span *task = module->functions;
                 task < module->functions + module->function_count; task++)
                if (token_is(function_name(*task), at->text) &&
                    leads_to_nonblocking_write(outline, *task, seen))
                    return true;
        }
    }
    return has_nonblocking_write(span);
}

/* Verilator 5.006 optimises a block as if it never waited: it drops a write that comes before a
 * delay, or gives each block a variable of its own. It leaves public variables alone. */
static void keep_written_variables(struct block *block)
{
    bool waits = false;
    for (const struct token *at = block->whole.first + 1; at < block->whole.last; at++)
        waits |= token_is_any(at, "# @ wait") && !token_is_any(at - 1, "<= always_ff") &&
                 !(token_is(at - 1, "always") && token_is(at, "@"));
    for (const struct token *at = block->whole.first; waits && at < block->whole.last; at++) {
        if (!token_is_name(at) || !token_is_assigned(at))
            continue;
        const struct declaration *it = module_declaration(block->module, at->text);
        if (it && !it->is_in_block && !it->is_memory && !it->has_named_type && *it->name != '\\')
            calls_keep_in_view(block->calls, block->module, at, VIEW_READ);
    }
}

/* Older versions of Verilator treat <= as = in an initial block and in the tasks that it calls, so
 * such a block becomes an always block that waits for ever at its end. */
void scheduling_finish(struct block *block)
{
    if (block->plan->is_testbench)
        keep_written_variables(block);
    if (!token_is(block->whole.first, "initial") || !block->has_waited ||
        !leads_to_nonblocking_write(&block->plan->design.outline, block->whole,
                                    &(struct name_set){0}))
        return;
    /* Such a write takes effect when something that the block waits for happens. For the writes of
     * time 0, that is the block's own event. */
    int id = block->whole.first->start;
    text_add(&block->declarations, "event gamevpi_start%d; ", id);
    adapt_replace(block->adaptation, (struct span){block->whole.first, block->whole.first},
                  string_format("always begin -> gamevpi_start%d;", id));
    adapt_insert_after(block->adaptation, block->whole.last,
                       string_format("forever @(gamevpi_start%d); end", id));
}

/* Verilator keeps a forced value apart from the signal's own storage. So each signal gets a wire
 * that copies it, and the host reads that wire. */
void scheduling_show_forced(struct calls *calls, struct adaptation *adaptation,
                            const struct module *module)
{
    const struct token *end = token_find(module->header_end, "endmodule");
    struct text wires = {0};
    for (const struct declaration *it = module->declarations;
         it < module->declarations + module->declaration_count; it++) {
        const struct name_entry *kept =
            name_set_find(&calls->signals, string_format("%s %s", module->name, it->name));
        if (it != module_declaration(module, it->name) || it->is_memory || it->is_in_block ||
            it->has_named_type || *it->name == '\\' || !declaration_holds_bits(it) ||
            (kept && kept->flags & VIEW_WRITE))
            continue;
        char *wire = string_format(FORCED_PREFIX "%s", it->name);
        calls_keep_in_view(calls, module, &(struct token){wire}, VIEW_READ);
        text_add(&wires, "wire [$bits(%s) - 1:0] %s = %s; ", it->name, wire, it->name);
    }
    if (token_is(end, "endmodule"))
        adapt_replace(adaptation, (struct span){end, end},
                      string_format("%sendmodule", text_string(&wires)));
}
