/* Icarus makes an X of four faults that Verilator gives some value: an index out of range, a
 * division by zero, two drivers that disagree, and a Z that nothing overrides. Verilator does show
 * an X that is written out, so these rules write one.
 *
 * Not modelled: any of them in a condition or a port's connection, and the last two in a design
 * that has a tri-state bus. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/verilog/adapt.h"
#include "watch/causes/explain.h"

struct driver {
    const struct token *net;
    bool is_generated; /* so it may be there several times, or not at all */
    bool is_sure;      /* it drives the whole net, whatever the parameters are */
};

struct drivers {
    struct driver *items;
    int count;
};

static bool is_z(const struct token *token)
{
    return token_has_digit(token, "zZ");
}

static void replace_z(struct adaptation *adaptation, const struct token *literal)
{
    char *text = memory_copy_string(literal->text);
    for (char *digit = text; (digit = strpbrk(digit, "zZ"));)
        *digit = 'x';
    adapt_propose(adaptation, IF_ACCEPTED, "%s", "");
    adapt_replace(adaptation, (struct span){literal, literal}, text);
}

static void spell_out_values(struct adaptation *adaptation, const struct module *module,
                             bool may_replace_z)
{
    const struct token *value_end = module->header_end;
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        if (token_is_any(at, "parameter localparam defparam for"))
            at = (token_is(at, "for") ? token_after(at + 1) : token_find(at, ";")) - 1;
        else if (at >= value_end && token_is_name(at) && token_is_assigned(at))
            value_end = token_find(at = token_find(at, "= <= ; }"), "; )");
        else if (at < value_end && may_replace_z && is_z(at))
            replace_z(adaptation, at);
    }
}

static void add_driver(struct drivers *drivers, const struct token *net, bool is_generated,
                       bool is_plain)
{
    GROW(drivers->items, drivers->count);
    drivers->items[drivers->count++] = (struct driver){
        net, is_generated, !is_generated && is_plain && token_is_any(net + 1, "= , )")};
}

static bool assigns_whole(const struct module *module, const char *name)
{
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        if (token_is(at, name) && !token_is(at + 1, "[") && token_is_assigned(at))
            return true;
    return false;
}

static void add_outputs(struct drivers *drivers, const struct outline *outline,
                        const struct instance *instance, bool is_generated)
{
    const struct module *child = outline_module(outline, instance->type);
    const struct token *at = instance->connection_list + 1;
    for (int i = 0; child && at && i < instance->connection_count; i++, at = token_next_item(at)) {
        const struct connection *it = &instance->connections[i];
        const struct port *port = instance_port(instance, child, i);
        const struct token *net = at;
        while (*it->net && net->text != it->net)
            net++;
        if (port && port->direction == DIRECTION_OUT && *it->net)
            add_driver(drivers, net, is_generated || token_is(instance->connection_list - 1, "]"),
                       it->is_plain && !token_is(net - 1, ".") && assigns_whole(child, port->name));
    }
}

/* Its continuous assignments, and the outputs of its instances. */
static struct drivers list_drivers(const struct outline *outline, const struct module *module)
{
    struct drivers drivers = {0};
    int depth = 0, instance = 0;
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        depth += token_is_any(at, "begin case casez casex") - token_is_any(at, "end endcase");
        bool is_generated = depth > 0 || token_is_any(at - 1, ") else :");
        for (; instance < module->instance_count && module->instances[instance].first == at;
             instance++)
            add_outputs(&drivers, outline, &module->instances[instance], is_generated);
        for (const struct token *it = at,
                                *end = token_is_any(at, "assign wire") ? token_find(at, ";") : at;
             it < end; it++)
            if (token_is_name(it) && token_is_assigned(it) && !token_is(it + 1, "<="))
                add_driver(&drivers, it, is_generated,
                           token_is(at, "assign") && token_is(it + 1, "="));
    }
    return drivers;
}

