/* Binds each name in generated code to a variable, which collects what the passes learn of it. */
#pragma once

#include "command/engines/generated/reader.h"

struct variable {
    const char *name;     /* as Verilator has it */
    const char *spelling; /* in the code that gamevpi writes */
    const char *type;
    int number;     /* its place in the list, so that a pass can keep an array beside it */
    int width;      /* the bits in one word */
    int dimensions; /* This is 0 for a vector of up to 64 bits. A wider vector is an array. */
    double length;  /* the words in all its dimensions together */
    bool is_plain;  /* It holds bits and nothing else, unlike a string or an event. */
    bool is_local, is_zeroed, is_memory;
    bool is_input; /* It is an input of the top. */

    bool is_used_whole;    /* Some code uses it whole, or with an index that is not constant. */
    struct name_set words; /* If it is not used whole, each of its words is a variable here. */
    int slot;              /* its place in the latest list of uses that was made */

    uint64_t largest_limit;       /* the largest constant that it is compared with */
    const struct variable *timer; /* the long counter whose value it has, or will have; or NULL */
    bool feeds_parity;            /* Its bits are XORed, as in a shift register that makes noise. */
    bool is_clock;                /* The host is likely to toggle it. */

    /* These are rates, in times for each clock of the trial. */
    double changes;  /* how often it differs after an edge */
    double rewrites; /* how often an assignment changes it */
    double resets;   /* how often an unguarded default value undoes an override */
};

struct variables {
    const struct code *code;
    struct variable **items;
    int count;
    struct name_set members;
};

struct variable *variables_add(struct variables *variables, const char *name, const char *type,
                               bool is_local);
/* Returns NULL if the root has no such member. */
struct variable *variables_member(struct variables *variables, const char *name);
/* Reads a function, with those of the root that it calls put in place of the calls. Declarations
 * and plain blocks are dissolved, since each local has become a variable with a name of its own. */
struct block variables_read(struct variables *variables, const struct function *function);
/* Makes a variable of each word of the arrays that these blocks only index by constants. */
void variables_split(struct variables *variables, const struct block *const *blocks, int count);
struct expression *variables_mention(struct variable *variable);
struct statement *variables_assignment(struct variable *target, struct expression *value);
/* Returns the variable that an expression is, or is a word of; or NULL. */
struct variable *variable_under(const struct expression *expression);

/* These call `visit` for each expression, and then for its operands if it returns true. */
typedef bool expression_visitor(struct expression *expression, void *context);
void expression_visit(struct expression *expression, expression_visitor *visit, void *context);
void statement_visit(const struct statement *statement, expression_visitor *visit, void *context);
void block_visit(const struct block *block, expression_visitor *visit, void *context);
