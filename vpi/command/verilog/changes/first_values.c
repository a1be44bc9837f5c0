/* Removes the first values of registers, since a chip has none, whatever the declarations and
 * initial blocks say. A variable that no clocked block writes is a constant or a ROM, and keeps its
 * value. */
#include "command/verilog/adapt.h"
#include "command/verilog/changes/logic_blocks.h"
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
        struct spans spans = list ? logic_with_callees(module, *it) : (struct spans){0};
        for (const struct span *span = spans.items; span < spans.items + spans.count; span++)
            for (const struct token *at = span->first; at < span->last; at++)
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
    if (token_is(at, "{"))
        at++;
    return token_is_assigned(at) ? at : NULL;
}

/* The last token of the process or the function that starts here, or NULL. */
static const struct token *end_of_block(const struct module *module, const struct token *at)
{
    for (int i = 0; i < module->function_count; i++)
        if (module->functions[i].first == at)
            return module->functions[i].last;
    return token_is_any(at, "always always_comb always_ff always_latch initial")
               ? module_process_at(module, at).last
               : NULL;
}

static bool declares_any(const struct token *type, const struct name_set *names)
{
    for (const struct token *at = type; at < token_find(type, "; )"); at = token_after(at))
        if (name_set_find(names, at->text))
            return true;
    return false;
}

/* The language starts a type of two states at 0, so it becomes one of four. */
static void allow_unknown(struct adaptation *adaptation, const struct token *at)
{
    struct span type = {at, at};
    if (token_is(at, "bit"))
        adapt_replace(adaptation, type, "logic");
    else if (token_is(at, "enum") && token_is(at + 1, "{"))
        adapt_replace(adaptation, type, "enum logic signed [31:0]");
    else if (token_is_any(at, "int integer") && token_is_name(at + 1))
        adapt_replace(adaptation, type, "logic signed [31:0]");
}

static void drop_from_declarations(struct adaptation *adaptation, const struct module *module,
                                   const struct name_set *registers, struct name_set *dropped)
{
    for (const struct token *at = module->port_list ? module->port_list : module->header_end;
         at < module->whole.last; at++) {
        if (end_of_block(module, at))
            at = end_of_block(module, at);
        else if (token_is_any(at, "parameter localparam assign"))
            at = token_find(at, ";");
        if (token_is(at, "enum") ||
            (token_is_any(at, "bit int integer") && declares_any(at, registers)))
            allow_unknown(adaptation, at);
        const struct token *sign =
            name_set_find(registers, at->text) ? token_find(at, "= , ; )") : NULL;
        if (sign && token_is(sign, "=") && token_is_assigned(at) && !token_is(at - 1, "(")) {
            adapt_remove(adaptation, sign, token_end_of_item(sign) - 1);
            name_set_add(dropped, at->text);
        }
    }
}

void first_values_drop(struct adaptation *adaptation, const struct module *module,
                       struct name_set *dropped)
{
    struct name_set registers = list_registers(module);
    adapt_propose(adaptation, ALWAYS, "%s", "");
    drop_from_declarations(adaptation, module, &registers, dropped);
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
