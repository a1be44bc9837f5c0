/* Follows a signal back through ports and plain assignments to where it is made, whatever its names
 * are on the way. It works on the outline, since its answers decide verdicts on Icarus too, where
 * there may be no tree. */
#pragma once

#include "command/verilog/outline.h"

/* One instance in the hierarchy, or a root. Its path leaves out any generate blocks. */
struct scope {
    const struct scope *parent;
    const struct instance *instance;
    const struct module *module;
    const char *path;
    int depth;
    struct scope **children;      /* one for each of the module's instances, or NULL */
    struct name_set *steps;       /* wire_trace's cache of where each wire comes from */
    struct name_set *assignments; /* reset_pins.c's cache of where each name is assigned */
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

/* What makes a wire's value. The earlier in this list, the better the wire is as a clock. */
enum wire_maker {
    MADE_OUTSIDE,    /* a pin, or what a testbench or a stand-in toggles */
    MADE_BY_DIVIDER, /* a register that inverts itself, or one bit of a wider one */
    MADE_BY_LOGIC,
};

struct wire_source {
    enum wire_maker maker;
    const char *pin; /* the top's input that the signal comes from, or NULL */
    /* The last wire on the way back before any select is taken. Its name is NULL if the first name
     * already has a select. */
    struct wire wire;
    /* The path of each wire on the way. A port that is given an expression is "SCOPE:PORT". */
    struct words paths;
};

/* The output of an instance that drives the whole wire. Its scope is NULL if there is none. */
struct wire wire_in_instance(struct wire wire);
/* The name may have a select after it. An input of `boundary`, which may be NULL, is a pin. */
struct wire_source wire_trace(const struct scope *scope, const struct token *name,
                              const struct scope *boundary);
/* What is connected to this port of the scope's instance; `first` is NULL if nothing is. For `.*`
 * and `.port`, it is a token that has the port's name. */
struct span scope_connection(const struct scope *scope, const char *port);
/* The expression in one item of a connection list: "net", ".port(net)" or ".port". If the port is
 * left open, `last` comes before `first`. */
struct span connection_expression(const struct token *item);
