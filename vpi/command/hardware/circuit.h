/* The tree as a circuit: its instances, the places that use each variable, and the logic that
 * matters because it reaches the picture, the sound or a device. */
#pragma once

#include "command/plan.h"
#include "command/tree/tree.h"

struct nodes {
    const struct node **items;
    int count;
};

void nodes_add(struct nodes *nodes, const struct node *node);

/* One instance of a module. */
struct unit {
    const struct node *module, *instance; /* the top has no instance */
    struct unit *parent;
    struct unit **children; /* by the serial of an instance in the module; NULL if it has none */
    const struct module *source; /* NULL unless it is the user's hardware */
    bool *reaches; /* for each node of the module, by serial: whether it reaches an output */
};

struct circuit {
    const struct design_tree *tree;
    struct unit **units; /* parents come first */
    int unit_count;
    struct nodes *uses; /* by a declaration's serial, in the order of the tree */
    bool *matters;      /* by serial: whether it reaches an output in any instance */
    /* By the serial of an `if` or a `case`. paths.c keeps its answers here. */
    enum coverage { COVERAGE_UNKNOWN, COVERAGE_PARTIAL, COVERAGE_FULL } * coverage;
};

/* A node in one instance of its module. */
struct spot {
    struct unit *unit;
    const struct node *node;
};

struct circuit circuit_make(const struct plan *plan, const struct design_tree *tree);

static inline struct nodes circuit_uses(const struct circuit *circuit, const struct node *variable)
{
    return circuit->uses[variable->serial];
}

static inline bool circuit_matters(const struct circuit *circuit, const struct node *node)
{
    return circuit->matters[node->serial];
}

/* The references that a block or a task writes, with those of the tasks that it calls. */
struct nodes block_list_writes(const struct node *block);
/* The always blocks in which a statement runs: its own, or those that call its task. */
struct nodes circuit_list_blocks(const struct circuit *circuit, const struct node *statement);

/* Whether the node is in the unit's module, and matters in this instance. */
bool spot_matters(struct spot spot);
/* The port that a connection leads to, inside its instance. The node is NULL if it is not known. */
struct spot spot_inside(struct spot connection);
/* The connection that leads to a port, outside its instance. The node is NULL if there is none. */
struct spot spot_outside(struct spot port);
/* The assignment, connection, call, condition or event that an expression is a part of. */
const struct node *statement_of(const struct node *expression);
bool block_is_clocked(const struct node *block);
