/* Finds the selects whose index may be out of range. The tree says which names are read or written
 * while the design runs, and what their types are. The tokens give the brackets that follow. */
#pragma once

#include "command/tree/tree.h"

enum index_form { ONE_INDEX, UP_FROM, DOWN_FROM, BETWEEN }; /* [a], [a+:b], [a-:b] and [a:b] */

/* One pair of brackets. */
struct index {
    const struct token *open;
    enum index_form form;
    struct span a, b;
    bool is_of_fixed_size; /* what it selects from is no queue or string */
    bool needs_guard;
    bool has_effect; /* evaluating it changes something, so that must happen just once */
};

/* A name with all that picks a part of it, as in uut.sprites[n].rows[y][x+:2]. */
struct select {
    struct span whole;
    const struct node *name; /* `sprites` in the example; NULL if Verilator has folded it */
    enum access access;
    struct index *indices;
    int index_count;
    bool is_bits;      /* it gives no real, string or array */
    bool is_two_state; /* its type has no X, so an index out of range gives 0 */
};

struct selects {
    struct select *items; /* in the order of the text */
    int count;
};

struct selects selects_list(const struct design_tree *tree);
/* The first token of the name that ends here, with its dots and selects. */
const struct token *path_start(const struct token *last);
