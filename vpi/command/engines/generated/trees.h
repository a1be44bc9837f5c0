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
    EXPRESSION_UNREAD,  /* its tokens, as literals, names and members */
    EXPRESSION_FIRED, /* made by regions.c: a vector of triggers; which word. `number` is a mask */
};

/* What a trial has seen of an expression. */
struct sightings {
    unsigned runs, truths, odds; /* how often it was worked out, was not 0, and was odd */
};

struct expression {
    enum expression_kind kind;
    const char *text;
    uint64_t number;
    struct expression **operands;
    int count;
    struct variable *variable; /* that a name, a member or a word of an array stands for, or NULL */
    const struct sightings *seen;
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

/* What a statement has inside it. Each includes those before it. */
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
    double chances[2]; /* that each branch is taken */
    enum opening opening;
    struct group *group;
};

struct expression *expression_new(enum expression_kind kind, const char *text);
struct expression *expression_number(uint64_t value);
void expression_add(struct expression *expression, struct expression *operand);
/* Takes off the casts and the hints, which change no value that Verilator gives them. */
struct expression *expression_core(struct expression *expression);
bool expression_is(const struct expression *expression, enum expression_kind kind,
                   const char *text);
struct statement *statement_new(enum statement_kind kind);
void block_add(struct block *block, struct statement *statement);
void block_add_all(struct block *block, const struct block *more);
