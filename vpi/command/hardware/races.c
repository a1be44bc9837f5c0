/* Finds races: values that one clocked block sets with `=`, and that another reads at the same
 * edge. The language lets either block run first. */
#include <string.h>

#include "base/memory.h"
#include "command/hardware/hazards.h"
#include "command/hardware/paths.h"

/* The port or the continuous assignment's value that drives a variable, or a spot with no node. */
static struct spot find_source(const struct circuit *circuit, struct spot variable)
{
    struct spot outside =
        variable.node->port == PORT_INPUT ? spot_outside(variable) : (struct spot){0};
    if (outside.node)
        return (struct spot){outside.unit, outside.node->first};
    struct nodes uses = circuit_uses(circuit, variable.node);
    for (int i = 0; i < uses.count; i++) {
        const struct node *by = uses.items[i]->parent;
        if (node_access(uses.items[i]) != ACCESS_WRITE)
            continue;
        if (by->kind == NODE_CONNECTION)
            return spot_inside((struct spot){variable.unit, by});
        if (by->kind == NODE_ASSIGN_WIRE)
            return (struct spot){variable.unit, by->first};
    }
    return (struct spot){0};
}

/* Returns a key that is the same for all events on one edge of one clock, whatever ports and wires
 * that clock has come through. */
static char *name_event(const struct circuit *circuit, struct unit *unit, const struct node *event)
{
    enum { MOST_STEPS = 64 };
    struct spot clock = {unit, event->first};
    for (int i = 0; i < MOST_STEPS; i++) {
        if (clock.node->kind == NODE_REFERENCE && clock.node->target)
            clock.node = clock.node->target;
        struct spot source =
            clock.node->kind == NODE_VARIABLE ? find_source(circuit, clock) : (struct spot){0};
        if (!source.node)
            break;
        clock = source;
    }
    bool is_bit = clock.node->kind == NODE_BITS && clock.node->first->target;
    return string_format("%p %d %d %d", (void *)clock.unit,
                         is_bit ? clock.node->first->target->serial : clock.node->serial,
                         is_bit ? node_number(clock.node->first->next) : 0, event->edge);
}

static bool is_used_in_body(const struct circuit *circuit, const struct node *block,
                            const struct node *event)
{
    const struct node *signal = node_selected(event->first), *events = block->first;
    if (!signal || !signal->target)
        return false;
    struct nodes uses = circuit_uses(circuit, signal->target);
    for (int i = 0; i < uses.count; i++)
        if (node_holds(block, uses.items[i]) && !node_holds(events, uses.items[i]))
            return true;
    return false;
}

/* Of several events, the clock is the one that the statements do not test. */
static char *name_clock(const struct circuit *circuit, struct spot block)
{
    const struct node *clock = block.node->first->first;
    while (clock->next && is_used_in_body(circuit, block.node, clock))
        clock = clock->next;
    return clock->first ? name_event(circuit, block.unit, clock) : "";
}

/* Follows a value through logic and ports, as far as the clocked blocks that read it. */
struct spread {
    const struct circuit *circuit;
    struct spot writer;
    const char *clock;
    struct name_set seen;
    struct spot *variables;
    int count;
};

static void add_variable(struct spread *spread, struct spot variable)
{
    if (!variable.node || !spot_matters(variable) ||
        !name_set_add_new(&spread->seen,
                          string_format("%p %d", (void *)variable.unit, variable.node->serial)))
        return;
    GROW(spread->variables, spread->count);
    spread->variables[spread->count++] = variable;
}

static void add_written(struct spread *spread, struct spot statement)
{
    if (!statement.node)
        return;
    FOR_EACH_NODE (it, statement.node)
        if (it->kind == NODE_REFERENCE && node_access(it) == ACCESS_WRITE)
            add_variable(spread, (struct spot){statement.unit, it->target});
}

/* Returns whether this read is one that races. If it is in logic, what that drives is added. */
static bool follow_read(struct spread *spread, struct spot read)
{
    const struct node *block = node_enclosing(read.node, NODE_ALWAYS),
                      *by = statement_of(read.node);
    if (by->kind == NODE_CASE_ITEM)
        by = by->parent;
    if (by->kind == NODE_EVENT || !spot_matters((struct spot){read.unit, by}) ||
        paths_set_before(spread->circuit, read.node))
        return false;
    if (block && block_is_clocked(block)) {
        bool is_writer = block == spread->writer.node && read.unit == spread->writer.unit;
        if (is_writer || !read.unit->source)
            return false;
        const char *clock = name_clock(spread->circuit, (struct spot){read.unit, block});
        return strcmp(clock, spread->clock) == 0;
    }
    if (by->kind == NODE_CONNECTION)
        add_variable(spread, spot_inside((struct spot){read.unit, by}));
    else
        add_written(spread, (struct spot){read.unit, by});
    return false;
}

static const struct node *find_racing_read(struct spread *spread, const struct node *variable)
{
    int next = spread->count;
    add_variable(spread, (struct spot){spread->writer.unit, variable});
    for (; next < spread->count; next++) {
        struct spot it = spread->variables[next];
        struct nodes uses = circuit_uses(spread->circuit, it.node);
        for (int i = 0; i < uses.count; i++)
            if (node_access(uses.items[i]) == ACCESS_READ && uses.items[i]->at &&
                follow_read(spread, (struct spot){it.unit, uses.items[i]}))
                return uses.items[i];
        if (it.node->port == PORT_OUTPUT)
            add_written(spread, spot_outside(it));
    }
    return NULL;
}

/* One line for each block is enough, since the fix is the same for all its assignments. */
static void find_race_from(struct hazards *hazards, struct spot block)
{
    struct spread spread = {hazards->circuit, block, name_clock(hazards->circuit, block)};
    struct nodes writes = block_list_writes(block.node);
    for (int i = 0; i < writes.count; i++) {
        const struct node *it = writes.items[i];
        bool is_blocking =
            it->at && is_users_variable(it->target) && statement_of(it)->kind == NODE_ASSIGN;
        if (!is_blocking)
            continue;
        if (hazards_find(hazards, HAZARD_RACE, it->at))
            return; /* it has been found in another instance */
        const struct node *read = find_racing_read(&spread, it->target);
        if (!read)
            continue;
        const char *how =
            strcmp(read->name, it->name) == 0 ? "it" : string_format("it through %s", read->name);
        hazards_add(hazards, HAZARD_RACE, it->at, it->name,
                    string_format(NAMES " is set with =, and %s reads %s at the same clock edge\n"
                                        "that is a race: a board gives the old value, and a "
                                        "simulator may give the new one; write <=",
                                  hazard_name_place(read->at, it->at), how));
        return;
    }
}

void hazards_find_races(struct hazards *hazards, struct unit *unit)
{
    FOR_EACH_NODE (it, unit->module)
        if (block_is_clocked(it) && spot_matters((struct spot){unit, it}))
            find_race_from(hazards, (struct spot){unit, it});
}
