/* Icarus does what the language says, and in two places a chip does otherwise. A design with no
 * testbench is changed to do as the chip does. Verilator wakes its logic by itself.
 *
 * Not modelled: races between blocks, and a function that reads a memory, or more than 256 bits of
 * signals. */
#include "command/verilog/changes/event_lists.h"
#include "command/verilog/changes/logic_blocks.h"
#include "command/verilog/edges.h"
#include "watch/hierarchy.h"

#define WAKING_WIRE ADDED_PREFIX "awake"

/* A register gets its initial value before any block waits, so logic that reads only such registers
 * would never run. Each combinational block is made sensitive to a wire that changes at time 0. */
void chip_wake_logic(struct adaptation *adaptation, const struct module *module)
{
    adapt_propose(adaptation, IF_ACCEPTED, "combinational logic runs once as time starts");
    bool has_logic = false;
    for (int i = 0; i < module->process_count; i++) {
        struct span process = module->processes[i];
        const struct token *list = logic_event_list(module, process);
        struct span body = {list ? token_after(list) : NULL, process.last};
        if (!list || !logic_settles(module, body) || logic_has_effects(module, body))
            continue;
        if (token_is(list, "*") || token_is(list + 1, "*") ||
            event_list_find_gaps(module, process).needs_star)
            adapt_insert_after(adaptation, token_after(list) - 1, "if (!" WAKING_WIRE ") ; else");
        else
            adapt_insert_after(adaptation, list, WAKING_WIRE " or");
        has_logic = true;
    }
    if (has_logic)
        adapt_insert_after(adaptation, module->header_end, "wire " WAKING_WIRE " = 1'b1;");
}

/* Lists the module's signals that a function reads without being passed them. */
static void list_hidden_inputs(struct text *list, const struct module *module, struct span function)
{
    struct name_set read = {0}, listed = {0};
    struct spans spans = logic_with_callees(module, function);
    for (int i = 0; i < spans.count; i++)
        logic_add_names_read(&read, spans.items[i]);
    for (const struct declaration *it = module->declarations;
         it < module->declarations + module->declaration_count; it++) {
        if (name_set_find(&read, it->name) && it->type.first && !it->is_memory &&
            !it->is_in_block && name_set_add_new(&listed, it->name))
            text_add_item(list, string_format("%s ", it->name));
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
                adapt_insert_after(
                    adaptation, at + 1,
                    string_format("{" HIDDEN_INPUTS_MARK ", %s}%s", hidden.data, comma));
    }
}

void chip_pass_hidden_inputs(struct adaptation *adaptation, const struct outline *outline,
                             const struct module *module)
{
    for (int i = 0; i < module->function_count; i++)
        pass_hidden_inputs(adaptation, outline, module, module->functions[i]);
}
