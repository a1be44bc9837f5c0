/* Finds the parts of a time step in a model. Every version of Verilator evaluates in this way,
 * though each arranges it in other functions:
 *
 *     run the logic that reads inputs;
 *     repeat:
 *         set a trigger for each source that differs from its past value, and update the pasts;
 *         resume the processes, and run the active blocks, that wait for those triggers;
 *         if no trigger was set, run the updating blocks for all those set since they last ran.
 */
#pragma once

#include "command/engines/generated/uses.h"

/* Triggers and flags are bits in words of this size. */
enum { WORD_BITS = 64 };

/* A source is an expression whose edges trigger blocks. Its past is the variable that holds its
 * previous value, and is updated by `past = value`. */
struct source {
    struct variable *past;
    struct expression *value;
    int kind; /* see enum model_source_kind */
};

struct regions {
    struct variables variables;
    const char *unknown; /* why the model cannot be run from these parts, or NULL */

    struct block of_inputs; /* the logic that reads inputs */
    bool inputs_loop;       /* that logic may need more than one pass */

    int words;             /* in a vector of triggers */
    struct block triggers; /* assignments to an EXPRESSION_FIRED, whose bits are to be ORed in */
    struct source *sources;
    int source_count;
    struct block acknowledgements; /* all else that makes a trigger fire only once */

    /* Each statement is an `if` whose condition ORs some EXPRESSION_FIRED. */
    struct block active, updating;
    uint64_t *active_triggers; /* the mask of the triggers that any active block waits for */
    struct block waits; /* In each of these, `target` is the queue of the processes that wait. */
};

struct regions *regions_find(const struct code *code);
/* Returns the root's function of this name, such as "eval_nba", or NULL. */
const struct function *regions_function(const struct regions *regions, const char *name);
