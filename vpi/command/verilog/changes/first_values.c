/* A chip's registers have no first values, whatever their declarations and initial blocks say. What
 * no clocked block writes is a constant or a ROM, and keeps its value. */
#include "command/verilog/adapt.h"
#include "command/verilog/edges.h"

/* A variable that an initial block reads may be a step on the way to filling a ROM. */
static struct name_set list_registers(const struct module *module)
{
    struct name_set read = {0}, registers = {0};
    const struct span *end = module->processes + module->process_count;
    for (const struct span *it = module->processes; it < end; it++) {
        for (const struct token *at = it->first; token_is(it->first, "initial") && at < it->last;
             at++) {
            if (token_is_any(at, "$readmemh $readmemb"))
                at = token_after(at + 1);
            else if (token_is_name(at) && !token_is_assigned(at))
                name_set_add(&read, at->text);
        }
    }
    for (const struct span *it = module->processes; it < end; it++) {
        const struct token *list = edges_of(module, *it).list;
        for (const struct token *at = list; list && at < it->last; at++)
            if (token_is_assigned(at) && !name_set_find(&read, at->text))
                name_set_add(&registers, at->text);
    }
    return registers;
}

/* The name that a statement which starts here gives a value to, or NULL. */
static const struct token *target_of(const struct token *at)
{
    if (token_is_any(at, "$readmemh $readmemb"))
        return token_next_item(at + 2);
    at += token_is(at, "{");
    return token_is_assigned(at) ? at : NULL;
}

void first_values_drop(struct adaptation *adaptation, const struct module *module,
                       struct name_set *dropped)
{
    struct name_set registers = list_registers(module);
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (const struct declaration *it = module->declarations;
         it < module->declarations + module->declaration_count; it++) {
        const struct token *sign = token_find(it->at, "= , ; )");
        if (token_is(sign, "=") && name_set_find(&registers, it->name)) {
            adapt_remove(adaptation, sign, token_end_of_item(sign) - 1);
            name_set_add(dropped, it->name);
        }
    }
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++) {
        for (const struct token *at = it->first; token_is(it->first, "initial") && at < it->last;
             at = token_after(at)) {
            const struct token *target = target_of(at);
            if (target && name_set_find(&registers, target->text)) {
                adapt_replace(adaptation, (struct span){at, token_find(at, ";")}, "begin end");
                name_set_add(dropped, target->text);
            }
        }
    }
}
