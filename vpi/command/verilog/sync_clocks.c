#include "command/verilog/sync_clocks.h"

#include <string.h>

#include "auto/video_pins.h"
#include "base/memory.h"
#include "command/verilog/edges.h"

struct search {
    const struct scope *design; /* NULL if any scope may be entered */
    struct wire *wires;
    int count;
    struct name_set seen, *names;
    struct wire_source best;
    bool has_clock, has_rival;
};

static void add_wire(struct search *search, const struct scope *scope, const char *name)
{
    if (name_set_add_new(&search->seen, string_format("%s %s", scope->path, name))) {
        GROW(search->wires, search->count);
        search->wires[search->count++] = (struct wire){scope, name};
    }
}

static void add_names_in(struct search *search, const struct scope *scope, struct span span)
{
    for (const struct token *at = span.first; at && at <= span.last; at++)
        if (token_is_name(at))
            add_wire(search, scope, at->text);
}

/* A sync may also depend on a slower clock's registers, as on a count of frames. */
static void add_clock(struct search *search, const struct scope *scope, const struct token *clock)
{
    if (!name_set_add_new(&search->seen, string_format("%s@%s", scope->path, clock->text)))
        return;
    struct wire_source source = wire_trace(scope, clock, search->design);
    name_set_add(search->names, string_format("%s %s", scope->module->name, clock->text));
    if (!search->has_clock || source.maker < search->best.maker) {
        search->best = source;
        search->has_rival = false;
    } else if (source.maker == search->best.maker) {
        search->has_rival |= strcmp(source.paths.items[source.paths.count - 1],
                                    search->best.paths.items[search->best.paths.count - 1]) != 0;
    }
    search->has_clock = true;
}

static void follow_back(struct search *search, struct wire wire)
{
    const struct scope *scope = wire.scope;
    const struct module *module = scope->module;
    const struct port *own = module_port(module, wire.name);
    if (own && own->direction == DIRECTION_IN && scope->parent && scope != search->design)
        add_names_in(search, scope->parent, scope_connection(scope, wire.name));
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        if (!token_is(at, wire.name) || !token_is_assigned(at))
            continue;
        struct span statement = module_process_at(module, at);
        const struct token *clock = statement.first ? edges_of(module, statement).clock : NULL;
        if (!statement.first)
            statement = (struct span){at, token_end_of_item(token_find(at, "= } ;") + 1)};
        if (clock)
            add_clock(search, scope, clock);
        else if (!token_is(statement.first, "initial"))
            add_names_in(search, scope, statement);
        at = statement.last > at ? statement.last : at;
    }
    for (int i = 0; i < module->instance_count; i++) {
        const struct scope *child = scope->children[i];
        for (int j = 0; child && j < child->module->port_count; j++) {
            const struct port *port = &child->module->ports[j];
            struct span outside = port->direction == DIRECTION_OUT
                                      ? scope_connection(child, port->name)
                                      : (struct span){0};
            if (outside.first && token_is(outside.first, wire.name))
                add_wire(search, child, port->name);
        }
    }
}

static bool is_line_signal(const char *name)
{
    return role_fits(ROLE_HSYNC, name) || role_fits(ROLE_DE, name);
}

static void follow_all(struct search *search)
{
    for (int i = 0; i < search->count; i++)
        follow_back(search, search->wires[i]);
}

static bool is_within_design(const struct sync_clocks *clocks, const struct scope *scope)
{
    for (; scope; scope = scope->parent)
        for (int i = 0; i < clocks->count; i++)
            if (clocks->items[i].design == scope)
                return true;
    return false;
}

struct sync_clocks sync_clocks_list(const struct scopes *scopes)
{
    struct sync_clocks clocks = {0};
    struct search by_names = {.names = &clocks.names};
    for (int i = 0; i < scopes->count; i++) {
        const struct scope *scope = scopes->items[i];
        const struct module *module = scope->module;
        struct search search = {scope, .names = &clocks.names};
        if (is_within_design(&clocks, scope))
            continue;
        for (const struct port *it = module->ports; it < module->ports + module->port_count; it++)
            if (it->direction == DIRECTION_OUT &&
                (is_line_signal(it->name) || role_fits(ROLE_TINY_VGA, it->name)))
                add_wire(&search, scope, it->name);
        for (int j = 0; j < module->declaration_count && !search.count; j++)
            if (is_line_signal(module->declarations[j].name))
                add_wire(&by_names, scope, module->declarations[j].name);
        if (!search.count)
            continue;
        follow_all(&search);
        bool is_made_inside = !search.best.pin && !search.has_rival;
        GROW(clocks.items, clocks.count);
        clocks.items[clocks.count++] =
            (struct sync_clock){scope, is_made_inside ? search.best.wire : (struct wire){0}};
    }
    follow_all(&by_names);
    return clocks;
}
