/* The statements and expressions of generated C++, which every pass works on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The comments say what `text` holds, and then list the operands. */
enum expression_kind {
    EXPRESSION_NUMBER, /* its digits */
    EXPRESSION_NAME,
    EXPRESSION_MEMBER,  /* the name of a member of the model's root */
    EXPRESSION_CAST,    /* the type; the value */
    EXPRESSION_UNARY,   /* the operator; the value */
    EXPRESSION_BINARY,  /* the operator; left and right */
    EXPRESSION_CHOICE,  /* the condition and the two values */
    EXPRESSION_INDEX,   /* the array and the index */
    EXPRESSION_CALL,    /* the function; the arguments */
    EXPRESSION_METHOD,  /* the method; the object and the arguments */
    EXPRESSION_LIST,    /* the items between braces */
    EXPRESSION_LITERAL, /* a string, a real number, or a token of unread text */
    EXPRESSION_UNREAD,  /* "()" if it was in brackets; its tokens, as literals, names and members */
    EXPRESSION_FIRED,   /* a vector of triggers; which word. `number` masks it. See regions.c. */
};

/* How often the trial evaluated an expression, found it not 0, and found it odd. */
struct profile {
    unsigned runs, truths, odds;
};

struct expression {
    enum expression_kind kind;
    const char *text;
    uint64_t number;
    struct expression **operands;
    int count;
    struct variable *variable; /* what a name or a member stands for, or NULL */
    const struct profile *profile;
};

enum statement_kind {
    STATEMENT_DECLARE, /* `target` is the name, and `text` the type */
    STATEMENT_ASSIGN,
    STATEMENT_EVALUATE, /* a call, or unread text */
    STATEMENT_IF,
    STATEMENT_WHILE,
    STATEMENT_DO,
    STATEMENT_BLOCK,
    STATEMENT_JUMP,  /* `text` is a goto, a break or a label */
    STATEMENT_GROUP, /* made by groups.c */
};

/* The writer treats a closed statement as one piece. It looks inside an open one, which has a rare
 * branch or has guards. Each value includes those before it. */
enum opening { IS_CLOSED, HAS_RARE_BRANCH, HAS_GUARDS };

struct block {
    struct statement **items;
    int count;
};

struct statement {
    enum statement_kind kind;
    const char *text;
    struct expression *target, *value; /* `value` is the condition, if there is one */
    struct block branches[2];          /* the body is the first, and an `else` the second */
    bool is_zeroed;                    /* a declaration that was followed by its zeroing */
    bool is_sealed; /* a block with a label or an initialised local, which must stay in one piece */

    /* The later passes fill these in. */
    struct uses *uses;
    double chances[2]; /* how likely each branch is to be taken */
    enum opening opening;
    struct group *group;
};

struct expression *expression_new(enum expression_kind kind, const char *text);
struct expression *expression_number(uint64_t value);
void expression_add(struct expression *expression, struct expression *operand);
/* Returns a new expression with its first operand. */
struct expression *expression_wrap(enum expression_kind kind, const char *text,
                                   struct expression *operand);
struct expression *expression_binary(struct expression *left, const char *sign,
                                     struct expression *right);
/* Takes off the casts and the hints, which change no value that Verilator gives them. */
struct expression *expression_core(struct expression *expression);
bool expression_is(const struct expression *expression, enum expression_kind kind,
                   const char *text);
struct statement *statement_new(enum statement_kind kind);
bool statement_is_loop(const struct statement *statement);
bool statement_is_label(const struct statement *statement);
void block_add(struct block *block, struct statement *statement);
void block_add_all(struct block *block, const struct block *more);
