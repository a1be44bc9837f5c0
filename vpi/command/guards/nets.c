#include "command/guards/nets.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

struct net *nets_find(const struct nets *nets, const struct node *variable)
{
    return variable && variable->at ? nets->at_token[variable->at - nets->first_token] : NULL;
}

struct net *net_bus(struct net *net)
{
    while (net->joined) {
        if (net->joined->joined) /* shortens the chain for the next search */
            net->joined = net->joined->joined;
        net = net->joined;
    }
    return net;
}

/* Verilator turns `assign a = 1;` into an initial block, whose token is the `=`. */
bool driver_is_continuous(const struct net_driver *driver)
{
    const struct node *by = driver->by;
    return by->kind == NODE_CONNECTION || by->kind == NODE_ASSIGN_WIRE ||
           (strcmp(by->parent->what, "initial") == 0 && by->parent->at == by->at);
}

/* Whether it is an operand of === or !==. */
static bool is_compared_exactly(const struct node *node)
{
    return words_include("eqcase neqcase", node->parent->what);
}

static bool has_z(const struct node *value)
{
    FOR_EACH_NODE (it, value) {
        bool is_z = it->kind == NODE_CONSTANT && strchr(it->name, '\'') && strchr(it->name, 'z');
        if ((is_z && !is_compared_exactly(it)) || strcmp(it->what, "bufif1") == 0)
            return true;
    }
    return false;
}

/* The assignment or the connection whose target the reference is in, or NULL. */
static const struct node *writer_of(const struct node *reference)
{
    const struct node *by = reference->parent;
    while (by && !node_is_assignment(by) && by->kind != NODE_CONNECTION &&
           by->kind != NODE_ARGUMENT)
        by = by->parent;
    return by && by->kind != NODE_ARGUMENT && node_access(reference) == ACCESS_WRITE ? by : NULL;
}

static void add_net(struct nets *nets, const struct node *variable)
{
    struct net *net = NEW(struct net);
    net->variable = variable;
    for (const struct token *at = variable->at; !token_is_boundary(at) && !token_is_any(at, "; (");
         at += at->to_partner < 0 ? at->to_partner - 1 : -1) {
        net->is_pulled |= token_is_any(at, "tri0 tri1 supply0 supply1");
        net->keeps_z |= token_is_any(at, "wand wor triand trior");
    }
    GROW(nets->items, nets->count);
    nets->items[nets->count++] = net;
    nets->at_token[variable->at - nets->first_token] = net;
}

static void add_reference(struct net *net, const struct node *reference)
{
    const struct node *by = writer_of(reference);
    if (by) {
        bool drives_z = node_is_assignment(by) && has_z(by->first);
        GROW(net->drivers, net->driver_count);
        net->drivers[net->driver_count++] = (struct net_driver){reference, by, drives_z};
        net->may_float |= drives_z;
    }
    const struct node *whole = reference->parent->kind == NODE_BITS ? reference->parent : reference;
    const struct node *other = whole == whole->parent->first ? whole->next : whole->parent->first;
    net->is_pulled |= whole->parent->kind == NODE_PULL;
    net->keeps_z |=
        is_compared_exactly(whole) && other->kind == NODE_CONSTANT && strchr(other->name, 'z');
}

/* Whether the reference is the assigned value itself, so that a Z of its net would pass through. */
static bool is_forwarded(const struct node *it, const struct node *assignment)
{
    for (; it->parent != assignment; it = it->parent) {
        bool is_first = it == it->parent->first;
        bool is_sliced = it->parent->kind == NODE_BITS && is_first;
        bool is_branch = strcmp(it->parent->what, "cond") == 0 && !is_first;
        if (!is_sliced && !is_branch && it->parent->kind != NODE_CONCAT)
            return false;
    }
    return true;
}

/* A net that may float, and that the driver passes on as it is; or NULL. */
static struct net *floating_source(const struct nets *nets, const struct net_driver *driver)
{
    if (driver->by->kind != NODE_ASSIGN_WIRE)
        return NULL;
    FOR_EACH_NODE (it, driver->by->first) {
        struct net *source = it->kind == NODE_REFERENCE ? nets_find(nets, it->target) : NULL;
        if (source && source->may_float && is_forwarded(it, driver->by))
            return source;
    }
    return NULL;
}

static struct net *port_of(const struct nets *nets, const struct net_driver *driver)
{
    return driver->by->kind == NODE_CONNECTION ? nets_find(nets, driver->by->target) : NULL;
}

/* An inout port that its module never drives is only an input. */
static bool really_drives(const struct nets *nets, const struct net_driver *driver)
{
    const struct net *port = port_of(nets, driver);
    return !port || port->variable->port == PORT_OUTPUT || port->is_passed_up;
}

