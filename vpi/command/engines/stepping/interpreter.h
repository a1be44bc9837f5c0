/* Runs generated code slowly and roughly, and counts what happens. It serves only to learn rates,
 * so it need not be exact: a function that it does not know gives a hash of its arguments, a large
 * array is folded, and a memory starts with noise. */
#pragma once

#include "command/engines/generated/regions.h"

/* What a variable holds, and what has happened to it while the interpreter counted. */
struct cell {
    uint64_t *words, mask;
    int count;
    uint64_t settled; /* its value when the latest edge had been dealt with */
    uint64_t hash;    /* which stands for the value of an array */
    bool is_dirty;
    unsigned changes, rewrites; /* from one edge to the next; by any assignment */
    unsigned steps;             /* by 1, whether it was counting or not */
    bool is_falling;            /* at its latest step */
};

struct interpreter {
    const struct regions *regions;
    struct cell *cells; /* by the variable's number */
    struct cell **dirty;
    int dirty_count;
    uint64_t *fired, *fresh; /* the words of the triggers that blocks test */
    struct name_set tables;
    bool is_counting;
    int blocks_entered; /* that are never split, so that only their result counts */
    int64_t fuel;       /* each operation takes one, and loops stop once there is none */
};

struct operation;

struct interpreter *interpreter_new(const struct regions *regions);
/* Prepares statements, and gives each of their expressions a record of what is seen of it. */
struct operation *interpreter_prepare(struct interpreter *interpreter, const struct block *block);
void interpreter_run(struct interpreter *interpreter, struct operation *first);
void interpreter_set(struct interpreter *interpreter, struct cell *cell, uint64_t value);
/* Call once an edge has been dealt with. */
void interpreter_note_changes(struct interpreter *interpreter);
/* The same number always gives the same noise. */
uint64_t interpreter_noise(uint64_t number);
