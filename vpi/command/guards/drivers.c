/* Guards nets that float or have several drivers. Left alone, Verilator turns a Z into 0, and of
 * two drivers it takes one, or the OR of both.
 *
 * Where a net has one driver and no pull, its Z is simply written as X. A bus that is shared gets
 * two more nets in each module that drives it, with a 1 where some driver gives a 1, or a 0:
 *
 *     assign d = oe ? a : 'z;      tri0 [7:0] low = oe ? a : 'z;
 *                                  tri1 [7:0] high = oe ? a : 'z;
 *                                  assign ones = low, zeros = ~high;
 *
 * Each module adds those of its instances to its own. The outermost one drives the bus: with `ones`
 * where just one of the two is 1, and with X elsewhere. */
#include <string.h>

#include "base/memory.h"
#include "command/guards/guards.h"
#include "command/guards/nets.h"
#include "watch/hierarchy.h"

static const char gates[] = "and nand or nor xor xnor buf not bufif0 bufif1 notif0 notif1";

static char *name_for(const struct net *net, const char *role)
{
    return string_format(ADDED_PREFIX "%s_%d", role, net->variable->at->start);
}

static void replace_z(struct adaptation *adaptation, const struct net_driver *driver)
{
    const struct token *end = token_end_of_item(driver->by->at);
    for (const struct token *at = driver->by->at; at < end; at++) {
        if (!token_has_digit(at, "zZ") || token_is_any(at - 1, "=== !==") ||
            token_is_any(at + 1, "=== !=="))
            continue;
        char *text = memory_copy_string(at->text);
        for (char *digit = text; (digit = strpbrk(digit, "zZ"));)
            *digit = 'x';
        adapt_replace(adaptation, (struct span){at, at}, text);
    }
}

/* How a driver is written. */
struct site {
    enum {
        IS_UNKNOWN,
        IS_ASSIGN,
        IS_DECLARATION,
        IS_GATE,
        IS_PORT,
        IS_NAMED_PORT,
        IS_DOT_STAR
    } form;
    const struct token *name;
    const char *select; /* the brackets after the name */
    struct span statement;
    struct span rest; /* `= value` or `, inputs)` */
};

/* The nearest of these words before a token, outside brackets that have closed; or NULL. */
static const struct token *find_before(const struct token *at, const char *words)
{
    for (; !token_is_boundary(at) && !token_is(at, ";");
         at += at->to_partner < 0 ? at->to_partner - 1 : -1)
        if (token_is_any(at, words))
            return at;
    return NULL;
}

static struct site site_of_connection(const struct net_driver *driver, struct site it)
{
    const struct node *instance = driver->by->parent;
    if (!instance->at || !token_is(instance->at + 1, "(") || !instance->target->at)
        return it;
    it.statement.first = find_before(instance->at - 1, instance->target->at->text);
    if (it.name == instance->at)
        it.form = IS_DOT_STAR;
    else if (token_is(it.name - 1, ".") && token_is_any(it.name - 2, "( ,"))
        it.form = IS_NAMED_PORT;
    else if (token_is_any(it.name - 1, "( ,") && token_is_any(it.rest.first, ", )") &&
             driver->reference->parent->kind != NODE_CONCAT)
        it.form = IS_PORT;
    return it;
}

static struct site site_of(const struct net *net, const struct net_driver *driver)
{
    const struct token *name = driver->reference->at, *after = name;
    if (!name || !driver_is_continuous(driver))
        return (struct site){IS_UNKNOWN};
    for (after++; token_is(after, "[");)
        after = token_after(after);
    struct site it = {.form = IS_UNKNOWN,
                      .name = name,
                      .select = span_text((struct span){name + 1, after - 1}),
                      .statement.last = token_find(name, ";"),
                      .rest.first = after};
    const struct token *assign = find_before(name, "assign"), *gate = find_before(name, gates);
    if (driver->by->kind == NODE_CONNECTION) {
        it = site_of_connection(driver, it);
    } else if (token_is(after, "=") && !token_is(name - 1, ".")) {
        it.statement.first = assign ? assign : find_before(name, "wire tri tri0 tri1");
        it.rest.last = token_end_of_item(after) - 1;
        if (assign && !token_is(assign + 1, "(")) /* a bracket would give a strength */
            it.form = IS_ASSIGN;
        else if (!assign && name == net->variable->at)
            it.form = IS_DECLARATION;
    } else if (gate && token_is(name - 1, "(") && !token_is(name - 2, "]")) {
        it.statement.first = gate;
        it.rest.last = token_after(name - 1) - 1;
        it.form = IS_GATE;
    }
    if (!it.statement.first)
        it.form = IS_UNKNOWN;
    return it;
}