static bool may_overlap(const struct token *a, const struct token *b)
{
    if (!token_is(a + 1, "[") || !token_is(b + 1, "["))
        return true;
    for (int i = 1; i <= a[1].to_partner; i++)
        if (!token_is(a + i, b[i].text))
            return false;
    return true;
}

static int by_net(const void *left, const void *right)
{
    const struct driver *a = left, *b = right;
    int order = strcmp(a->net->text, b->net->text);
    return order ? order : (int)(a->net - b->net);
}

/* Each driver gets a wire of its own, and the net is X where those differ. */
static void resolve(struct adaptation *adaptation, const struct module *module,
                    const struct driver *drivers, int count)
{
    const char *net = drivers->net->text;
    struct text wires = {0}, all = {0}, any = {0};
    adapt_propose(adaptation, IF_ACCEPTED, "%s has %d drivers, and is X where they differ", net,
                  count);
    for (int i = 0; i < count; i++) {
        char *wire = string_format(ADDED_PREFIX "driver%d", drivers[i].net->start);
        text_add_item(&wires, wire);
        text_add(&all, "%s%s", i ? " & " : "", wire);
        text_add(&any, "%s%s", i ? " | " : "", wire);
        adapt_replace(adaptation, (struct span){drivers[i].net, drivers[i].net}, wire);
    }
    adapt_insert_after(adaptation, module->header_end,
                       string_format("wire [$bits(%s ) - 1:0] %s;", net, wires.data));
    adapt_insert_after(
        adaptation, token_find(drivers[count - 1].net, "endmodule") - 1,
        string_format("assign %s = %s | (%s) & {$bits(%s ){1'bx}};", net, all.data, any.data, net));
    text_free(&wires);
    text_free(&all);
    text_free(&any);
}

/* Returns whether any net may have two drivers. With an adaptation, it resolves those that surely
 * do. */
static bool find_shared_nets(struct adaptation *adaptation, const struct outline *outline,
                             const struct module *module)
{
    struct drivers drivers = list_drivers(outline, module);
    bool is_any_shared = false, has_loop = false;
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        has_loop |= token_is(at, "genvar");
    if (drivers.items)
        qsort(drivers.items, (size_t)drivers.count, sizeof *drivers.items, by_net);
    for (const struct driver *first = drivers.items, *end = first;
         first < drivers.items + drivers.count; first = end) {
        bool are_sure = true;
        for (; end < drivers.items + drivers.count && token_is(end->net, first->net->text); end++) {
            are_sure &= end->is_sure;
            is_any_shared |=
                end > first
                    ? may_overlap(end[-1].net, end->net) || may_overlap(first->net, end->net)
                    : has_loop && end->is_generated && !token_is(end->net + 1, "[");
        }
        if (adaptation && are_sure && end - first > 1)
            resolve(adaptation, module, first, (int)(end - first));
    }
    free(drivers.items);
    return is_any_shared;
}

void unknowns_spell_out(struct adaptation *adaptation, const struct outline *outline)
{
    bool has_z = false, has_inout = false, may_use_z = adaptation->adds_pull_up;
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        for (const struct token *at = module->whole.first;
             module->is_needed && at < module->whole.last; at++) {
            has_z |= is_z(at);
            has_inout |= token_is(at, "inout");
            may_use_z |= token_is_any(at, "pullup pulldown tri0 tri1 wand wor triand trior bufif0 "
                                          "bufif1 notif0 notif1 tran weak0 weak1 pull0 pull1") ||
                         (token_is_any(at, "=== !==") && (is_z(at - 1) || is_z(at + 1)));
        }
    }
    bool may_resolve = !has_z && !has_inout && !may_use_z;
    for (int i = 0; i < outline->module_count; i++)
        may_use_z |=
            outline->modules[i]->is_needed &&
            find_shared_nets(may_resolve ? adaptation : NULL, outline, outline->modules[i]);
    for (int i = 0; i < outline->module_count; i++)
        if (outline->modules[i]->is_needed)
            spell_out_values(adaptation, outline->modules[i], !may_use_z);
}
