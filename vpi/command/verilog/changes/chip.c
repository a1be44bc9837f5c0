/* Icarus does what the language says, and in two places a chip does otherwise. A design with no
 * testbench is changed to do as the chip does. Verilator wakes its logic by itself.
 *
 * Not modelled: event lists that leave a signal out, races between blocks, and a function that
 * reads a memory, or more than 256 bits of signals. */
#include <string.h>

#include "base/memory.h"
#include "command/verilog/adapt.h"
#include "command/verilog/edges.h"
#include "watch/causes/explain.h"

#define WAKING_WIRE ADDED_PREFIX "awake"

/* The star or the bracket after `always @`, or NULL. */
static const struct token *event_list_of(struct span process)
{
    return token_is(process.first, "always") && token_is(process.first + 1, "@") &&
                   token_is_any(process.first + 2, "* (")
               ? process.first + 2
               : NULL;
}

struct spans {
    struct span *items;
    int count;
};

/* The text, and then that of each function and task that it calls, directly or not. */
static struct spans with_callees(const struct module *module, struct span text)
{
    struct spans spans = {NEW(struct span), 1};
    struct name_set names = {0};
    *spans.items = text;
    for (int i = 0; i < spans.count; i++) {
        for (const struct token *at = spans.items[i].first; at <= spans.items[i].last; at++) {
            if (!token_is_name(at) || !token_is_any(at + 1, "( ;") ||
                !name_set_add_new(&names, at->text))
                continue;
            for (const struct span *it = module->functions;
                 it < module->functions + module->function_count; it++) {
                if (it->first != text.first && token_is(function_name(*it), at->text)) {
                    spans.items = memory_resize(spans.items, (size_t)spans.count + 1, sizeof *it);
                    spans.items[spans.count++] = *it;
                }
            }
        }
    }
    return spans;
}

/* Returns the end of the declaration that starts here, or `until` if none starts here. */
static const struct token *declaration_end(const struct token *at, const struct token *until)
{
    return token_is_any(at, "function task input output inout reg logic bit int integer")
               ? token_find(at, "; )")
               : until;
}

/* Whether running the statement once more changes nothing: it prints nothing, waits for nothing,
 * and reads none of its own results before it has set them. `q = q;` only holds a value. */
static bool is_idempotent(const struct token *first, const struct token *last)
{
    enum { IS_READ_FIRST = 1, IS_BEING_SET = 2, IS_SET = 4 };
    struct name_set names = {0};
    struct words being_set = {0};
    bool is_plain = true;
    for (const struct token *at = first, *declared_until = first; at <= last && is_plain; at++) {
        declared_until = declaration_end(at, declared_until);
        is_plain = !token_is_any(at, "@ wait") &&
                   (*at->text != '$' || token_is_any(at, "$signed $unsigned $clog2 $bits"));
        for (int i = 0; token_is(at, ";") && i < being_set.count; i++)
            name_set_add(&names, being_set.items[i])->flags |= IS_SET;
        if (token_is(at, ";"))
            words_free(&being_set);
        if (!token_is_name(at) ||
            (token_is(at - 2, at->text) && token_is_any(at - 1, "= <=") && token_is(at + 1, ";")))
            continue;
        unsigned *state = &name_set_add(&names, at->text)->flags;
        *state |= at < declared_until ? IS_SET : 0;
        if (token_is_assigned(at))
            WORDS_ADD(&being_set, at->text);
        if (!(*state & IS_SET) &&
            (!token_is_assigned(at) || token_is_any(at + 1, "+= -= ^= ++ --")))
            *state |= IS_READ_FIRST;
        *state |= token_is_assigned(at) ? IS_BEING_SET : 0;
        is_plain &= (*state & (IS_READ_FIRST | IS_BEING_SET)) != (IS_READ_FIRST | IS_BEING_SET);
    }
    return is_plain;
}

static bool is_plain_logic(const struct module *module, struct span statement)
{
    struct spans spans = with_callees(module, statement);
    bool is_plain = true;
    for (int i = 0; i < spans.count; i++)
        is_plain &= is_idempotent(spans.items[i].first, spans.items[i].last);
    return is_plain;
}

/* A register gets its initial value before any block waits, so logic that reads only such registers
 * would never run. Each combinational block is made sensitive to a wire that changes at time 0. */