struct resolver {
    struct adaptation *adaptation;
    struct nets nets;
    struct name_set blocks; /* the offsets of the statements that now have a begin and an end */
};

/* Adds items before the statement. If that is the whole body of a generate `if` or `for`, a block
 * is put around them all. */
static void add_before(struct resolver *resolver, struct span statement, const char *items)
{
    if (token_is_any(statement.first - 1, ") else :") &&
        name_set_add_new(&resolver->blocks, string_format("%d", statement.first->start))) {
        adapt_insert_after(resolver->adaptation, statement.first - 1, "begin");
        adapt_insert_after(resolver->adaptation, statement.last, "end");
    }
    adapt_insert_after(resolver->adaptation, statement.first - 1, items);
}

/* Verilator ORs a net's drivers only if each could be Z, so `never` makes them look so. */
static void contribute(struct resolver *resolver, const struct net *net, struct site site,
                       const char *ones, const char *zeros)
{
    const char *never = name_for(net, "never");
    add_before(resolver, site.statement,
               string_format("assign %s%s = %s ? 'z : %s, %s%s = %s ? 'z : %s;",
                             name_for(net, "ones"), site.select, never, ones,
                             name_for(net, "zeros"), site.select, never, zeros));
}

/* Declares a wire as wide as the driver's target, and returns its name. */
static char *add_wire(struct resolver *resolver, const struct net *net, struct site site,
                      const char *kind)
{
    char *name = string_format("%s_%d", name_for(net, kind), site.name->start);
    add_before(resolver, site.statement,
               string_format("%s [$bits(%s%s) - 1:0] %s;", kind, name_for(net, "ones"), site.select,
                             name));
    return name;
}

static void redirect_connection(struct resolver *resolver, const struct net *net,
                                const struct node *connection, struct site site)
{
    const struct net *port = nets_find(&resolver->nets, connection->target);
    const struct token *instance = connection->parent->at;
    char *inner_zeros = string_format("%s .%s", instance->text, name_for(port, "zeros"));
    if (port->variable->port == PORT_INOUT) {
        if (port->is_passed_up)
            contribute(resolver, net, site,
                       string_format("%s .%s", instance->text, name_for(port, "ones")),
                       inner_zeros);
        return;
    }
    char *low = add_wire(resolver, net, site, "tri0");
    if (site.form == IS_DOT_STAR)
        adapt_insert_after(resolver->adaptation, instance + 1,
                           string_format(".%s (%s),", port->variable->at->text, low));
    else if (site.form == IS_NAMED_PORT)
        adapt_insert_after(resolver->adaptation, site.name, string_format("(%s)", low));
    else
        adapt_replace(resolver->adaptation, (struct span){site.name, site.rest.first - 1}, low);
    contribute(resolver, net, site, low,
               port->is_passed_up ? inner_zeros : string_format("~%s", low));
}

/* The words of a declaration or an assignment before its first name, with any range and delay. */
static char *opening_of(struct span statement)
{
    const struct token *at = statement.first + 1;
    while (!token_is_name(at) || token_is(at, "logic"))
        at = token_is(at, "#") ? delay_end(at) + 1 : token_after(at);
    return span_text((struct span){statement.first, at - 1});
}

static void redirect_assignment(struct resolver *resolver, const struct net *net, struct site site)
{
    char *low = add_wire(resolver, net, site, "tri0"),
         *high = add_wire(resolver, net, site, "tri1");
    const char *opening = "assign";
    if (site.form == IS_GATE)
        opening = string_format("%s (", site.statement.first->text);
    else if (site.form == IS_ASSIGN)
        opening = opening_of(site.statement);
    add_before(resolver, site.statement,
               string_format("%s %s %s;", opening, high, span_text(site.rest)));
    contribute(resolver, net, site, low, string_format("~%s", high));
    if (site.form != IS_DECLARATION) {
        adapt_replace(resolver->adaptation, (struct span){site.name, site.rest.first - 1}, low);
        return;
    }
    const struct token *end = site.rest.last + 1;
    adapt_insert_after(resolver->adaptation, site.name, string_format("; assign %s", low));
    if (token_is(end, ","))
        adapt_replace(resolver->adaptation, (struct span){end, end},
                      string_format("; %s", opening_of(site.statement)));
}

/* Declares the net's `ones` and `zeros`, and drives the net from them. A bit that nothing drives is
 * left to a pull or to the net outside the module, if there is one. */