/* Updates `may_float` and `is_passed_up` from the net's drivers. Returns whether either changed. */
static bool follow_drivers(const struct nets *nets, struct net *net)
{
    bool may_float = net->may_float, is_driven = false;
    for (const struct net_driver *it = net->drivers; it < net->drivers + net->driver_count; it++) {
        const struct net *port = port_of(nets, it);
        may_float |= (port && port->may_float) || floating_source(nets, it);
        is_driven |= really_drives(nets, it);
    }
    bool is_passed_up = net->variable->port == PORT_INOUT ? is_driven || net->is_pulled
                                                          : net->variable->port && may_float;
    bool has_changed = may_float != net->may_float || is_passed_up != net->is_passed_up;
    net->may_float = may_float;
    net->is_passed_up = is_passed_up;
    return has_changed;
}

/* The bits that one driver covers, in one copy of a net. */
struct stretch {
    const struct node *variable;
    int64_t from, until;
};

static struct stretch stretch_of(const struct node *reference)
{
    struct stretch it = {reference->target};
    const struct node *part = reference;
    for (; node_is_selected_from(part); part = part->parent) {
        int64_t step = part->parent->kind == NODE_WORD ? part->parent->type->width : 1;
        it.from += node_number(part->next) * step;
    }
    it.until = it.from + part->type->width;
    return it;
}

static int by_place(const void *left, const void *right)
{
    const struct stretch *a = left, *b = right;
    if (a->variable != b->variable)
        return (uintptr_t)a->variable < (uintptr_t)b->variable ? -1 : 1;
    return (a->from > b->from) - (a->from < b->from);
}

static bool has_overlap(const struct nets *nets, const struct net *net)
{
    struct stretch *stretches = memory_zeroed((size_t)net->driver_count, sizeof *stretches);
    size_t count = 0;
    for (const struct net_driver *it = net->drivers; it < net->drivers + net->driver_count; it++)
        if (driver_is_continuous(it) && really_drives(nets, it))
            stretches[count++] = stretch_of(it->reference);
    qsort(stretches, count, sizeof *stretches, by_place);
    for (size_t i = 1; i < count; i++)
        if (stretches[i].variable == stretches[i - 1].variable &&
            stretches[i].from < stretches[i - 1].until)
            return true;
    return false;
}

static void join(struct net *one, struct net *other)
{
    struct net *bus = net_bus(one), *joining = net_bus(other);
    if (bus == joining)
        return;
    joining->joined = bus;
    bus->is_shared |= joining->is_shared;
    bus->is_pulled |= joining->is_pulled;
    bus->keeps_z |= joining->keeps_z;
}

/* Joins the net to each port whose drivers count among its own. */
static void join_ports(const struct nets *nets, struct net *net)
{
    for (int i = 0; i < net->driver_count; i++) {
        struct net *port = port_of(nets, &net->drivers[i]);
        if (port && port->is_passed_up)
            join(net, port);
    }
}

/* Verilator turns a Z that passes through an assignment into a driven 0. Where that matters to the
 * net, neither it nor the source of the Z can be guarded. Returns whether any `keeps_z` changed. */
static bool keep_forwarded_z(const struct nets *nets, struct net *net)
{
    struct net *bus = net_bus(net);
    bool has_changed = false;
    for (const struct net_driver *it = net->drivers; it < net->drivers + net->driver_count; it++) {
        struct net *source = floating_source(nets, it);
        if (source && (bus->is_shared || bus->is_pulled || bus->keeps_z)) {
            has_changed |= !net_bus(source)->keeps_z;
            net_bus(source)->keeps_z = true;
            bus->obstacle = it->by->at;
        }
    }
    return has_changed;
}

struct nets nets_list(const struct design_tree *tree)
{
    struct nets nets = {.first_token = tree->tokens.items};
    nets.at_token = memory_zeroed((size_t)tree->tokens.count, sizeof *nets.at_token);
    FOR_EACH_NODE (it, tree->root)
        if (it->kind == NODE_VARIABLE && it->at && token_is_name(it->at) && !it->is_constant &&
            !nets_find(&nets, it))
            add_net(&nets, it);
    FOR_EACH_NODE (it, tree->root)
        if (it->kind == NODE_REFERENCE && nets_find(&nets, it->target))
            add_reference(nets_find(&nets, it->target), it);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = nets.count; i-- > 0;)
            has_changed |= follow_drivers(&nets, nets.items[i]);
    }
    for (int i = 0; i < nets.count; i++)
        nets.items[i]->is_shared = has_overlap(&nets, nets.items[i]);
    for (int i = 0; i < nets.count; i++)
        join_ports(&nets, nets.items[i]);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < nets.count; i++)
            has_changed |= keep_forwarded_z(&nets, nets.items[i]);
    }
    return nets;
}
