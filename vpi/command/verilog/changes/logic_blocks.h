/* Inspects the tokens of a block of combinational logic: what it reads, and whether it is safe to
 * run it more often. */
#pragma once

#include "command/verilog/outline.h"

/* The star or the bracket after `always @`, if no edge is in the list; or NULL. */
const struct token *logic_event_list(const struct module *module, struct span process);

struct spans {
    struct span *items;
    int count;
};

/* The text, and then that of each function and task that it calls, directly or not. */
struct spans logic_with_callees(const struct module *module, struct span text);
/* Adds the names that the text reads, and neither declares nor sets. */
void logic_add_names_read(struct name_set *read, struct span text);
/* Whether running the statement once more changes no variable: it waits for nothing, and reads none
 * of its own results before it has set them. */
bool logic_settles(const struct module *module, struct span statement);
/* Whether it calls a system task, or a system function that has an effect. */
bool logic_has_effects(const struct module *module, struct span statement);
