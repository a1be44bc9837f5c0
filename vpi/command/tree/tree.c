#include "command/tree/tree.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

const struct node *node_following(const struct node *node, const struct node *whole)
{
    if (node->first)
        return node->first;
    while (node != whole && !node->next)
        node = node->parent;
    return node == whole ? NULL : node->next;
}

const struct node *node_enclosing(const struct node *node, enum node_kind kind)
{
    do
        node = node->parent;
    while (node && node->kind != kind);
    return node;
}

const struct node *node_enclosing_loop(const struct node *node)
{
    const struct node *loop = NULL;
    for (const struct node *it = node->parent; it; it = it->parent)
        if (it->kind == NODE_CONTROL && node_is_loop(it))
            loop = it;
    return loop;
}

bool node_is_procedural(const struct node *node)
{
    return node_enclosing(node, NODE_ALWAYS) || node_enclosing(node, NODE_INITIAL) ||
           node_enclosing(node, NODE_FUNCTION);
}

const struct node *node_declared(const struct node *scope, const char *name)
{
    const struct name_entry *entry = name_set_find(&scope->declared, name);
    return entry ? entry->value : NULL;
}

const struct node *node_look_up(const struct node *from, const char *name)
{
    while (from && !node_declared(from, name))
        from = from->parent;
    return from ? node_declared(from, name) : NULL;
}

const struct node *node_at_path(const struct node *scope, const char *path)
{
    struct words names = {0};
    words_add_split(&names, path, ".");
    for (int i = 0; scope && i < names.count; i++) {
        const struct node *inside = scope->kind == NODE_INSTANCE ? scope->target : scope;
        char *name = names.items[i];
        scope = inside ? node_declared(inside, name) : NULL;
        /* An array of instances is declared once, with no index. */
        name[strcspn(name, "[")] = '\0';
        if (inside && !scope)
            scope = node_declared(inside, name);
    }
    return scope;
}

static bool is_select(const struct node *node)
{
    return node->kind == NODE_WORD || node->kind == NODE_BITS;
}

const struct node *node_selected(const struct node *node)
{
    while (node && is_select(node))
        node = node->first;
    return node && node->kind == NODE_REFERENCE ? node : NULL;
}

bool node_is_selected_from(const struct node *node)
{
    return is_select(node->parent) && node == node->parent->first;
}

/* Verilator writes a number in hexadecimal, as in 32'sh1f, unless it has an X or a Z. */
static bool read_digits(const struct node *constant, uint64_t *value)
{
    const char *digits = constant->kind == NODE_CONSTANT ? strchr(constant->name, 'h') : NULL;
    *value = digits ? strtoull(digits + 1, NULL, 16) : 0;
    return digits != NULL;
}

bool node_read_number(const struct node *constant, uint64_t *value)
{
    return read_digits(constant, value) && constant->type->kind == TYPE_VECTOR &&
           constant->type->width <= 64;
}

/* The bounds of a type are read before any node has its type, so this does not ask for one. */
int32_t node_number(const struct node *constant)
{
    uint64_t value;
    read_digits(constant, &value);
    return (int32_t)value;
}

bool node_is_assignment(const struct node *node)
{
    return node->kind == NODE_ASSIGN || node->kind == NODE_ASSIGN_LATER ||
           node->kind == NODE_ASSIGN_WIRE;
}

bool node_is_choice(const struct node *node)
{
    return node->kind == NODE_IF || node->kind == NODE_CASE;
}

bool node_is_expression(const struct node *node)
{
    return node->kind == NODE_REFERENCE || node->kind == NODE_CONSTANT || is_select(node) ||
           node->kind == NODE_CONCAT || node->kind == NODE_OPERATOR ||
           strcmp(node->what, "funcref") == 0;
}

bool node_is_loop(const struct node *node)
{
    return words_include("while loop", node->what);
}

bool node_waits(const struct node *node)
{
    return node->kind == NODE_SERVICE && words_include("delay wait eventcontrol", node->what);
}

/* Whether writing to its parent writes to it. Verilator extends a target that is too narrow. */
static bool is_part_of_parent(const struct node *node)
{
    const struct node *parent = node->parent;
    return parent->kind == NODE_CONCAT || node_is_selected_from(node) ||
           words_include("extend extends resizelvalue", parent->what);
}

enum access node_access(const struct node *reference)
{
    const struct node *whole = reference;
    while (is_part_of_parent(whole))
        whole = whole->parent;
    const struct node *user = whole->parent;
    if (node_is_assignment(user))
        return whole == user->first->next ? ACCESS_WRITE : ACCESS_READ;
    if (user->kind == NODE_CONNECTION || user->kind == NODE_ARGUMENT) {
        if (!user->target || user->target->port == PORT_NONE)
            return ACCESS_UNKNOWN;
        return user->target->port == PORT_INPUT ? ACCESS_READ : ACCESS_WRITE;
    }
    return user->kind == NODE_OPAQUE || user->kind == NODE_PULL ? ACCESS_UNKNOWN : ACCESS_READ;
}

/* `function` holds the node, or is NULL. Writes to that function's own variables do not count. */
static bool has_own_effect(const struct node *node, const struct node *function)
{
    if (node->kind == NODE_REFERENCE && node_access(node) == ACCESS_WRITE)
        return !function || !node->target ||
               node_enclosing(node->target, NODE_FUNCTION) != function;
    return node->kind == NODE_OPAQUE || node->kind == NODE_SERVICE ||
           (node->kind == NODE_CALL && !node->target);
}

bool node_has_effect(const struct node *node)
{
    const struct node **bodies = NULL; /* the node, and then each function that it leads to */
    int count = 0;
    GROW(bodies, count);
    bodies[count++] = node;
    for (int i = 0; i < count; i++) {
        FOR_EACH_NODE (it, bodies[i]) {
            if (has_own_effect(it, i > 0 ? bodies[i] : NULL))
                return true;
            bool is_new_callee = it->kind == NODE_CALL;
            for (int j = 0; j < count && is_new_callee; j++)
                is_new_callee = bodies[j] != it->target;
            if (is_new_callee) {
                GROW(bodies, count);
                bodies[count++] = it->target;
            }
        }
    }
    return false;
}
