/* Completes event lists that have no edge and leave out a signal that their block reads, such as
 * that of `always @(a) y = a & b;`. */
#pragma once

#include "command/verilog/adapt.h"

struct list_gaps {
    struct words names;
    bool needs_star;    /* one of the names, such as a memory's, cannot stand in a list */
    bool can_be_filled; /* the block does not feed on its own results, so it may run more often */
};

/* There are no names if the process has no such list. */
struct list_gaps event_list_find_gaps(const struct module *module, struct span process);
/* Makes each such block run as its hardware would. */
void event_lists_complete(struct adaptation *adaptation, const struct module *module);
