#include "command/hardware/circuit.h"

#include <string.h>

#include "auto/board/pins.h"
#include "auto/board/speaker.h"
#include "auto/video_pins.h"
#include "base/memory.h"
#include "command/engines/declarations.h"
#include "command/project/top.h"

void nodes_add(struct nodes *nodes, const struct node *node)
{
    GROW(nodes->items, nodes->count);
    nodes->items[nodes->count++] = node;
}

static void nodes_add_new(struct nodes *nodes, const struct node *node)
{
    for (int i = 0; i < nodes->count; i++)
        if (nodes->items[i] == node)
            return;
    nodes_add(nodes, node);
}

struct nodes block_list_writes(const struct node *block)
{
    struct nodes bodies = {0}, writes = {0};
    nodes_add(&bodies, block);
    for (int i = 0; i < bodies.count; i++) {
        FOR_EACH_NODE (it, bodies.items[i]) {
            if (it->kind == NODE_REFERENCE && it->target && node_access(it) == ACCESS_WRITE)
                nodes_add(&writes, it);
            else if (it->kind == NODE_CALL && it->target && !node_is_expression(it))
                nodes_add_new(&bodies, it->target);
        }
    }
    return writes;
}

struct nodes circuit_list_blocks(const struct circuit *circuit, const struct node *statement)
{
    struct nodes places = {0}, blocks = {0};
    nodes_add(&places, statement);
    for (int i = 0; i < places.count; i++) {
        const struct node *block = node_enclosing(places.items[i], NODE_ALWAYS),
                          *task = node_enclosing(places.items[i], NODE_FUNCTION);
        struct nodes calls = task ? circuit_uses(circuit, task) : (struct nodes){0};
        if (block)
            nodes_add_new(&blocks, block);
        for (int j = 0; j < calls.count; j++)
            nodes_add_new(&places, calls.items[j]);
    }
    return blocks;
}

bool spot_matters(struct spot spot)
{
    return node_holds(spot.unit->module, spot.node) &&
           spot.unit->reaches[spot.node->serial - spot.unit->module->serial];
}

struct spot spot_inside(struct spot connection)
{
    const struct unit *unit = connection.unit;
    if (!unit->children || !node_holds(unit->module, connection.node))
        return (struct spot){0};
    struct unit *child = unit->children[connection.node->parent->serial - unit->module->serial];
    return (struct spot){child, child ? connection.node->target : NULL};
}

struct spot spot_outside(struct spot port)
{
    const struct node *connection = port.unit->instance ? port.unit->instance->first : NULL;
    while (connection && connection->target != port.node)
        connection = connection->next;
    return (struct spot){port.unit->parent, connection && connection->first ? connection : NULL};
}

const struct node *statement_of(const struct node *expression)
{
    const struct node *it = expression->parent;
    while (node_is_expression(it) || it->kind == NODE_ARGUMENT)
        it = it->parent;
    return it;
}

bool block_is_clocked(const struct node *block)
{
    if (block->kind != NODE_ALWAYS || !block->first || block->first->kind != NODE_EVENTS)
        return false;
    for (const struct node *event = block->first->first; event; event = event->next)
        if (event->edge != EDGE_ANY)
            return true;
    return false;
}

static void add_unit(struct circuit *circuit, const struct plan *plan, struct unit *parent,
                     const struct node *instance)
{
    struct unit *unit = NEW(struct unit);
    const struct node *module = instance ? instance->target : circuit->tree->root->first;
    const struct module *source = module_of_node(plan, module);
    bool is_hardware =
        source && plan_kind_of(plan, source) != SOURCE_STAND_IN && !module_is_testbench(source);
    *unit = (struct unit){module, instance, parent, .source = is_hardware ? source : NULL};
    unit->reaches = memory_zeroed(node_count(module), sizeof(bool));
    if (parent && !parent->children)
        parent->children = memory_zeroed(node_count(parent->module), sizeof *parent->children);
    if (parent)
        parent->children[instance->serial - parent->module->serial] = unit;
    GROW(circuit->units, circuit->unit_count);
    circuit->units[circuit->unit_count++] = unit;
}

/* Works back from the outputs, through all that decides their values. */
struct tracer {
    struct circuit *circuit;
    struct spot *waiting;
    int count;
};

static void mark(struct tracer *tracer, struct spot spot)
{
    if (!spot.node || !node_holds(spot.unit->module, spot.node) || spot_matters(spot))
        return;
    spot.unit->reaches[spot.node->serial - spot.unit->module->serial] = true;
    tracer->circuit->matters[spot.node->serial] = true;
    GROW(tracer->waiting, tracer->count);
    tracer->waiting[tracer->count++] = spot;
}

static void mark_reads(struct tracer *tracer, struct unit *unit, const struct node *whole)
{
    FOR_EACH_NODE (it, whole)
        if (it->kind == NODE_CALL ||
            (it->kind == NODE_REFERENCE && node_access(it) != ACCESS_WRITE))
            mark(tracer, (struct spot){unit, it->target});
}

