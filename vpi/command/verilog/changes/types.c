/* Fixes for declarations and casts that a vendor's tool takes, and one simulator or both do not. */
#include <string.h>

#include "command/verilog/adapt.h"

/* In `wire [2:0] a; input [2:0] a;` the first declaration is moved behind the second. */
static void declare_direction_first(struct adaptation *adaptation, const struct module *module,
                                    const struct declaration *early)
{
    const struct declaration *port = module_declaration(module, early->name);
    if (early->direction || early->is_in_header || early->is_in_block || !port->direction ||
        port->is_in_header)
        return;
    adapt_propose(adaptation, IF_REJECTED, "the port %s is given its direction before its type",
                  port->name);
    adapt_replace(adaptation, (struct span){early->at, token_end_of_item(early->at) - 1},
                  string_format("gamevpi_again_%d", early->at->start));
    adapt_insert_after(adaptation, module->port_list, ""); /* Verilator reports this line */
    adapt_insert_after(
        adaptation, token_find(port->at, ";"),
        string_format("%s %s;", span_text(early->type),
                      span_text((struct span){early->at, token_end_of_item(early->at) - 1})));
}

/* Adds an empty edit at each place where a block assigns the port, since the compilers report those
 * lines. Returns whether there is one. */
static bool mark_assignments(struct adaptation *adaptation, const struct module *module,
                             const char *port)
{
    bool is_assigned = false;
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++) {
        for (const struct token *at = it->first; at < it->last; at++) {
            if (token_is(at, port) && token_is_assigned(at)) {
                adapt_insert_after(adaptation, at, "");
                is_assigned = true;
            }
        }
    }
    return is_assigned;
}

/* In SystemVerilog, Quartus and Vivado let a block assign an output that has no type. The names of
 * a list share a type, so each gets one of its own. */
static void type_assigned_outputs(struct adaptation *adaptation, const struct module *module,
                                  const struct declaration *list)
{
    struct span type = list->type;
    if (!type.first || type.last + 1 != list->at || !token_is(type.first, "output") ||
        span_find(type, "wire tri"))
        return;
    adapt_propose(adaptation, IF_REJECTED, "an output that a block assigns is made a variable");
    const struct declaration *end = module->declarations + module->declaration_count;
    bool has_variable = false;
    for (const struct declaration *it = list; it < end && it->type.first == type.first; it++) {
        bool is_variable =
            module_has_net(module, it->name) && mark_assignments(adaptation, module, it->name);
        if (is_variable && it == list)
            adapt_insert_after(adaptation, type.first, "logic");
        else if (is_variable || has_variable)
            adapt_replace(adaptation, (struct span){it->at - 1, it->at - 1},
                          string_format("%s output %s %s", it->is_in_header ? "," : ";",
                                        is_variable ? "logic" : "",
                                        span_text((struct span){type.first + 1, type.last})));
        has_variable |= is_variable;
    }
}

static int count_drivers(const struct outline *outline, const struct module *parent,
                         const char *net)
{
    int count = name_set_find(&parent->assigned, net) ? 1 : 0;
    for (const struct instance *it = parent->instances;
         it < parent->instances + parent->instance_count; it++) {
        for (int i = 0; i < it->connection_count; i++) {
            if (strcmp(it->connections[i].net, net) != 0)
                continue;
            const struct port *port = instance_port(it, outline_module(outline, it->type), i);
            if (port && port->direction == DIRECTION_OUT)
                count++;
        }
    }
    return count;
}

/* Whether a Z in the register could let something else drive a line. */
static bool may_release_line(const struct outline *outline, const struct module *module,
                             const char *name)
{
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        if (token_is(at, name) && token_is(at - 1, "=") && token_is_any(at + 1, "; ,") &&
            !module_process_at(module, at).first)
            return true;
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *parent = outline->modules[i];
        for (const struct instance *it = parent->instances;
             it < parent->instances + parent->instance_count; it++)
            for (int j = 0; j < it->connection_count && strcmp(it->type, module->name) == 0; j++)
                if (instance_port(it, module, j) &&
                    instance_port(it, module, j) == module_port(module, name) &&
                    count_drivers(outline, parent, it->connections[j].net) > 1)
                    return true;
    }
    const struct declaration *own = module_declaration(module, name);
    return !own || span_find(own->type, "inout");
}

/* A register cannot hold a Z on Verilator, and logic would read it as X. One that may release a
 * line is left for Icarus. */
static void store_z_as_x(struct adaptation *adaptation, const struct outline *outline,
                         const struct module *module, const struct token *sign)
{
    const struct token *value = sign + 1;
    if (!token_has_digit(value, "zZ") || !token_is(value + 1, ";") ||
        !token_is_assigned(sign - 1) || may_release_line(outline, module, sign[-1].text))
        return;
    struct text unknown = {0};
    text_add(&unknown, "%s", value->text);
    text_replace(&unknown, "z", "x");
    text_replace(&unknown, "Z", "x");
    adapt_propose(adaptation, IF_REJECTED, "the Z that %s stores is taken as X", sign[-1].text);
    adapt_replace(adaptation, (struct span){value, value}, unknown.data);
}

/* Verilator cannot work out a constant in which a cast meets a real. Braces keep the two apart. */
static void shield_cast(struct adaptation *adaptation, const struct token *type)
{
    const struct token *close = token_after(type + 2) - 1;
    adapt_propose(adaptation, IF_REJECTED, "a cast to %s is written another way", type->text);
    if (token_is(type, "real")) {
        adapt_replace(adaptation, (struct span){type, type + 1}, "(1.0 *");
        adapt_insert_after(adaptation, close, ")");
    } else {
        adapt_insert_after(adaptation, type - 1, "$signed({");
        adapt_insert_after(adaptation, close, "})");
    }
}

void types_propose(struct adaptation *adaptation, const struct module *module)
{
    for (const struct declaration *it = module->declarations;
         it < module->declarations + module->declaration_count; it++) {
        if (module_port(module, it->name))
            declare_direction_first(adaptation, module, it);
        if (it->direction == DIRECTION_OUT && string_ends_with(module->origin->path, ".sv"))
            type_assigned_outputs(adaptation, module, it);
    }
}

void types_propose_for_verilator(struct adaptation *adaptation, const struct outline *outline,
                                 const struct module *module)
{
    for (const struct token *at = module->whole.first; at < module->whole.last; at++) {
        if (token_is(at, "<="))
            store_z_as_x(adaptation, outline, module, at);
        else if (token_is(at + 1, "'") && token_is(at + 2, "(") &&
                 token_is_any(at, "real int integer longint shortint byte"))
            shield_cast(adaptation, at);
    }
}
