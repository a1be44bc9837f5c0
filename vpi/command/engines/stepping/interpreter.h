/* Runs generated code slowly and roughly, and counts what happens. It serves only to learn rates,
 * so it need not be exact: a function that it does not know gives a hash of its arguments, a large
 * array is folded, and a memory starts with noise. */
#pragma once

#include "command/engines/generated/regions.h"

/* What a variable holds, and what has happened to it while the interpreter counted. */
struct cell {
    uint64_t *words, mask;
    int count;
    uint64_t settled;  /* its value after the latest edge */
    uint64_t hash;     /* a hash of an array's words, which stands for its value */
    bool is_dirty;     /* It has been changed since the latest edge. */
    unsigned changes;  /* how often it has differed from one edge to the next */
    unsigned rewrites; /* how often an assignment has changed it */
    unsigned steps;    /* how often it has gone up or down by 1, even while not counting */
    bool is_falling;   /* Its latest step was down. */
};

struct interpreter {
    const struct regions *regions;
    struct cell *cells; /* by the variable's number */
    struct cell **dirty;
    int dirty_count;
    uint64_t *fired, *fresh; /* the words of the triggers that blocks test */
    struct name_set tables;  /* Each value is the cell of one of Verilator's constant tables. */
    bool is_counting;
    int blocks_entered; /* the depth in loops and sealed blocks, where no rewrite is counted */
    int64_t fuel;       /* Each operation takes one unit, and loops stop once there is none. */
};

/* Binary operators come before OP_NOT, and all operators before OP_NUMBER. */
enum op {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_LEFT,
    OP_RIGHT,
    OP_BELOW,
    OP_AT_MOST,
    OP_ABOVE,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_BOTH,
    OP_EITHER,
    OP_NOT,
    OP_INVERT,
    OP_COPY,
    OP_PARITY,
    OP_HASH,
    OP_NUMBER,
    OP_READ,
    OP_FIRED,
    OP_CHOOSE,
    OP_SIGN,
    OP_ASSIGN,
    OP_FIRE,
    OP_IF,
    OP_WHILE,
    OP_BLOCK,
    OP_JUMP,
    OP_LABEL,
};

struct operation {
    enum op op;
    bool tests_last;             /* The loop is a do-while. */
    uint64_t number;             /* the value of OP_NUMBER, or the sign bit of OP_SIGN */
    uint64_t mask;               /* the bits that the result's type has in C++ */
    struct operation *a, *b, *c; /* the operands or the branches, and then the condition */
    struct operation *next;
    struct cell *cell; /* what is read or assigned, at the index `a` if it is an array */
    uint64_t *triggers;
    const char *label; /* the text of a jump, or of the goto that leads to a label */
    struct profile profile;
};

/* operations.c. Prepares statements, and gives each of their expressions a profile. */
struct operation *interpreter_prepare(struct interpreter *interpreter, const struct block *block);

struct interpreter *interpreter_new(const struct regions *regions);
void interpreter_run(struct interpreter *interpreter, struct operation *first);
void interpreter_set(struct interpreter *interpreter, struct cell *cell, uint64_t value);
/* Call once an edge has been dealt with. */
void interpreter_note_changes(struct interpreter *interpreter);
/* The same number always gives the same noise. */
uint64_t interpreter_noise(uint64_t number);
