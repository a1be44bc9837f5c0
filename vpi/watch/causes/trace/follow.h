/* Follows bits back through the assignments that took effect, to where their value was made. */
#pragma once

#include "watch/causes/trace/tracer.h"

/* What chose one part of an expression: the condition of a ?:, a mask, or an index. */
struct choice {
    const struct term *term;
    struct view view;
    const struct term *select;  /* the select or the shift that the term is the index of, or NULL */
    bool rules_out;             /* the condition was false, and so ruled out its first branch */
    const struct choice *outer; /* the choice before this one in the same stage */
};

/* One assignment that the value passed through. */
struct stage {
    struct write write; /* with no statement, the stage is only an expression */
    int read_at;        /* the position in the write's pass at which it was read */
    int place, quote;   /* of the statement, or of the branch that was taken */
    bool is_load;       /* the write loads a register at a clock's edge */
    const struct choice *choices;
    const struct stage *outer; /* the next one on the way to the pins */
};

enum origin_kind {
    ORIGIN_CONSTANT,
    ORIGIN_COMPUTED, /* by `term`, in the innermost stage */
    /* The other kinds describe `bits`. */
    ORIGIN_STATE,   /* a counter, or a register that has not been loaded lately */
    ORIGIN_FILE,    /* a word of a memory, as its file has it */
    ORIGIN_OUTSIDE, /* no logic of the design sets it */
    ORIGIN_LOST,    /* the statement `term` has something that is not followed */
    ORIGIN_DIFFERS, /* the statement `term` gives `computed`, and the simulator has `value` */
};

struct origin {
    enum origin_kind kind;
    const struct stage *stage; /* the innermost, or NULL */
    const struct term *term;
    struct bits bits;
    struct view view;
    struct logic value, computed;
    const char *file_line; /* for ORIGIN_FILE */
};

/* The origins last as long as the tracer's other blocks. The caller frees `items`. */
struct trail {
    struct tracer *tracer;
    bool is_quick; /* it is made for every pixel, so it reads no file and enters no large memory */
    struct origin *items;
    int count, depth;
    bool stops_at_registers;
};

void follow_bits(struct trail *trail, struct bits bits, struct view view);
void follow_expression(struct trail *trail, const struct term *term, struct view view);
/* Follows the write that changed a register at this moment. It adds nothing if there is none. */
void follow_change(struct trail *trail, struct bits bits, uint64_t moment);

/* Whether a stage hands on bits of a net with no condition. */
bool stage_only_copies(const struct stage *stage);
/* The stage that a person would say made the value, or NULL. It is in the user's source. */
const struct stage *origin_line(const struct origin *origin);

/* Returns the first origin that is not 0, or else the first. The trail must not be empty. */
const struct origin *trail_main_origin(const struct trail *trail);

/* edges.c. Returns the latest moment, from `earliest` up to but not including `before`, at which a
 * clocked process ran. Returns 0 if there is none. */
uint64_t previous_edge(struct tracer *tracer, const struct term *process, uint64_t before,
                       uint64_t earliest);
