/* The tree is the design as Verilator has elaborated it: one module for each set of parameters,
 * with generate blocks unfolded, constants folded, names resolved and a type on each expression.
 *
 *     always @(posedge clk) q <= m[i];     NODE_ALWAYS
 *                                            NODE_EVENTS > NODE_EVENT > NODE_REFERENCE clk
 *                                            NODE_ASSIGN_LATER
 *                                              NODE_WORD > NODE_REFERENCE m, NODE_REFERENCE i
 *                                              NODE_REFERENCE q
 *
 * It is not the source's syntax. Verilator may merge, move or drop an operator or a select. A name
 * that it keeps has its own token, so edits start from names. */
#pragma once

#include <stdlib.h>

#include "base/name_set.h"
#include "command/verilog/outline.h"

enum type_kind {
    TYPE_OPAQUE, /* a real, a string, a queue, a class, an interface: all that is not bits */
    TYPE_VECTOR, /* a bit, a packed array or a packed struct */
    TYPE_ARRAY,  /* an unpacked array of a fixed size */
};

struct type {
    enum type_kind kind;
    int left, right, width; /* an array has no width */
    bool is_signed, is_two_state;
    const struct type *element; /* NULL if that is one bit, or is not known */
    const struct node *members; /* the first member of a struct, or NULL */
};

/* How many indices lie between its bounds, both included. */
static inline int type_length(const struct type *type)
{
    return abs(type->left - type->right) + 1;
}

/* The comments list a node's children. */
enum node_kind {
    NODE_OPAQUE, /* not known: nothing may be assumed of what it does with its children */
    NODE_MODULE, /* or an interface */
    NODE_PACKAGE,
    NODE_BLOCK, /* begin and end, a generate block, or a branch of an `if` */
    NODE_FUNCTION,
    NODE_VARIABLE, /* or a net, a parameter or an enum's item. A constant's child is its value */
    NODE_INSTANCE, /* its connections */
    NODE_CONNECTION,
    NODE_PULL,
    NODE_ALWAYS, /* its events, if it lists any; statements */
    NODE_INITIAL,
    NODE_EVENTS,
    NODE_EVENT,
    NODE_ASSIGN, /* the value; the target; perhaps a delay */
    NODE_ASSIGN_LATER,
    NODE_ASSIGN_WIRE,
    NODE_IF,        /* the condition; a block; perhaps another */
    NODE_CASE,      /* the value; its items */
    NODE_CASE_ITEM, /* the values, none for the default; statements */
    NODE_CONTROL,   /* a loop or a jump, which has no effect of its own */
    NODE_SERVICE,   /* a print, a wait or a call of C, which only reads its children */
    NODE_CALL,      /* its arguments, in the order of the function's own */
    NODE_ARGUMENT,
    NODE_REFERENCE,
    NODE_CONSTANT, /* its name is its value, as in 8'h3f */
    NODE_WORD,     /* the array; the index, counted from its lowest */
    NODE_BITS,     /* the vector; the offset of the lowest bit */
    NODE_CONCAT,
    NODE_OPERATOR, /* its operands. `what` says which, as in "add" or "cond" */
};

enum edge { EDGE_ANY, EDGE_RISING, EDGE_FALLING };

struct node {
    enum node_kind kind;
    const char *what; /* Verilator's word for it, in lower case */
    const char *name;
    const char *scope_path;  /* what a reference or a call has before its last dot, or NULL */
    const struct token *at;  /* NULL if no token starts where Verilator says */
    const struct type *type; /* never NULL */
    struct node *parent, *first, *next;
    int serial;      /* its place in a walk through the tree, parents first */
    int last_serial; /* the serial of the last node that it holds */
    /* The declaration that a reference or a call names, the module of an instance, or the port of a
     * connection or an argument. NULL if it is not found. */
    const struct node *target;
    struct name_set declared; /* in a module, a package, a block or a function */
    enum { PORT_NONE, PORT_INPUT, PORT_OUTPUT, PORT_INOUT } port; /* of a variable */
    enum edge edge;                                               /* of an event */
    bool is_constant; /* a parameter or an enum's item */
};

struct warning {
    const char *code; /* as in "SELRANGE" */
    const struct token *at;
    const char *words; /* its first line */
};

struct design_tree {
    const char *text;
    struct tokens tokens;
    struct node *root; /* its children are the modules, the top first, and the packages */
    struct warning *warnings;
    int warning_count;
    bool is_from_json;
};

/* The node after this one in a walk through `whole`, parents first; or NULL. */
const struct node *node_following(const struct node *node, const struct node *whole);
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `each` */
#define FOR_EACH_NODE(each, whole)                                                                 \
    for (const struct node *each = (whole); each; (each) = node_following(each, whole))
/* NOLINTEND(bugprone-macro-parentheses) */
static inline bool node_holds(const struct node *whole, const struct node *node)
{
    return whole->serial <= node->serial && node->serial <= whole->last_serial;
}

/* How many nodes it holds, itself included. */
static inline size_t node_count(const struct node *whole)
{
    return (size_t)(whole->last_serial - whole->serial) + 1;
}

/* The nearest node of this kind that holds it, or NULL. */
const struct node *node_enclosing(const struct node *node, enum node_kind kind);
/* The outermost loop that holds it, or NULL. */
const struct node *node_enclosing_loop(const struct node *node);
/* Whether it is inside an always block, an initial block, a function or a task. */
bool node_is_procedural(const struct node *node);
/* What a scope itself declares by this name, or NULL. */
const struct node *node_declared(const struct node *scope, const char *name);
/* What the name means at this node: its declaration in the nearest scope that has one, or NULL. */
const struct node *node_look_up(const struct node *from, const char *name);
/* Follows names with dots between, from a scope through its instances and blocks; or NULL. */
const struct node *node_at_path(const struct node *scope, const char *path);
/* The reference at the bottom of a chain of selects, or NULL. */
const struct node *node_selected(const struct node *node);
/* Whether it is the vector or the array from which its parent selects. The index is then `next`. */
bool node_is_selected_from(const struct node *node);
/* Reads a constant of at most 64 bits, none of them X. Returns false for any other node. */
bool node_read_number(const struct node *constant, uint64_t *value);
/* The value of a constant of up to 32 bits, as a signed number. */
int32_t node_number(const struct node *constant);
bool node_is_assignment(const struct node *node);
/* Whether it is an `if` or a `case`. */
bool node_is_choice(const struct node *node);
bool node_is_expression(const struct node *node);
bool node_is_loop(const struct node *node);
/* Whether it is a delay, a wait, or an event control inside a block. */
bool node_waits(const struct node *node);

enum access { ACCESS_UNKNOWN, ACCESS_READ, ACCESS_WRITE };
/* Whether a reference, or the part of it that is selected, is read or written. */
enum access node_access(const struct node *reference);
/* Whether evaluating it a second time could change anything. */
bool node_has_effect(const struct node *node);
