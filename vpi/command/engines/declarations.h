/* Looks up declarations in the tree for the Verilator host, since a compiled model has lost
 * them. */
#pragma once

#include "command/engines/engine.h"
#include "verilator/simulation.h"

/* Returns the outline's module that matches a module of the tree, or NULL. */
const struct module *module_of_node(const struct plan *plan, const struct node *module);
/* These two are the callbacks of a struct simulation_setting. The context is the build. */
struct declared declarations_look_up(void *context, const char *scope, const char *name);
bool declarations_find_constant(void *context, const char *scope, const char *name,
                                uint64_t *value);
