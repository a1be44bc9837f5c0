/* Finds what drives each net, and which nets are one bus through ports. A net here is a declaration
 * in the source, so it stands for all the copies that parameters and generate loops make of it. */
#pragma once

#include "command/tree/tree.h"

/* A place in the source that drives a net, or a part of it. */
struct net_driver {
    const struct node *reference;
    const struct node *by; /* an assignment, or an instance's connection */
    bool has_z;            /* the value that it assigns may be Z */
};

struct net {
    const struct node *variable;
    struct net_driver *drivers;
    int driver_count;
    bool may_float;     /* one of its drivers may give a Z */
    bool is_passed_up;  /* it is a port, whose drivers count among those of the net outside */
    struct net *joined; /* leads to the net that stands for the bus; see net_bus */

    /* These hold for the whole bus. */
    bool is_shared; /* some bit has two drivers */
    bool is_pulled;
    bool keeps_z; /* it is compared with Z, is a wand or a wor, or passes a Z to a bus that needs it
                   */
    const struct token *obstacle; /* the code that stops the bus from being guarded, or NULL */
};

struct nets {
    struct net **items;
    int count;
    struct net **at_token; /* the net that each token declares, or NULL */
    const struct token *first_token;
};

struct nets nets_list(const struct design_tree *tree);
/* Returns NULL for a constant, and for a variable that Verilator has added. */
struct net *nets_find(const struct nets *nets, const struct node *variable);
/* The one net that stands for all those which ports join to this one. */
struct net *net_bus(struct net *net);
/* Whether it is an `assign`, a gate or a connection, rather than a statement in a block. */
bool driver_is_continuous(const struct net_driver *driver);
