/* The schematic is the design's logic as flat arrays, with the place and the words of each part.
 * The command makes it from Verilator's tree, and the simulation reads it from a file, on either
 * engine. Each instance has nets of its own, a port is an assignment, and a call holds its body.
 *
 *     always @(posedge clk) q <= m[i];     OP_PROCESS
 *                                            OP_RISE > OP_NET clk
 *                                            OP_ASSIGN_LATER
 *                                              OP_SELECT > OP_NET m, OP_NET i
 *                                              OP_NET q
 *
 * An array is one long row of bits, with its lowest word first. */
#pragma once

#include "base/error.h"
#include "base/logic.h"

/* The comments list a term's children, and what its `number` is. */
enum op {
    OP_UNKNOWN,  /* not followed. As a statement, its children are the nets that it may write */
    OP_CONSTANT, /* number: the first of its constants, of 64 bits each */
    OP_NET,      /* number: the net */
    OP_SELECT,   /* the whole; the index. number: the bits that one step of the index moves */
    OP_CONCAT,   /* the parts, highest first */
    OP_REPEAT,
    OP_EXTEND,
    OP_CHOICE, /* the condition; two branches */
    OP_BRANCH, /* a branch of a choice that has a line of its own */
    OP_CALL,   /* statements; the net that has the result */
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_ANY,
    OP_ALL,
    OP_PARITY,
    OP_COUNT_ONES,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_IDENTICAL,
    OP_NOT_IDENTICAL,
    OP_MATCHES, /* an X or a Z on the right matches anything */
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_RANGE, /* the two ends, in an item of a case */

    OP_PROCESS, /* events; statements. number: counts the processes */
    OP_RISE,
    OP_FALL,
    OP_BLOCK,        /* number: its label */
    OP_ASSIGN,       /* the value; the target */
    OP_ASSIGN_LATER, /* the same */
    OP_IF,           /* the condition; a block; perhaps another */
    OP_CASE,         /* the value; items. number: its wildcards */
    OP_ITEM,         /* its values, none for the default; a block */
    OP_LOOP,         /* statements, which repeat. number: its label */
    OP_LOOP_TEST,
    OP_JUMP, /* number: the label of the block or the loop that it leaves */
};

/* Where an X or a Z matches anything. */
enum wildcards { NO_WILDCARDS, WILDCARDS_IN_ITEMS, WILDCARDS_ON_BOTH_SIDES };

/* A term's children follow it in the array, so `term + 1` is its first child. */
struct term {
    enum op op;
    int size; /* the number of terms in its subtree, itself included */
    int64_t width, number;
    /* These are offsets in `strings`, and 0 is the empty string. `place` is "file:line". `quote` is
     * the source's text, or a constant's name. `constants` has the values of the named constants in
     * the quote. */
    int place, quote, constants;
    bool is_signed;
    bool is_cut;        /* a select that the source does not have: it only drops upper bits */
    bool is_port;       /* an assignment that is a port's connection */
    bool has_cut_index; /* a select whose index is such a cut, so it may be out of range */
    char base;          /* how the source writes a constant: b, o, d or h; or 0 */
};

enum { MAX_DIMENSIONS = 4 };

struct dimension {
    int lowest, count;
};

struct net {
    int path, name, place; /* strings. A variable of a function has no path */
    int instance;          /* a string, if the net is one of several that come from its line */
    int items;             /* a string of its enum's values and names, as in "0 IDLE 1 PLAY " */
    int files; /* a string of two lines for each $readmem, the last first: its file and its place */
    int64_t words; /* 1 unless it is an array */
    int width;     /* of a word */
    int left, right, element_width;
    struct dimension dimensions[MAX_DIMENSIONS];
    int dimension_count;
    int first_driver, driver_count;
    bool is_signed, is_two_state, is_reset;
    bool is_loop_counter; /* a loop's counter: the loop's test reads it, and its body writes it */
    bool is_pin;          /* an input of the top */
    char base;            /* the base of the digits in the file that fills it, or 0 */
};

enum driver_kind {
    DRIVER_WIRE,    /* a continuous assignment or a port */
    DRIVER_LOGIC,   /* a combinational block */
    DRIVER_CLOCKED, /* a block that waits for an edge */
    DRIVER_INITIAL,
    DRIVER_TIMED, /* a block that lets time pass, as those of a testbench do */
};

/* What may write some bits of a net. */
struct driver {
    enum driver_kind kind;
    int net;
    int term; /* the process, or for a wire the assignment */
    int64_t offset, width;
    int64_t from; /* for a wire: the lowest bit that it takes from the value */
    bool is_blocking;
};

struct schematic {
    struct term *terms;
    struct net *nets;
    struct driver *drivers; /* in the order of their nets */
    struct logic *constants;
    char *strings;
    int term_count, net_count, driver_count, constant_count, string_bytes, process_count;
};

bool schematic_write(const struct schematic *schematic, const char *path, struct error *error);
/* Returns one block, which the caller frees; or NULL. */
struct schematic *schematic_read(const char *path, struct error *error);

static inline const struct term *term_after(const struct term *term)
{
    return term + term->size;
}

static inline const struct term *term_second(const struct term *term)
{
    return term_after(term + 1);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare `each` */
#define FOR_EACH_CHILD(each, whole)                                                                \
    for (const struct term *each = (whole) + 1; each < term_after(whole); (each) = term_after(each))
#define FOR_EACH_TERM(each, whole)                                                                 \
    for (const struct term *each = (whole); each < term_after(whole); (each)++)
#define FOR_EACH_DRIVER(each, schematic, net)                                                      \
    for (const struct driver *each = (schematic)->drivers + (schematic)->nets[net].first_driver,   \
                             *each##_end = (each) + (schematic)->nets[net].driver_count;           \
         each < each##_end; (each)++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool term_is_comparison(const struct term *term)
{
    return term->op >= OP_EQUAL && term->op <= OP_AT_LEAST;
}

static inline bool term_is_arithmetic(const struct term *term)
{
    return term->op >= OP_NEGATE && term->op <= OP_POWER;
}

static inline bool term_is_event(const struct term *term)
{
    return term->op == OP_RISE || term->op == OP_FALL;
}

static inline bool term_is_assignment(const struct term *term)
{
    return term->op == OP_ASSIGN || term->op == OP_ASSIGN_LATER;
}

/* Skips the extensions, branches and cuts around a value, which the source does not show. */
const struct term *term_bare(const struct term *term);
/* The net at the bottom of a chain of selects, or NULL. */
const struct term *term_selected(const struct term *term);
/* Whether the target of an assignment is that net, or has a part of it. */
bool target_has(const struct term *target, int net);