static void follow_variable(struct tracer *tracer, struct spot variable)
{
    struct nodes uses = circuit_uses(tracer->circuit, variable.node);
    for (int i = 0; i < uses.count; i++)
        if (node_access(uses.items[i]) == ACCESS_WRITE)
            mark(tracer, (struct spot){variable.unit, statement_of(uses.items[i])});
    if (variable.node->port == PORT_INPUT || variable.node->port == PORT_INOUT)
        mark(tracer, spot_outside(variable));
}

static void mark_case_labels(struct tracer *tracer, struct spot choice)
{
    for (const struct node *item = choice.node->first; item; item = item->next) {
        if (item->kind != NODE_CASE_ITEM)
            continue;
        for (const struct node *it = item->first; it; it = it->next)
            if (node_is_expression(it))
                mark_reads(tracer, choice.unit, it);
    }
}

/* A statement depends on what it reads, and on each condition around it. */
static void follow_statement(struct tracer *tracer, struct spot spot)
{
    const struct node *node = spot.node;
    if (node->kind == NODE_CONNECTION)
        mark(tracer, spot_inside(spot));
    if (node_is_choice(node) || (node->kind == NODE_ALWAYS && node->first->kind == NODE_EVENTS))
        mark_reads(tracer, spot.unit, node->first);
    else if (node_is_assignment(node) || node->kind == NODE_CONNECTION || node->kind == NODE_CALL ||
             node->kind == NODE_FUNCTION)
        mark_reads(tracer, spot.unit, node);
    if (node->kind == NODE_CASE)
        mark_case_labels(tracer, spot);
    /* A task that sets a variable of the module does so wherever it is called. */
    if (strcmp(node->what, "task") == 0) {
        struct nodes calls = circuit_uses(tracer->circuit, node);
        for (int i = 0; i < calls.count; i++)
            mark(tracer, (struct spot){spot.unit, calls.items[i]});
    }
    mark(tracer, (struct spot){spot.unit, node->parent});
}

static bool is_seen_or_heard(const char *pin)
{
    return any_role_fits(pin) || pin_fits_device(pin) || pin_fits_led(pin) || speaker_fits(pin);
}

static bool is_named_in_flags(const struct plan *plan, const char *pin)
{
    struct words names = {0};
    for (int i = 0; i < plan->request->plusargs.count; i++)
        words_add_split(&names, plan->request->plusargs.items[i], "=,[]@");
    return words_have(&names, pin);
}

static bool is_watched(const struct plan *plan, const struct port *port)
{
    return port->direction == DIRECTION_OUT &&
           (is_seen_or_heard(port->name) || is_named_in_flags(plan, port->name));
}

/* If no output is known by its name, any of them may be the one that matters. */
static void mark_outputs(struct tracer *tracer, const struct plan *plan, struct unit *design)
{
    const struct module *source = design->source;
    const struct port *end = source->ports + source->port_count;
    bool has_watched = false;
    for (const struct port *it = source->ports; it < end; it++)
        has_watched |= is_watched(plan, it);
    bool takes_all = module_is_known_design(source) || (!has_watched && !plan->is_testbench);
    for (const struct port *it = source->ports; it < end; it++)
        if (takes_all ? it->direction == DIRECTION_OUT : is_watched(plan, it))
            mark(tracer, (struct spot){design, node_declared(design->module, it->name)});
}

/* Where the pins are serial, the picture is taken from the signals before the encoder. */
static void mark_inner_video(struct tracer *tracer, struct unit *unit)
{
    for (const struct node *it = unit->module->first; it; it = it->next)
        if (it->kind == NODE_VARIABLE && any_role_fits(it->name))
            mark(tracer, (struct spot){unit, it});
}

static void trace_from_outputs(struct circuit *circuit, const struct plan *plan)
{
    struct tracer tracer = {circuit};
    for (int i = 0; i < circuit->unit_count; i++) {
        struct unit *unit = circuit->units[i];
        if (unit->source && !(unit->parent && unit->parent->source))
            mark_outputs(&tracer, plan, unit);
        if (unit->source && module_has_serial_video(plan->top) &&
            !module_has_video_ports(plan->top))
            mark_inner_video(&tracer, unit);
    }
    for (int i = 0; i < tracer.count; i++) {
        if (tracer.waiting[i].node->kind == NODE_VARIABLE)
            follow_variable(&tracer, tracer.waiting[i]);
        else
            follow_statement(&tracer, tracer.waiting[i]);
    }
}

struct circuit circuit_make(const struct plan *plan, const struct design_tree *tree)
{
    size_t count = node_count(tree->root);
    struct circuit circuit = {tree, .uses = memory_zeroed(count, sizeof(struct nodes)),
                              .matters = memory_zeroed(count, sizeof(bool)),
                              .coverage = memory_zeroed(count, sizeof(enum coverage))};
    FOR_EACH_NODE (it, tree->root)
        if ((it->kind == NODE_REFERENCE || it->kind == NODE_CALL) && it->target)
            nodes_add(&circuit.uses[it->target->serial], it);
    add_unit(&circuit, plan, NULL, NULL);
    for (int i = 0; i < circuit.unit_count; i++)
        FOR_EACH_NODE (it, circuit.units[i]->module)
            if (it->kind == NODE_INSTANCE && it->target)
                add_unit(&circuit, plan, circuit.units[i], it);
    trace_from_outputs(&circuit, plan);
    return circuit;
}
