/* Gives each draft its kind and its type, and links each name to its declaration. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/tree/reader.h"

/* Verilator's words for each kind, in all its versions. */
static const char *const spellings[] = {
    [NODE_MODULE] = "module iface",
    [NODE_PACKAGE] = "package",
    [NODE_BLOCK] = "begin branch genblock fork",
    [NODE_FUNCTION] = "func task",
    [NODE_VARIABLE] = "var enumitem",
    [NODE_INSTANCE] = "instance cell",
    [NODE_CONNECTION] = "port pin",
    [NODE_PULL] = "pull",
    [NODE_ALWAYS] = "always",
    [NODE_INITIAL] =
        "initial initialstatic initialautomatic initialstaticstmt initialautomaticstmt",
    [NODE_EVENTS] = "sentree",
    [NODE_EVENT] = "senitem",
    [NODE_ASSIGN] = "assign assignforce",
    [NODE_ASSIGN_LATER] = "assigndly",
    [NODE_ASSIGN_WIRE] = "contassign assignw",
    [NODE_IF] = "if",
    [NODE_CASE] = "case",
    [NODE_CASE_ITEM] = "caseitem",
    [NODE_CONTROL] = "while loop looptest jumpblock jumpgo jumplabel stmtexpr exprstmt",
    [NODE_SERVICE] = "display delay wait eventcontrol ucstmt ucfunc cstmtuser cexpruser",
    [NODE_CALL] = "funcref taskref",
    [NODE_ARGUMENT] = "arg",
    [NODE_REFERENCE] = "varref varxref",
    [NODE_CONSTANT] = "const creset initarray inititem",
    [NODE_WORD] = "arraysel",
    [NODE_BITS] = "sel",
    [NODE_CONCAT] = "concat",
    [NODE_OPERATOR] =
        "add sub mul muls div divs moddiv moddivs pow powss powsu powus negate and or xor not "
        "redand redor redxor logand logor lognot logif logeq eq neq eqcase neqcase eqwild neqwild "
        "gt gts gte gtes lt lts lte ltes shiftl shiftr shiftrs cond extend extends replicate "
        "streaml streamr bufif1 clog2 countones countbits onehot onehot0 isunknown insiderange "
        "addd subd muld divd powd negated eqd neqd gtd gted ltd lted itord istord rtois rtoirounds "
        "sind cosd sqrtd floord ceild time timed sformatf sformatarg cvtpackstring",
};

static enum node_kind kind_of(const char *what)
{
    static struct word_table kinds = {spellings, COUNT_OF(spellings)};
    return word_table_find(&kinds, what, NODE_OPAQUE);
}

struct linker {
    struct design_tree *tree;
    struct name_set drafts; /* by id, and the modules by name too */
};

static struct draft *draft_named(const struct linker *linker, const char *id)
{
    const struct name_entry *entry = id ? name_set_find(&linker->drafts, id) : NULL;
    return entry ? (struct draft *)entry->value : NULL;
}

/* An array's bounds are the two constants of its child. */
static void read_bounds(struct type *type, const struct node *array)
{
    const struct node *left = array->first ? array->first->first : NULL;
    if (left && left->next) {
        type->left = node_number(left);
        type->right = node_number(left->next);
    }
}

/* The XML does not say whether a struct or a union is packed, but its tokens do. */
static bool is_packed(const struct node *node)
{
    return node->at && token_is(node->at + 1, "packed");
}

/* NOLINTNEXTLINE(misc-no-recursion): types nest, and each is made once */
static const struct type *type_named(const struct linker *linker, const char *id)
{
    static const struct type opaque;
    struct draft *draft = draft_named(linker, id);
    if (!draft)
        return &opaque;
    const struct node *node = &draft->node;
    struct type *type = &draft->type;
    if (draft->is_type_made)
        return type;
    draft->is_type_made = true;
    const struct type *inner = type_named(linker, draft->inner_type_id);
    if (strcmp(node->what, "basicdtype") == 0) {
        type->is_two_state = words_include("bit byte shortint int longint", node->name);
        if (type->is_two_state || words_include("logic integer time", node->name))
            type->kind = TYPE_VECTOR;
        type->width = type_length(type);
    } else if (words_include("refdtype enumdtype constdtype memberdtype", node->what)) {
        *type = *inner;
    } else if (words_include("packarraydtype unpackarraydtype", node->what)) {
        type->kind = strcmp(node->what, "packarraydtype") == 0 ? TYPE_VECTOR : TYPE_ARRAY;
        type->element = inner;
        type->is_two_state = inner->is_two_state;
        read_bounds(type, node);
        type->width = type_length(type) * inner->width;
    } else if (words_include("structdtype uniondtype", node->what)) {
        type->kind = is_packed(node) ? TYPE_VECTOR : TYPE_OPAQUE;
        type->members = node->first;
        for (const struct node *member = node->first; member; member = member->next) {
            int width = type_named(linker, ((const struct draft *)member)->id)->width;
            type->width = strcmp(node->what, "structdtype") == 0 ? type->width + width : width;
        }
        type->left = type->width - 1;
    }
    return type;
}