static void resolve(struct adaptation *adaptation, const struct net *net, bool is_pulled,
                    bool is_pin)
{
    const char *name = net->variable->at->text, *ones = name_for(net, "ones"),
               *zeros = name_for(net, "zeros");
    bool goes_up = net->is_passed_up && !is_pin;
    struct text text = {0};
    text_add(&text, "tri0 [$left(%s ):$right(%s )] %s, %s; bit %s; ", name, name, ones, zeros,
             name_for(net, "never"));
    char *value =
        string_format("%s & ~%s | ~(%s ^ %s) & {$bits(%s ){1'bx}}", ones, zeros, ones, zeros, name);
    if (!goes_up && !is_pulled)
        text_add(&text, "assign %s = %s;", name, value);
    else if (!goes_up || net->variable->port == PORT_OUTPUT)
        text_add(&text, "bufif1 %s_gate[$bits(%s ) - 1:0] (%s , %s, %s | %s);", ones, name, name,
                 value, ones, zeros);
    adapt_insert_after(adaptation, token_find(net->variable->at, ";"), text.data);
}

static bool has_gate(const struct net *net)
{
    for (const struct net_driver *it = net->drivers; it < net->drivers + net->driver_count; it++)
        if (it->has_z && site_of(net, it).form == IS_GATE)
            return true;
    return false;
}

/* An inout port that is left unconnected cannot be guarded: its value would come from the net
 * outside, and there is none. */
static void find_open_ports(const struct nets *nets, const struct node *instance)
{
    for (const struct node *port = instance->target->first; port; port = port->next) {
        struct net *net = port->port == PORT_INOUT ? nets_find(nets, port) : NULL;
        const struct node *connection = instance->first;
        while (net && connection && connection->target != port)
            connection = connection->next;
        if (net && net->is_passed_up && !(connection && connection->first))
            net_bus(net)->obstacle = instance->at;
    }
}

static void find_obstacles(const struct nets *nets, const struct design_tree *tree)
{
    for (struct net **net = nets->items; net < nets->items + nets->count; net++) {
        struct net *bus = net_bus(*net);
        const struct type *type = (*net)->variable->type;
        /* A gate has no Z in its text to replace. */
        bus->is_shared |= has_gate(*net) && !bus->is_pulled;
        if (type->kind != TYPE_VECTOR || type->element || type->members)
            bus->obstacle = (*net)->variable->at;
    }
    for (struct net **net = nets->items; net < nets->items + nets->count; net++)
        for (const struct net_driver *it = (*net)->drivers;
             net_bus(*net)->is_shared && it < (*net)->drivers + (*net)->driver_count; it++)
            if (site_of(*net, it).form == IS_UNKNOWN)
                net_bus(*net)->obstacle = it->by->at ? it->by->at : (*net)->variable->at;
    FOR_EACH_NODE (it, tree->root)
        if (it->kind == NODE_INSTANCE && it->target)
            find_open_ports(nets, it);
}

/* A driver is listed once for each copy that the tree has of it. */
static void guard_net(struct resolver *resolver, const struct net *net, bool is_shared)
{
    struct name_set places = {0};
    for (const struct net_driver *it = net->drivers; it < net->drivers + net->driver_count; it++) {
        if ((!is_shared && !it->has_z) || !it->by->at ||
            !name_set_add_new(&places, string_format("%d %s", it->by->at->start, it->by->name)))
            continue;
        if (!is_shared)
            replace_z(resolver->adaptation, it);
        else if (it->by->kind == NODE_CONNECTION)
            redirect_connection(resolver, net, it->by, site_of(net, it));
        else
            redirect_assignment(resolver, net, site_of(net, it));
    }
}

struct words guard_drivers(struct adaptation *adaptation, const struct design_tree *tree)
{
    struct resolver resolver = {adaptation, nets_list(tree)};
    const struct nets *nets = &resolver.nets;
    struct words unguarded = {0};
    find_obstacles(nets, tree);
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (struct net **net = nets->items; net < nets->items + nets->count; net++) {
        const struct net *bus = net_bus(*net);
        if (bus->is_shared && bus->obstacle && bus == *net)
            words_add(&unguarded,
                      string_format("%s:%d: where the drivers of %s disagree or none is on, "
                                    "Verilator gives some value, and no X",
                                    bus->obstacle->origin->path, bus->obstacle->line,
                                    bus->variable->name));
        bool can_be_guarded = bus->is_shared ? !bus->obstacle : !bus->is_pulled;
        if (bus->keeps_z || !can_be_guarded)
            continue;
        if (bus->is_shared)
            resolve(adaptation, *net, bus->is_pulled,
                    (*net)->variable->parent == tree->root->first);
        guard_net(&resolver, *net, bus->is_shared);
    }
    return unguarded;
}
