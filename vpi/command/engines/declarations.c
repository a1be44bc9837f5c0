#include "command/engines/declarations.h"

#include <string.h>

const struct module *module_of_node(const struct plan *plan, const struct node *module)
{
    const char *name = module->at ? module->at->text : "";
    if (strcmp(name, name_for_verilator("TOP")) == 0)
        return plan_module(plan, "TOP");
    /* A name that is a keyword of SystemVerilog has been escaped. */
    return plan_module(plan, *name == '\\' && !plan_module(plan, name) ? name + 1 : name);
}

/* With several roots, a path starts at an instance in the tree's top. With a single root, the
 * path's first name is the top itself. */
static const struct node *node_of(const struct build *build, const char *path)
{
    const struct node *top = build->tree.root->first;
    return node_at_path(top,
                        strcmp(top->name, ROOTS_MODULE) == 0 ? path : path + strcspn(path, "."));
}

struct declared declarations_look_up(void *context, const char *scope, const char *name)
{
    const struct build *build = context;
    const struct node *it = node_of(build, string_format("%s.%s", scope, name));
    const struct node *in = it ? node_enclosing(it, NODE_MODULE) : NULL;
    const struct module *module = in ? module_of_node(build->plan, in) : NULL;
    if (!module)
        return (struct declared){
            .relation = THE_SIGNALS, .is_variable = true, .is_block = true, .file = ""};
    const struct port *port = it->parent == in ? module_port(module, name) : NULL;
    enum relation relation = THE_SIGNALS;
    if (port)
        relation = port->direction == DIRECTION_IN ? THE_INPUTS : THE_OUTPUTS;
    const struct type *word = it->type;
    while (word->kind == TYPE_ARRAY)
        word = word->element;
    return (struct declared){.relation = relation,
                             .is_variable = !module_has_net(module, name),
                             .is_signed = word->is_signed,
                             .is_block = it->kind != NODE_INSTANCE,
                             .file = module->origin->path,
                             .line = module->line,
                             .counts_up = word->left < word->right && !word->element};
}

/* The tree keeps enums among its types, so an enum's item is matched to a module by its place in
 * the source. */
static const struct node *constant_in(const struct design_tree *tree, const struct node *module,
                                      const char *name)
{
    const struct node *declared = node_declared(module, name);
    if (declared)
        return declared->is_constant ? declared : NULL;
    if (!module->at)
        return NULL;
    const struct token *end = token_find(module->at, "");
    FOR_EACH_NODE (it, tree->root)
        if (it->is_constant && it->at > module->at && it->at < end && strcmp(it->name, name) == 0)
            return it;
    return NULL;
}

bool declarations_find_constant(void *context, const char *scope, const char *name, uint64_t *value)
{
    const struct build *build = context;
    const struct node *module = node_of(build, scope);
    while (module && module->kind != NODE_MODULE)
        module = module->kind == NODE_INSTANCE ? module->target : module->parent;
    const struct node *found = module ? constant_in(&build->tree, module, name) : NULL;
    for (const struct node *it = build->tree.root->first; it && !found; it = it->next)
        if (it->kind == NODE_PACKAGE)
            found = constant_in(&build->tree, it, name);
    return found && found->first && node_read_number(found->first, value);
}
