/* Knows which groups a change of each variable wakes, and where each local has to live. */
#pragma once

#include "command/engines/stepping/groups.h"

struct listener {
    const struct group *group;
    bool reads_first; /* It reads before it writes, so even its own write must wake it. */
};

/* The groups that depend on one variable. */
struct audience {
    struct listener *listeners;
    int count;
    const void *home; /* A local is declared in the innermost group, or else block, that uses it. */
    bool is_shared;   /* The local has several homes, so it is static and keeps its value. */
};

struct waking {
    struct audience *audiences; /* by the variable's number */
    int flag_count;
    bool *is_running; /* by flag: the group is around the statement that is being written */
};

struct waking waking_new(const struct variables *variables, int flag_count);
/* Takes note of the groups and the locals in a function's block. */
void waking_add_block(struct waking *waking, const struct block *block);
void waking_add_listener(struct waking *waking, const struct variable *variable,
                         struct listener listener);

/* Whether a group with a flag from `first` up to `end` listens to the variable. */
bool waking_has_listener(const struct waking *waking, const struct variable *variable, int first,
                         int end);

/* Each of these returns statements that set flags, or NULL if there are none to set. */
char *waking_for_change(const struct waking *waking, const struct variable *variable);
/* This one is for impure code, which wakes its own groups and the listeners of all that it
 * writes. */
char *waking_for_impure(const struct waking *waking, const struct uses *uses);
