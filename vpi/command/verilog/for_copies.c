/* What the silent copies of a simulation need from the source: see run/copies.h. */
#include "base/memory.h"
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
    for (const struct token *at = block.first;
         token_is_any(block.first, "initial task") && at < block.last; at++)
        if (token_is_name(at) && token_is_assigned(at))
            name_set_add(names, at->text)->number = true;
}

struct words testbench_list_scripted(const struct module *module)
{
    struct name_set names = {0};
    struct words scripted = {0};
    for (int i = 0; i < module->process_count; i++)
        add_assigned(&names, module->processes[i]);
    for (int i = 0; i < module->function_count; i++)
        add_assigned(&names, module->functions[i]);
    for (const struct instance *it = module->instances;
         it < module->instances + module->instance_count; it++) {
        const struct token *list = it->connection_list;
        for (const struct token *at = list; list && at < token_after(list); at++)
            if (token_is(at, ".*") || (token_is_name(at) && !token_is(at + 1, "(")))
                name_set_add(&names, at->text)->number = false;
    }
    for (const struct name_entry *it = names.latest; it && !name_set_find(&names, ".*");
         it = it->earlier)
        if (it->number)
            words_add(&scripted, string_format("%s %s", module->name, it->name));
    name_set_free(&names);
    return scripted;
}
