/* Verilog that vendors' tools take and simulators do not. Each rule keeps the meaning of the text,
 * since a compiler's complaint may be about something else on the same line. */
#include <string.h>

#include "command/verilog/adapt.h"

static void drop_trailing_comma(struct adaptation *adaptation, const struct token *open)
{
    const struct token *last = open ? open + open->to_partner - 1 : NULL;
    if (last && last > open && token_is(last, ",")) {
        adapt_propose(adaptation, IF_REJECTED, "a trailing comma is dropped");
        adapt_remove(adaptation, last, last);
    }
}

static void fix_lists(struct adaptation *adaptation, const struct module *module)
{
    drop_trailing_comma(adaptation, module->parameter_list);
    drop_trailing_comma(adaptation, module->port_list);
    for (const struct token *at = module->whole.first; at < module->whole.last; at++)
        if (token_is(at, "{"))
            drop_trailing_comma(adaptation, at);
    if (module->parameter_list && token_is(module->parameter_list + 2, "=")) {
        adapt_propose(adaptation, IF_REJECTED, "the word parameter is added");
        adapt_insert_after(adaptation, module->parameter_list, "parameter");
    }
    for (const struct instance *it = module->instances;
         it < module->instances + module->instance_count; it++) {
        drop_trailing_comma(adaptation, it->parameter_list);
        if (token_is(it->connection_list + 1, ".")) /* by position, it leaves a port open */
            drop_trailing_comma(adaptation, it->connection_list);
        if (!*it->name) {
            adapt_propose(adaptation, IF_REJECTED, "an instance of %s is given a name", it->type);
            adapt_insert_after(adaptation, it->connection_list - 1,
                               string_format("unnamed_%d", (int)(it - module->instances)));
        }
    }
}

/* Drops the second a of `input a, b, a;`, in a module's body or its header. */
static void drop_repeated_ports(struct adaptation *adaptation, const struct module *module)
{
    const struct declaration *list = module->declarations;
    for (const struct declaration *it = list; it < module->declarations + module->declaration_count;
         it++) {
        list = it->type.first == list->type.first ? list : it;
        for (const struct declaration *earlier = list;
             (it->direction || it->is_in_header) && earlier < it; earlier++) {
            if (token_is(it->at - 1, ",") && token_is(it->at, earlier->name)) {
                adapt_propose(adaptation, IF_REJECTED, "a second %s in one list is dropped",
                              it->name);
                adapt_remove(adaptation, it->at - 1, it->at);
            }
        }
    }
}

/* The declaration in the body of a port that the header has declared already, or NULL. */
static const struct declaration *redeclaration_of(const struct module *module,
                                                  const struct declaration *port)
{
    for (const struct declaration *it = port; it < module->declarations + module->declaration_count;
         it++)
        if (!it->is_in_header && !it->is_in_block && !it->direction && it->type.first &&
            token_is(it->at, port->name))
            return it;
    return NULL;
}

/* The range in a type, as text. */
static char *range_of(struct span type)
{
    struct text range = {0};
    text_add(&range, "%s", "");
    for (const struct token *at = span_find(type, "["); at && at <= type.last; at++)
        text_add(&range, "%s ", at->text);
    return range.data;
}

/* The body's declaration gets another name, and passes its first value on. */
static void rename_redeclaration(struct adaptation *adaptation, const struct declaration *again)
{
    adapt_replace(adaptation, (struct span){again->at, again->at},
                  string_format("gamevpi_again_%d", again->at->start));
    if (!token_is(again->at + 1, "="))
        return;
    char *value = span_text((struct span){again->at + 1, token_end_of_item(again->at) - 1});
    adapt_insert_after(adaptation, token_find(again->at, ";"),
                       string_format("%s %s %s;",
                                     span_find(again->type, "wire tri") ? "assign" : "initial",
                                     again->name, value));
}

/* Ports may share a type in the header, so each gets one of its own. As in a header that only
 * lists its ports, one is signed if either declaration says so. */
static void merge_port(struct adaptation *adaptation, const struct declaration *port,
                       const struct declaration *again)
{
    char *range = range_of(port->type), *type = span_text(port->type);
    if (again) {
        bool is_variable =
            token_is(port->type.first, "output") &&
            (span_find(again->type, "reg logic") || span_find(port->type, "reg logic"));
        bool is_signed = span_find(port->type, "signed") || span_find(again->type, "signed");
        type = string_format("%s %s %s %s", port->type.first->text, is_variable ? "logic" : "wire",
                             is_signed ? "signed" : "", range);
    }
    bool has_own_type = port->type.last + 1 == port->at;
    if (again || !has_own_type)
        adapt_replace(adaptation,
                      (struct span){has_own_type ? port->type.first : port->at, port->at},
                      string_format("%s %s", type, port->name));
}

