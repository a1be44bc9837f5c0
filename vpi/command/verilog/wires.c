#include "command/verilog/wires.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { MAX_SCOPES = 1 << 16, MAX_DEPTH = 64, MAX_STEPS = 256 };

static struct scope *add_scope(struct scopes *scopes, const struct scope *parent,
                               const struct instance *instance, const struct module *module)
{
    struct scope *scope = NEW(struct scope);
    *scope = (struct scope){
        .parent = parent,
        .instance = instance,
        .module = module,
        .path = parent ? string_format("%s.%s", parent->path, instance->name) : module->name,
        .depth = parent ? parent->depth + 1 : 0,
        .children = memory_zeroed((size_t)module->instance_count, sizeof(struct scope *)),
        .steps = NEW(struct name_set),
        .assignments = NEW(struct name_set)};
    GROW(scopes->items, scopes->count);
    scopes->items[scopes->count++] = scope;
    return scope;
}

struct scopes scopes_list(const struct outline *outline, const struct words *roots)
{
    struct scopes scopes = {0};
    struct name_set modules = {0};
    for (int i = 0; i < outline->module_count; i++)
        if (outline->modules[i]->is_needed)
            name_set_add(&modules, outline->modules[i]->name)->value = outline->modules[i];
    for (int i = 0; i < roots->count; i++)
        if (name_set_find(&modules, roots->items[i]))
            add_scope(&scopes, NULL, NULL, name_set_find(&modules, roots->items[i])->value);
    for (int i = 0; i < scopes.count; i++) {
        struct scope *scope = scopes.items[i];
        for (int j = 0; j < scope->module->instance_count && scope->depth < MAX_DEPTH; j++) {
            const struct instance *instance = &scope->module->instances[j];
            const struct name_entry *child = name_set_find(&modules, instance->type);
            if (child && scopes.count < MAX_SCOPES)
                scope->children[j] = add_scope(&scopes, scope, instance, child->value);
        }
    }
    return scopes;
}

const struct scope *scope_child(const struct scope *scope, const char *name)
{
    for (int i = 0; i < scope->module->instance_count; i++)
        if (strcmp(scope->module->instances[i].name, name) == 0)
            return scope->children[i];
    return NULL;
}

struct span connection_expression(const struct token *item)
{
    if (!token_is(item, "."))
        return (struct span){item, token_end_of_item(item) - 1};
    return token_is(item + 2, "(") ? (struct span){item + 3, token_after(item + 2) - 2}
                                   : (struct span){item + 1, item + 1};
}

struct span scope_connection(const struct scope *scope, const char *port)
{
    const struct instance *instance = scope->instance;
    const struct token *item = instance->connection_list + 1;
    for (int i = 0; item && i < instance->connection_count; i++, item = token_next_item(item)) {
        const struct port *it = instance_port(instance, scope->module, i);
        if (!it || strcmp(it->name, port) != 0)
            continue;
        struct span span = connection_expression(item);
        return span.first <= span.last ? span : (struct span){0};
    }
    const struct declaration *own = module_declaration(scope->module, port);
    return own && instance_connection(instance, "*") ? (struct span){own->at, own->at}
                                                     : (struct span){0};
}

/* Whether the expression is a name, or one select from it. */
static bool is_plain(struct span span)
{
    return token_is_name(span.first) &&
           (span.first == span.last ||
            (token_is(span.first + 1, "[") && token_after(span.first + 1) - 1 == span.last));
}

/* One step back: the expression that gives the wire its value, and the scope that it is in. */
struct step {
    const struct scope *scope; /* NULL if the wire is made where it is */
    struct span value;
    enum wire_maker maker;
};

static struct step step_into_instance(struct wire wire)
{
    const struct module *module = wire.scope->module;
    for (int i = 0; i < module->instance_count; i++) {
        const struct scope *child = wire.scope->children[i];
        for (int j = 0; child && j < child->module->port_count; j++) {
            const struct port *port = &child->module->ports[j];
            struct span outside = port->direction == DIRECTION_OUT
                                      ? scope_connection(child, port->name)
                                      : (struct span){0};
            if (outside.first && outside.first == outside.last &&
                token_is(outside.first, wire.name)) {
                const struct token *inside = module_declaration(child->module, port->name)->at;
                return (struct step){child, {inside, inside}};
            }
        }
    }
    return (struct step){0};
}

struct wire wire_in_instance(struct wire wire)
{
    struct step step = step_into_instance(wire);
    return (struct wire){step.scope, step.scope ? step.value.first->text : NULL};
}

/* Looks at the assignments to a wire. A plain continuous one is a step back. */
static struct step step_into_assignment(struct wire wire)
{
    const struct module *module = wire.scope->module;
    enum wire_maker maker = MADE_OUTSIDE;
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        if (!token_is(at, wire.name) || !token_is_assigned(at))
            continue;
        struct span process = module_process_at(module, at);
        const struct token *sign = token_find(at, "= <= ; }");
        struct span value = {sign + 1, token_end_of_item(sign) - 1};
        if (!process.first && sign == at + 1 && is_plain(value))
            return (struct step){wire.scope, value};
        bool inverts_itself = token_is_any(value.first, "~ !") && token_is(value.last, wire.name);
        bool is_constant =
            !process.first && value.first == value.last && !token_is_name(value.first);
        /* Such a block gives a first value, or keeps time by itself. */
        bool waits_for_no_event = process.first && !token_is(process.first + 1, "@") &&
                                  !token_is(process.first, "always_comb");
        if (is_constant || waits_for_no_event)
            continue;
        maker = inverts_itself || maker == MADE_BY_DIVIDER ? MADE_BY_DIVIDER : MADE_BY_LOGIC;
    }
    return maker == MADE_OUTSIDE ? step_into_instance(wire) : (struct step){.maker = maker};
}

/* The step is cached, since a netlist asks for one clock thousands of times. */
static struct step step_back(struct wire wire)
{
    struct name_entry *known = name_set_add(wire.scope->steps, wire.name);
    if (!known->value) {
        struct step *step = NEW(struct step);
        *step = step_into_assignment(wire);
        known->value = step;
    }
    return *(const struct step *)known->value;
}

struct wire_source wire_trace(const struct scope *scope, const struct token *name,
                              const struct scope *boundary)
{
    struct wire_source source = {MADE_BY_LOGIC};
    struct step step = {scope, {name, token_is(name + 1, "[") ? token_after(name + 1) - 1 : name}};
    bool is_selected = false;
    for (int i = 0; step.scope && i < MAX_STEPS; i++) {
        struct wire wire = {step.scope, step.value.first->text};
        const struct port *port = module_port(wire.scope->module, wire.name);
        is_selected |= step.value.first != step.value.last;
        if (!is_selected)
            source.wire = wire;
        words_add(&source.paths, string_format("%s.%s", wire.scope->path, wire.name));
        if (!port || port->direction != DIRECTION_IN) {
            step = step_back(wire);
            source.maker = step.maker;
            continue;
        }
        source.maker = MADE_OUTSIDE;
        if (!wire.scope->parent || wire.scope == boundary) {
            source.pin = wire.name;
            break;
        }
        step = (struct step){wire.scope->parent, scope_connection(wire.scope, wire.name)};
        if (!step.value.first || !is_plain(step.value)) {
            words_add(&source.paths, string_format("%s:%s", wire.scope->path, wire.name));
            source.maker = MADE_BY_LOGIC;
            break;
        }
    }
    if (is_selected && source.maker == MADE_BY_LOGIC)
        source.maker = MADE_BY_DIVIDER;
    return source;
}
