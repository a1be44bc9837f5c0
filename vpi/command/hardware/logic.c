/* Finds blocks that are meant as combinational logic, but would be something else on a board:
 * loops, latches, and event lists that leave a signal out. */
#include <string.h>

#include "command/hardware/hazards.h"
#include "command/hardware/paths.h"
#include "command/verilog/changes/event_lists.h"

/* A block that waits in its middle is only for simulation. */
static bool is_meant_as_logic(const struct node *block)
{
    if (block->kind == NODE_ASSIGN_WIRE)
        return true;
    if (block->kind != NODE_ALWAYS || block_is_clocked(block) || !block->at ||
        token_is(block->at, "always_latch"))
        return false;
    FOR_EACH_NODE (it, block)
        if (node_waits(it))
            return false;
    return true;
}

static char *describe_latch(const struct node *block, const struct node *gap)
{
    const char *place = hazard_name_place(gap->at, block->at);
    char *cause = node_is_assignment(gap)
                      ? string_format("%s keeps the old value, or a part of it", place)
                      : string_format("the %s at %s has a path that sets nothing",
                                      gap->kind == NODE_IF ? "if" : "case", place);
    return string_format("this logic makes a latch of " NAMES
                         ", since %s\non a board a latch keeps its old value, and can catch a "
                         "glitch: give it a value on every path",
                         cause);
}

/* As in `n = n + 1`. */
static bool feeds_on_itself(const struct circuit *circuit, const struct node *target)
{
    const struct node *assignment = target->parent;
    if (!node_is_assignment(assignment) || !words_include("add sub not", assignment->first->what))
        return false;
    for (const struct node *it = assignment->first->first; it; it = it->next)
        if (it->kind == NODE_REFERENCE && it->target == target->target &&
            !paths_set_before(circuit, it))
            return true;
    return false;
}

static void find_latches_in(struct hazards *hazards, const struct node *block)
{
    const struct circuit *circuit = hazards->circuit;
    struct nodes writes = block_list_writes(block);
    struct name_set seen = {0};
    for (int i = 0; i < writes.count; i++) {
        const struct node *it = writes.items[i], *variable = it->target;
        if (!is_users_variable(variable) || !circuit_matters(circuit, variable))
            continue;
        if (node_holds(block, it) && feeds_on_itself(circuit, it)) {
            hazards_add(hazards, HAZARD_LOOP, block->at, it->name,
                        "this logic makes " NAMES
                        " from its own value, with no clock edge\non a board that is a loop of "
                        "gates, and not a register: count in always @(posedge ...)");
            name_set_add(&seen, it->name);
        }
        if (!name_set_add_new(&seen, it->name))
            continue;
        const struct node *gap = paths_find_gap(circuit, block, variable);
        if (gap && gap->at && !paths_is_temporary(circuit, variable))
            hazards_add(hazards, HAZARD_LATCH, block->at, it->name, describe_latch(block, gap));
    }
}

void hazards_find_latches(struct hazards *hazards, struct unit *unit)
{
    FOR_EACH_NODE (it, unit->module)
        if (circuit_matters(hazards->circuit, it) && it->at && is_meant_as_logic(it))
            find_latches_in(hazards, it);
}

static bool may_change(const struct circuit *circuit, const struct node *variable)
{
    struct nodes uses = circuit_uses(circuit, variable);
    for (int i = 0; i < uses.count; i++) {
        const struct node *by = statement_of(uses.items[i]);
        bool is_fixed = node_enclosing(by, NODE_INITIAL) ||
                        (by->kind == NODE_ASSIGN_WIRE && by->first->kind == NODE_CONSTANT);
        if (node_access(uses.items[i]) == ACCESS_WRITE && !is_fixed)
            return true;
    }
    return variable->port == PORT_INPUT || variable->port == PORT_INOUT;
}

static const char *describe_gaps(const struct plan *plan, struct list_gaps gaps)
{
    const char *advice = "and so does this run: write always @*";
    if (!gaps.can_be_filled)
        advice = "and this block then feeds on its own result: use a clock edge";
    else if (plan->is_testbench)
        advice = "and a simulator keeps an old value: write always @*";
    return string_format("this block reads " NAMES
                         ", which its event list lacks\na board ignores the list, %s",
                         advice);
}

/* The tree's lists have been completed, so the gaps are taken from the source. */
void hazards_find_event_lists(struct hazards *hazards, struct unit *unit)
{
    const struct module *source = unit->source;
    FOR_EACH_NODE (block, unit->module) {
        if (block->kind != NODE_ALWAYS || !circuit_matters(hazards->circuit, block) ||
            !is_meant_as_logic(block))
            continue;
        for (const struct span *it = source->processes;
             it < source->processes + source->process_count; it++) {
            if (it->first->line != block->at->line ||
                strcmp(it->first->origin->path, block->at->origin->path) != 0)
                continue;
            struct list_gaps gaps = event_list_find_gaps(source, *it);
            for (int i = 0; i < gaps.names.count; i++) {
                const struct node *variable = node_look_up(block->parent, gaps.names.items[i]);
                if (variable && circuit_matters(hazards->circuit, variable) &&
                    may_change(hazards->circuit, variable))
                    hazards_add(hazards, HAZARD_EVENT_LIST, it->first, variable->name,
                                describe_gaps(hazards->plan, gaps));
            }
        }
    }
}
