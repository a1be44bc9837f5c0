/* Lists the variables that generated code reads and writes. In doubt, it lists too many. */
#pragma once

#include "command/engines/generated/variables.h"

/* STAY_AWAKE(flag, value) is the value, and counts as pure. See laziness.h. */
#define STAY_AWAKE "STAY_AWAKE"

struct use {
    struct variable *variable;
    bool is_read, is_written;
};

struct uses {
    struct use *items; /* one for each variable */
    int count;
    int cost; /* about one for each of the processor's instructions */
    /* It prints, calls the host, or reads the time or anything else that is no plain variable. So
     * it may do something new though no variable has changed. */
    bool is_impure;
    bool is_unbounded; /* it calls more of the model, which may write any variable */
};

/* The result is kept with the statement. */
const struct uses *uses_of(struct statement *statement);
/* The same for a statement's heading, which leaves out the statements inside it. This is not
 * kept. */
struct uses uses_of_heading(const struct statement *statement);
struct uses uses_of_block(const struct block *block);
struct uses uses_of_expression(const struct expression *expression);
/* Lists the variables that a block may read before it has written them. */
struct uses uses_exposed(const struct block *block);
/* Returns the array that an assignment, or a call of Verilator's arithmetic, writes to; or NULL. */
struct expression *uses_target(const struct statement *statement);
/* Adds to a plain list of variables. */
void uses_append(struct uses *uses, struct variable *variable);