static void merge_redeclared_ports(struct adaptation *adaptation, const struct module *module)
{
    const struct declaration *ports = module->declarations;
    int count = 0, redeclared = 0;
    for (; count < module->declaration_count && ports[count].is_in_header && ports[count].direction;
         count++) {
        const struct declaration *again = redeclaration_of(module, &ports[count]);
        if (!again)
            continue;
        char *first = range_of(ports[count].type), *second = range_of(again->type);
        bool is_ambiguous = strcmp(first, second) != 0 || again->is_memory;
        if (is_ambiguous) {
            adapt_propose(adaptation, NEVER,
                          "the port %s is declared again with another range: keep one of the two",
                          again->name);
            adapt_remove(adaptation, again->at, again->at);
            return;
        }
        redeclared++;
    }
    adapt_propose(adaptation, IF_REJECTED, "a port's second declaration is merged with its first");
    for (int i = 0; i < count && redeclared; i++) {
        const struct declaration *again = redeclaration_of(module, &ports[i]);
        if (again)
            rename_redeclaration(adaptation, again);
        merge_port(adaptation, &ports[i], again);
    }
}

static void pass_defaults(struct adaptation *adaptation, const struct instance *instance,
                          const struct module *module)
{
    bool is_by_name = instance->connection_count && instance->connections->port;
    struct text added = {0};
    for (int i = is_by_name ? 0 : instance->connection_count; i < module->port_count; i++) {
        const char *port = module->ports[i].name;
        char *value = span_text(module_default(module, port));
        if (!is_by_name)
            text_add(&added, "%s%s", i ? ", " : "", value);
        else if (*value && !instance_connection(instance, port) &&
                 !instance_connection(instance, "*"))
            text_add(&added, ", .%s (%s)", port, value);
    }
    if (added.length)
        adapt_insert_after(adaptation,
                           instance->connection_list + instance->connection_list->to_partner - 1,
                           added.data);
}

/* Before version 13, Icarus takes no default value on an input, so each instance that leaves the
 * port out is given it. A value with a name in it would mean something else there. */
static void move_defaults(struct adaptation *adaptation, const struct outline *outline,
                          const struct module *module)
{
    adapt_propose(adaptation, IF_REJECTED, "an input's default value is moved to the instances");
    bool has_defaults = false;
    for (int i = 0; i < module->port_count; i++) {
        struct span value = module_default(module, module->ports[i].name);
        bool is_literal = value.first != NULL;
        for (const struct token *at = value.first; is_literal && at <= value.last; at++)
            is_literal = !token_is_name(at);
        if (is_literal)
            adapt_remove(adaptation, value.first - 1, value.last);
        has_defaults |= is_literal;
    }
    for (int i = 0; i < outline->module_count && has_defaults; i++) {
        const struct module *parent = outline->modules[i];
        for (int j = 0; j < parent->instance_count; j++)
            if (strcmp(parent->instances[j].type, module->name) == 0)
                pass_defaults(adaptation, &parent->instances[j], module);
    }
}

/* Older Verilog may use as a name what SystemVerilog has made a keyword. */
static void escape_new_keywords(struct adaptation *adaptation, const struct outline *outline,
                                const struct module *module)
{
    struct name_set names = {0};
    name_set_add_all(&names, &module->constants);
    name_set_add_all(&names, &module->assigned);
    for (int i = 0; i < module->declaration_count; i++)
        name_set_add(&names, module->declarations[i].name);
    for (int i = 0; i < module->instance_count; i++)
        name_set_add(&names, module->instances[i].name);
    adapt_propose(adaptation, IF_REJECTED, "a SystemVerilog keyword is taken as a name");
    for (const struct token *at = module->whole.first; at < module->whole.last; at++)
        if (at->kind == TOKEN_NEW_KEYWORD &&
            (name_set_find(&names, at->text) || token_is(at - 1, ".") ||
             outline_module(outline, at->text)))
            adapt_replace(adaptation, (struct span){at, at}, string_format("\\%s", at->text));
}

/* In {0, a}, the 0 has 32 bits. */
static void size_numbers(struct adaptation *adaptation, const struct token *open)
{
    for (const struct token *at = open + 1; at; at = token_next_item(at)) {
        if (*at->text && !at->text[strspn(at->text, "0123456789")] && token_is_any(at + 1, ", }")) {
            adapt_propose(adaptation, IF_REJECTED, "a number in braces is given 32 bits");
            adapt_replace(adaptation, (struct span){at, at}, string_format("32'd%s", at->text));
        }
    }
}

static bool is_stray_semicolon(const struct token *at)
{
    return token_is(at, ";") &&
           token_is_any(at - 1, "; end endcase endgenerate endfunction endtask endmodule") &&
           !token_is(at - 2, "(") && !token_is(at + 1, ")");
}

void fixes_propose(struct adaptation *adaptation, const struct outline *outline,
                   const struct module *module)
{
    bool is_older_verilog = !string_ends_with(module->origin->path, ".sv");
    fix_lists(adaptation, module);
    drop_repeated_ports(adaptation, module);
    merge_redeclared_ports(adaptation, module);
    move_defaults(adaptation, outline, module);
    if (is_older_verilog)
        escape_new_keywords(adaptation, outline, module);
    for (const struct token *at = module->whole.first; at <= module->whole.last + 1; at++) {
        if (token_is(at, "{") && is_older_verilog)
            size_numbers(adaptation, at);
        if (is_stray_semicolon(at)) {
            adapt_propose(adaptation, IF_REJECTED, "a stray semicolon is dropped");
            adapt_remove(adaptation, at, at);
        }
    }
}
