/* Finds variables that two parts of a module both drive. */
#include "command/hardware/hazards.h"
#include "command/hardware/paths.h"

/* Only so many drivers of one variable are kept, for later ones to be compared with. */
enum { MOST_DRIVERS = 1024 };

struct driver {
    const struct node *reference;
    const struct node *by; /* an always block, an assignment or a connection */
    int64_t from, until;   /* the bits that it may reach */
    bool is_indexed;       /* an index that varies picks some of those bits */
};

static int64_t size_of(const struct type *type)
{
    int64_t words = 1;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        words *= type_length(type);
    return words * type->width;
}

static struct driver driver_of(const struct node *reference, const struct node *by)
{
    struct driver it = {reference, by};
    const struct node *part = reference;
    for (; node_is_selected_from(part); part = part->parent) {
        it.is_indexed = part->next->kind != NODE_CONSTANT;
        if (it.is_indexed)
            break;
        int64_t step = part->parent->kind == NODE_WORD ? size_of(part->parent->type) : 1;
        it.from += node_number(part->next) * step;
    }
    it.until = it.from + size_of(part->type);
    return it;
}

/* A connection counts as a driver only if its port is an output of one of the user's modules, and
 * that module drives it and never lets it float. */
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

/* Lists the blocks, or the one assignment or connection, that make this write. The list is empty if
 * the write may give a Z, or is not hardware, as in an initial block. */
static struct nodes list_owners(const struct hazards *hazards, struct unit *unit,
                                const struct net_driver *written)
{
    const struct node *by = written->by;
    struct nodes owners = {0};
    if (!node_holds(unit->module, by) || written->has_z)
        return owners;
    bool always_drives = by->kind == NODE_CONNECTION
                             ? port_drives((struct spot){unit, by}, &hazards->nets)
                             : !passes_on_z(&hazards->nets, by);
    if (!always_drives)
        return owners;
    if (!driver_is_continuous(written))
        return circuit_list_blocks(hazards->circuit, by);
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

static void add_rivals(struct hazards *hazards, const struct driver *one,
                       const struct driver *other)
{
    const struct driver *first = one->by->at < other->by->at ? one : other,
                        *second = first == one ? other : one;
    const char *place = hazard_name_place(first->by->at, second->by->at);
    if (first->by->at == second->by->at)
        place = string_format("%s in the generate loop's next round", place);
    if (first->by->kind == NODE_ALWAYS && second->by->kind == NODE_ALWAYS)
        hazards_add(hazards, HAZARD_TWO_BLOCKS, second->by->at, second->reference->name,
                    string_format("this block sets " NAMES ", and so does the one at %s\nno "
                                  "flip-flop obeys two blocks, so synthesis stops or drops one: "
                                  "merge them",
                                  place));
    else
        hazards_add(hazards, HAZARD_TWO_DRIVERS, second->by->at, second->reference->name,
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
        bool is_same = other->by == it->by && other->from == it->from && other->until == it->until;
        if (is_same && !other->is_indexed && !it->is_indexed)
            is_new = false;
    }
    if (is_new && drivers->count < MOST_DRIVERS)
        drivers->items[drivers->count++] = *it;
    return NULL;
}

static void find_rivals(struct hazards *hazards, struct unit *unit, const struct node *variable)
{
    static struct drivers drivers;
    const struct net *net = nets_find(&hazards->nets, variable);
    if (!net || net->keeps_z)
        return;
    drivers.count = 0;
    for (int i = 0; i < net->driver_count; i++) {
        const struct net_driver *written = &net->drivers[i];
        if (written->reference->target != variable)
            continue;
        struct nodes owners = list_owners(hazards, unit, written);
        for (int j = 0; j < owners.count && owners.items[j]->at; j++) {
            struct driver it = driver_of(written->reference, owners.items[j]);
            const struct driver *rival = add_driver(&drivers, &it);
            if (!rival)
                continue;
            if (variable->first || !paths_is_temporary(hazards->circuit, variable))
                add_rivals(hazards, rival, &it);
            return;
        }
    }
}

/* If one driver is a constant, Verilator has replaced each use of the variable with that. So the
 * variable may matter whenever its module does. */
static bool may_matter(const struct circuit *circuit, const struct unit *unit,
                       const struct node *variable)
{
    return circuit_matters(circuit, variable->first ? unit->module : variable);
}

void hazards_find_rival_drivers(struct hazards *hazards, struct unit *unit)
{
    FOR_EACH_NODE (it, unit->module)
        if (is_users_variable(it) && may_matter(hazards->circuit, unit, it))
            find_rivals(hazards, unit, it);
}
