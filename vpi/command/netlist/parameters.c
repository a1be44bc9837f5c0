#include "command/netlist/parameters.h"

#include "command/engines/declarations.h"

static const struct node *node_of(const char *design, const struct attempt *elaborated)
{
    const struct module *module = plan_module(&elaborated->plan, design);
    const struct node *it = elaborated->build.tree.root->first;
    while (it && (it->kind != NODE_MODULE || module_of_node(&elaborated->plan, it) != module))
        it = it->next;
    return it;
}

/* The value as Verilog, or NULL unless it is a number or a string. */
static const char *value_of(const struct node *parameter)
{
    bool is_plain = parameter && parameter->kind == NODE_VARIABLE && parameter->is_constant &&
                    parameter->first && parameter->first->kind == NODE_CONSTANT &&
                    parameter->type->kind != TYPE_ARRAY;
    return is_plain && *parameter->first->name ? parameter->first->name : NULL;
}

static bool is_set(const struct plan *plan, const struct scope *design, const char *name)
{
    const struct instance *instance = design->instance;
    if (!instance)
        return plan_sets_parameter(plan, name);
    return words_have(&instance->parameters, name) ||
           (instance->parameter_list && !token_is(instance->parameter_list + 1, "."));
}

void parameters_fix(struct adaptation *adaptation, const struct plan *plan,
                    const struct scope *design, const struct attempt *elaborated)
{
    const struct module *module = design->module;
    const struct node *node = node_of(module->name, elaborated);
    struct name_set seen = {0};
    for (const struct token *at = module->whole.first; node && at < module->whole.last; at++) {
        if (!token_is(at + 1, "=") || !name_set_find(&module->constants, at->text) ||
            !name_set_add_new(&seen, at->text) || !is_set(plan, design, at->text))
            continue;
        const char *value = value_of(node_declared(node, at->text));
        if (value)
            adapt_replace(adaptation, (struct span){at + 2, token_end_of_item(at) - 1}, value);
    }
}

char *parameters_declare(const char *design, const struct attempt *elaborated)
{
    const struct node *node = node_of(design, elaborated);
    struct text text = {0};
    text_add(&text, "%s", "");
    for (const struct node *it = node ? node->first : NULL; it; it = it->next)
        if (value_of(it) && it->at)
            text_add(&text, "parameter %s = %s; ", it->at->text, value_of(it));
    return text.data;
}
