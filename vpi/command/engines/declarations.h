/* Tells the Verilator host what the source declares and the model has forgotten, from the tree. */
#pragma once

#include "command/engines/engine.h"
#include "verilator/simulation.h"

/* The outline's module for one of the tree's, or NULL. */
const struct module *module_of_node(const struct plan *plan, const struct node *module);
/* These two fill a struct simulation_setting. The context is the build. */
struct declared declarations_look_up(void *context, const char *scope, const char *name);
bool declarations_find_constant(void *context, const char *scope, const char *name,
                                uint64_t *value);
