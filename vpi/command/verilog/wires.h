/* Follows a signal back through ports and plain assignments to where it is made, whatever its names
 * are on the way. It works on the outline, since its answers decide verdicts on Icarus too, where
 * there may be no tree. */
#pragma once

#include "command/verilog/outline.h"

/* One instance in the hierarchy, or a root. The path of one in a generate block lacks that block.
 */
struct scope {
    const struct scope *parent;
    const struct instance *instance;
    const struct module *module;
    const char *path;
    int depth;
    struct scope **children;      /* one for each of the module's instances, or NULL */
    struct name_set *steps;       /* what wire_trace has found of its wires */
    struct name_set *assignments; /* for reset_pins.c */
};

struct scopes {
    struct scope **items; /* parents come first */
    int count;
};

struct scopes scopes_list(const struct outline *outline, const struct words *roots);
/* The instance of this name in the scope, or NULL. */
const struct scope *scope_child(const struct scope *scope, const char *name);

struct wire {
    const struct scope *scope;
    const char *name;
};

/* In the order in which they make good clocks. */
enum wire_maker {
    MADE_OUTSIDE,    /* a pin, or what a testbench or a stand-in toggles */
    MADE_BY_DIVIDER, /* a register that inverts itself, or one bit of a wider one */
    MADE_BY_LOGIC,
};

struct wire_source {
    enum wire_maker maker;
    const char *pin;    /* that it comes from, or NULL */
    struct wire wire;   /* the last on the way that has one bit; its name is NULL if none has */
    struct words paths; /* of all on the way. A port that is given an expression is "SCOPE:PORT" */
};

/* The output of an instance that drives the whole wire. Its scope is NULL if there is none. */
struct wire wire_in_instance(struct wire wire);
/* The name may have a select after it. An input of `boundary`, which may be NULL, is a pin. */
struct wire_source wire_trace(const struct scope *scope, const struct token *name,
                              const struct scope *boundary);
/* What is connected to this port of the scope's instance; `first` is NULL if nothing is. For `.*`
 * and
 * `.port` it is a token that has the port's name. */
struct span scope_connection(const struct scope *scope, const char *port);
