/* What the silent copies of a simulation need from the source: see run/copies.h. */
#include "command/verilog/adapt.h"

void copies_skip_writes(struct adaptation *adaptation, const struct tokens *tokens,
                        const char *is_copy)
{
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (const struct token *at = tokens_first(tokens); at->kind != TOKEN_END; at++)
        if (token_is_any(at, "$dumpvars $writememh $writememb $system") &&
            token_is(token_is(at + 1, "(") ? token_after(at + 1) : at + 1, ";") &&
            !token_is(at - 1, "="))
            adapt_insert_after(adaptation, at - 1, string_format("if (%s) ; else", is_copy));
}

static void add_assigned(struct name_set *names, struct span block)
{
    for (const struct token *at = block.first; at < block.last; at++)
        if (token_is_name(at) && token_is_assigned(at))
            name_set_add(names, at->text);
}

/* A testbench that tests for X relies on it in all its variables, as a scoreboard does for the
 * words that were never written. */
struct words testbench_list_scripted(const struct outline *outline, const struct module *module)
{
    struct name_set names = {0}, connected = {0};
    struct words scripted = {0};
    for (const struct token *at = module->header_end; at < module->whole.last && !names.latest;
         at++)
        if (token_tests_for_unknown(at))
            add_assigned(&names, module->whole);
    for (int i = 0; i < module->process_count; i++)
        if (token_is(module->processes[i].first, "initial"))
            add_assigned(&names, module->processes[i]);
    for (int i = 0; i < module->function_count; i++)
        add_assigned(&names, module->functions[i]);
    for (const struct instance *it = module->instances;
         it < module->instances + module->instance_count; it++) {
        const struct token *list = it->connection_list;
        for (const struct token *at = list; list && at < token_after(list); at++)
            if (token_is_name(at) && !token_is(at + 1, "("))
                name_set_add(&connected, at->text);
        const struct module *child =
            instance_connection(it, "*") ? outline_module(outline, it->type) : NULL;
        for (int i = 0; child && i < child->port_count; i++)
            name_set_add(&connected, child->ports[i].name);
    }
    for (const struct name_entry *it = names.latest; it; it = it->earlier)
        if (!name_set_find(&connected, it->name))
            words_add(&scripted, string_format("%s %s", module->name, it->name));
    return scripted;
}
