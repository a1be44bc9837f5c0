/* Variables that two parts of a module both drive. */
#include "command/hardware/paths.h"
#include "command/hardware/slips.h"

/* Any use of a variable beyond these is not compared with the rest. */
enum { MOST_DRIVERS = 1024 };

struct driver {
    const struct node *reference;
    const struct node *by; /* an always block, an assignment or a connection */
    int64_t from, until;   /* the bits that it may reach */
    bool is_indexed;       /* by something that varies */
};

static int64_t size_of(const struct type *type)
{
    int64_t words = 1;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        words *=
            1 + (type->left > type->right ? type->left - type->right : type->right - type->left);
    return words * type->width;
}

static struct driver driver_of(const struct node *reference, const struct node *by)
{
    struct driver it = {reference, by};
    const struct node *part = reference;
    while (part == part->parent->first &&
           (part->parent->kind == NODE_WORD || part->parent->kind == NODE_BITS) &&
           !(it.is_indexed = part->next->kind != NODE_CONSTANT)) {
        it.from += node_number(part->next) *
                   (part->parent->kind == NODE_WORD ? size_of(part->parent->type) : 1);
        part = part->parent;
    }
    it.until = it.from + size_of(part->type);
    return it;
}

/* A port drives only if it is an output of the user's own, which is always driven inside. */
static bool port_drives(struct spot connection, const struct nets *nets)
{
    struct spot port = spot_inside(connection);
    const struct net *inside = port.node ? nets_find(nets, port.node) : NULL;
    return inside && port.unit->source && port.node->port == PORT_OUTPUT && inside->driver_count &&
           !inside->may_float;
}

static bool passes_on_z(const struct nets *nets, const struct node *assignment)
{
    FOR_EACH_NODE (it, assignment->first)
        if (it->kind == NODE_REFERENCE && nets_find(nets, it->target) &&
            nets_find(nets, it->target)->may_float)
            return true;
    return false;
}

/* Lists what drives through this write. There is nothing if it may let go, or is no hardware, as an
 * initial block is not. */
static struct nodes list_owners(const struct slips *slips, struct unit *unit,
                                const struct net_driver *written)
{
    const struct node *by = written->by;
    struct nodes owners = {0};
    bool is_connection = by->kind == NODE_CONNECTION;
    if (!node_holds(unit->module, by) || written->has_z ||
        (is_connection ? !port_drives((struct spot){unit, by}, &slips->nets)
                       : passes_on_z(&slips->nets, by)))
        return owners;
    if (!driver_is_continuous(written))
        return circuit_list_blocks(slips->circuit, by);
    nodes_add(&owners, by);
    return owners;
}

/* Two blocks that each write one word of a memory are its two ports, and loops may keep to parts of
 * their own. But an index that varies does meet a write to all of the variable. */
static bool overlap(const struct driver *a, const struct driver *b)
{
    if (a->from >= b->until || b->from >= a->until)
        return false;
    if (a->is_indexed && b->is_indexed)
        return !node_enclosing_loop(a->reference) != !node_enclosing_loop(b->reference);
    const struct driver *indexed = a->is_indexed ? a : b, *fixed = a->is_indexed ? b : a;
    return !indexed->is_indexed || (fixed->from <= indexed->from && fixed->until >= indexed->until);
}

static void add_rivals(struct slips *slips, const struct driver *one, const struct driver *other)
{
    const struct driver *first = one->by->at < other->by->at ? one : other,
                        *second = first == one ? other : one;
    const char *place = slip_name_place(first->by->at, second->by->at);
    if (first->by->at == second->by->at)
        place = string_format("%s in the generate loop's next round", place);
    if (first->by->kind == NODE_ALWAYS && second->by->kind == NODE_ALWAYS)
        slips_add(slips, SLIP_TWO_BLOCKS, second->by->at, second->reference->name,
                  string_format("this block sets " NAMES ", and so does the one at %s\nno "
                                "flip-flop obeys two blocks, so synthesis stops or drops one: "
                                "merge them",
                                place));
    else
        slips_add(slips, SLIP_TWO_DRIVERS, second->by->at, second->reference->name,
                  string_format(NAMES " is driven here, and at %s too\non a board that would be "
                                      "a short circuit, so synthesis stops or drops one driver",
                                place));
}

struct drivers {
    struct driver items[MOST_DRIVERS];
    int count;
};

/* Returns an earlier driver that this one meets. If there is none, it is added. */
static const struct driver *add_driver(struct drivers *drivers, const struct driver *it)
{
    bool is_new = true;
    for (const struct driver *other = drivers->items; other < drivers->items + drivers->count;
         other++) {
        if (other->by != it->by && overlap(other, it))
            return other;
        is_new &= other->by != it->by || other->from != it->from || other->until != it->until ||
                  other->is_indexed || it->is_indexed;
    }
    if (is_new && drivers->count < MOST_DRIVERS)
        drivers->items[drivers->count++] = *it;
    return NULL;
}

static void find_rivals(struct slips *slips, struct unit *unit, const struct node *variable)
{
    static struct drivers drivers;
    const struct net *net = nets_find(&slips->nets, variable);
    drivers.count = 0;
    for (int i = 0; net && !net->keeps_z && i < net->driver_count; i++) {
        const struct net_driver *written = &net->drivers[i];
        struct nodes owners = written->reference->target == variable
                                  ? list_owners(slips, unit, written)
                                  : (struct nodes){0};
        for (int j = 0; j < owners.count && owners.items[j]->at; j++) {
            struct driver it = driver_of(written->reference, owners.items[j]);
            const struct driver *rival = add_driver(&drivers, &it);
            if (!rival)
                continue;
            if (variable->first || !paths_is_temporary(slips->circuit, variable))
                add_rivals(slips, rival, &it);
            return;
        }
    }
}

/* Where one driver is a constant, Verilator has put that in place of each use. */
static bool may_matter(const struct circuit *circuit, const struct unit *unit,
                       const struct node *variable)
{
    return circuit_matters(circuit, variable->first ? unit->module : variable);
}

void slips_find_rival_drivers(struct slips *slips, struct unit *unit)
{
    FOR_EACH_NODE (it, unit->module)
        if (is_users_variable(it) && may_matter(slips->circuit, unit, it))
            find_rivals(slips, unit, it);
}