void chip_wake_logic(struct adaptation *adaptation, const struct module *module)
{
    adapt_propose(adaptation, IF_ACCEPTED, "combinational logic runs once as time starts");
    bool has_logic = false;
    for (int i = 0; i < module->process_count; i++) {
        const struct token *list = event_list_of(module->processes[i]);
        if (!list || edges_of(module, module->processes[i]).list ||
            !is_plain_logic(module, (struct span){token_after(list), module->processes[i].last}))
            continue;
        if (token_is(list, "*") || token_is(list + 1, "*"))
            adapt_insert_after(adaptation, token_after(list) - 1, "if (!" WAKING_WIRE ") ; else");
        else
            adapt_insert_after(adaptation, list, WAKING_WIRE " or");
        has_logic = true;
    }
    if (has_logic)
        adapt_insert_after(adaptation, module->header_end, "wire " WAKING_WIRE " = 1'b1;");
}

/* Adds the names that a function reads, and neither declares nor sets. */
static void add_names_read(struct name_set *read, struct span function)
{
    struct name_set own = {0};
    for (const struct token *at = function.first, *declared_until = at; at < function.last; at++) {
        declared_until = declaration_end(at, declared_until);
        if (token_is_name(at) && (at < declared_until || token_is_assigned(at)))
            name_set_add(&own, at->text);
    }
    for (const struct token *at = function.first; at < function.last; at++)
        if (token_is_name(at) && !token_is(at - 1, ".") && !name_set_find(&own, at->text))
            name_set_add(read, at->text);
}

/* Lists the module's signals that a function reads without being passed them. */
static void list_hidden_inputs(struct text *list, const struct module *module, struct span function)
{
    struct name_set read = {0}, listed = {0};
    struct spans spans = with_callees(module, function);
    for (int i = 0; i < spans.count; i++)
        add_names_read(&read, spans.items[i]);
    for (const struct declaration *it = module->declarations;
         it < module->declarations + module->declaration_count; it++) {
        if (name_set_find(&read, it->name) && it->type.first && !it->is_memory &&
            !it->is_in_block && name_set_add_new(&listed, it->name))
            text_add(list, "%s%s ", list->length ? ", " : "", it->name);
    }
}

/* Whether it is in a block that a clock's edge starts, or in one that runs only once. */
static bool is_in_clocked_or_initial(const struct module *module, const struct token *token)
{
    struct span process = module_process_at(module, token);
    return process.first && (token_is(process.first, "initial") || edges_of(module, process).list);
}

static bool is_called_from_outside(const struct outline *outline, const char *function)
{
    for (int i = 0; i < outline->module_count; i++)
        for (const struct token *at = outline->modules[i]->whole.first;
             at < outline->modules[i]->whole.last; at++)
            if (*at->text == '.' && token_is(at + 1, function) && token_is(at + 2, "(") &&
                !token_is_any(at - 1, "( ,"))
                return true;
    return false;
}

/* A call in logic is evaluated anew only when an argument changes. So the signals that a function
 * reads without being passed them become one more argument. */
static void pass_hidden_inputs(struct adaptation *adaptation, const struct outline *outline,
                               const struct module *module, struct span function)
{
    const struct token *name = function_name(function), *header = name + 1;
    const char *comma = token_is(header + 1, ")") ? "" : ",";
    bool is_in_logic = false;
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        is_in_logic |= at != name && token_is(at, name->text) && token_is(at + 1, "(") &&
                       !is_in_clocked_or_initial(module, at);
    struct text hidden = {0};
    if (is_in_logic && token_is(function.first, "function") && token_is_any(header + 1, "input )"))
        list_hidden_inputs(&hidden, module, function);
    if (hidden.length && !is_called_from_outside(outline, name->text)) {
        adapt_propose(adaptation, IF_ACCEPTED, "the function %s follows the signals that it reads",
                      name->text);
        adapt_insert_after(adaptation, header,
                           string_format("input [255:0] " ADDED_PREFIX "reads%s",
                                         token_is(header, ";") ? ";" : comma));
        for (const struct token *at = module->header_end; at < module->whole.last; at++)
            if (at != name && token_is(at, name->text) && token_is(at + 1, "(") &&
                !token_is(at - 1, "."))
                adapt_insert_after(adaptation, at + 1, string_format("{%s}%s", hidden.data, comma));
    }
}

void chip_pass_hidden_inputs(struct adaptation *adaptation, const struct outline *outline,
                             const struct module *module)
{
    for (int i = 0; i < module->function_count; i++)
        pass_hidden_inputs(adaptation, outline, module, module->functions[i]);
}
