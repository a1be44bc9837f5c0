/* Finds what drives each net, and which nets are one bus through ports. A net here is a declaration
 * in the source, so it stands for all the copies that parameters and generate loops make of it. */
#pragma once

#include "command/tree/tree.h"

/* A place in the source that drives a net, or a part of it. */
struct net_driver {
    const struct node *reference;
    const struct node *by; /* an assignment, or an instance's connection */
    bool has_z;
};

struct net {
    const struct node *variable;
    struct net_driver *drivers;
    int driver_count;
    bool may_float;
    bool is_passed_up;  /* it is a port, whose drivers count among those of the net outside */
    struct net *joined; /* leads to the net that stands for the bus; see net_bus */

    /* These hold for the whole bus. */
    bool is_shared; /* some bit has two drivers */
    bool is_pulled;
    bool keeps_z; /* the source tells a Z from an X, or says how drivers are to be weighed */
    const struct token *obstacle; /* to resolving it, or NULL */
};

struct nets {
    struct net **items;
    int count;
    struct net **at_token;
    const struct token *first_token;
};

struct nets nets_list(const struct design_tree *tree);
/* NULL unless the variable is the source's own. */
struct net *nets_find(const struct nets *nets, const struct node *variable);
struct net *net_bus(struct net *net);
/* Whether it is `assign`, a gate or a connection, and no statement of a block. */
bool driver_is_continuous(const struct net_driver *driver);