static bool is_scope(const struct node *node)
{
    return node->kind == NODE_MODULE || node->kind == NODE_PACKAGE || node->kind == NODE_FUNCTION ||
           (node->kind == NODE_BLOCK && node->at);
}

static bool is_declaration(const struct node *node)
{
    return *node->name && (node->kind == NODE_VARIABLE || node->kind == NODE_INSTANCE ||
                           node->kind == NODE_BLOCK || node->kind == NODE_FUNCTION);
}

/* The root declares the modules and the packages. */
static void declare(struct linker *linker, struct draft *draft)
{
    struct node *node = &draft->node, *root = linker->tree->root;
    const struct draft *parent = (const struct draft *)node->parent;
    node->kind = kind_of(node->what);
    if (node != root)
        draft->scope = is_scope(node->parent) ? node->parent : parent->scope;
    if (draft->id)
        name_set_add(&linker->drafts, draft->id)->value = draft;
    if (node->parent == root && is_scope(node)) {
        name_set_add(&root->declared, node->name)->value = node;
        name_set_add(&linker->drafts, node->name)->value = draft;
    } else if (strcmp(node->what, "enumitem") == 0) {
        node->is_constant = true;
    } else if (draft->scope && is_declaration(node) && !node_declared(draft->scope, node->name)) {
        name_set_add(&draft->scope->declared, node->name)->value = node;
    }
}

/* A name is looked for in each scope around it, and then in the packages. A path may also start
 * with the name of a module above. */
static const struct node *resolve(const struct linker *linker, const struct draft *use)
{
    const struct node *root = linker->tree->root, *node = &use->node, *found = NULL;
    struct text path = {0};
    if (node->scope_path)
        text_add(&path, "%s.", node->scope_path);
    text_add(&path, "%s", node->name);
    text_replace(&path, "__BRA__", "[");
    text_replace(&path, "__KET__", "]");
    if (node->at && token_is(node->at - 1, "::") && node_declared(root, node->at[-2].text))
        found = node_declared(node_declared(root, node->at[-2].text), node->name);
    for (const struct node *scope = use->scope; scope && !found;
         scope = ((const struct draft *)scope)->scope) {
        found = node->scope_path ? node_at_path(scope, path.data) : node_declared(scope, path.data);
        /* Inside a function, its name is also that of its result. */
        if (found && node->kind == NODE_CALL && found->kind != NODE_FUNCTION)
            found = NULL;
    }
    for (const struct node *it = root->first; it && !found; it = it->next)
        if (it->kind == NODE_PACKAGE)
            found = node_at_path(it, path.data);
    return found ? found : node_at_path(root, path.data);
}

/* In the XML, connections by position have the names __pinNumber1, __pinNumber2 and so on. */
static const struct node *find_port(const struct linker *linker, const struct draft *connection)
{
    static const char by_position[] = "__pinNumber";
    const struct node *instance = connection->node.parent;
    const struct node *module = instance ? instance->target : NULL;
    const char *name = connection->node.name;
    if (connection->target_id)
        return (const struct node *)draft_named(linker, connection->target_id);
    if (!module)
        return NULL;
    if (!string_starts_with(name, by_position))
        return node_declared(module, name);
    long position = strtol(name + strlen(by_position), NULL, 10);
    for (const struct node *it = module->first; it; it = it->next)
        if (((const struct draft *)it)->position == position)
            return it;
    return NULL;
}

static void link_arguments(struct node *call)
{
    struct node *argument = call->first;
    for (const struct node *it = call->target ? call->target->first : NULL; it; it = it->next) {
        while (argument && argument->kind != NODE_ARGUMENT)
            argument = argument->next;
        if (argument && it->port != PORT_NONE && strcmp(it->name, call->target->name) != 0) {
            argument->target = it;
            argument = argument->next;
        }
    }
}

static void number_nodes(struct node *root)
{
    int serial = 0;
    FOR_EACH_NODE (it, root) {
        struct node *node = (struct node *)it;
        node->serial = node->last_serial = serial++;
        if (it->first)
            continue;
        /* A leaf is the last node of each ancestor that it ends. */
        for (; node != root && !node->next; node = node->parent)
            node->parent->last_serial = it->serial;
    }
}

void links_make(struct design_tree *tree, struct draft *root)
{
    struct linker linker = {tree};
    tree->root = &root->node;
    tree->root->parent = NULL;
    number_nodes(tree->root);
    FOR_EACH_NODE (it, tree->root)
        declare(&linker, (struct draft *)it);
    FOR_EACH_NODE (it, tree->root) {
        struct draft *draft = (struct draft *)it;
        bool is_type = string_ends_with(it->what, "dtype");
        draft->node.type = type_named(&linker, is_type ? draft->id : draft->type_id);
        if (it->kind == NODE_INSTANCE)
            draft->node.target = (const struct node *)draft_named(&linker, draft->target_id);
    }
    FOR_EACH_NODE (it, tree->root) {
        struct draft *draft = (struct draft *)it;
        if (it->kind == NODE_REFERENCE || it->kind == NODE_CALL)
            draft->node.target = resolve(&linker, draft);
        if (it->kind == NODE_CONNECTION)
            draft->node.target = find_port(&linker, draft);
        if (it->kind == NODE_CALL)
            link_arguments(&draft->node);
    }
}
