/* The tracer works out values, and where they came from. Registers, memories and inputs come from
 * the simulator, through tracks. Everything else is computed from those, and is compared with the
 * simulator's own value wherever that is in view. */
#pragma once

#include "watch/causes/trace/track.h"
#include "watch/causes/trace/wired.h"

/* Where an expression is read: at a moment, and inside a block after so many of its writes. */
struct view {
    uint64_t moment;
    struct pass *pass; /* or NULL */
    int position;
};

struct write {
    struct bits bits; /* with no width, the statement has left the whole net unknown */
    struct logic value;
    const struct term *statement;
    int64_t from; /* the bit of the assigned value that is its lowest */
    struct view view;
    int decision;   /* the innermost that led to it, or -1 */
    int earlier;    /* the write before it in its bucket, or -1 */
    bool has_doubt; /* its X may stand for something that is not followed */
};

/* An `if` or a `case` that was run. */
struct decision {
    const struct term *statement, *taken; /* a block or an item; NULL if none was taken */
    int position;
    int outer; /* the decision that led to it, or -1 */
};

/* One run through a block or a function. */
struct pass {
    const struct term *term;
    struct view outer; /* of a function's call; for a block it has only the moment */
    struct write *writes;
    struct decision *decisions;
    int *buckets; /* by net and word: the latest write, or -1. The last has the unknown ones */
    int write_count, decision_count, bucket_count;
    int decision, turns; /* while it runs: the innermost decision, and the turns of loops */
    bool is_over;
};

/* A wire's value at the moment for which it was last computed. */
struct memo {
    uint64_t moment; /* plus 1 */
    struct logic value;
    bool is_busy, has_doubt;
};

/* What a search for the last load of some bits has found. */
struct load_memo {
    struct bits bits;
    int width; /* to which the search has cut them */
    uint64_t until, loaded_at;
    const struct term *process;
};

struct tracer {
    struct wired *wired;
    const struct schematic *schematic;
    struct track **tracks; /* by net; NULL where there is none */
    uint64_t since;        /* the first moment that the tracks know */
    uint64_t pixel_ticks;
    uint64_t pipeline_span; /* a register that was not loaded within so many moments holds state */

    /* Something that is not followed has been read as X. Whoever needs to know clears it first. */
    bool has_doubt;
    bool skips_checks;
    int depth, rereads; /* of the wires being computed: all, and those that feed themselves */

    struct memo *memos;                     /* by driver */
    struct pass **passes, **initial_passes; /* the second are by process */
    int pass_count, *latest_passes;         /* by process: an index of `passes` */
    void **blocks;                          /* freed with the passes */
    int block_count;
    struct load_memo load_memos[1021];
};

/* tracer.c. Starts a track for each marked net, or with NULL for all. */
struct tracer *tracer_start(struct wired *wired, const bool *marks, uint64_t pixel_ticks,
                            uint64_t pipeline_ticks);
void tracer_free(struct tracer *tracer);
/* The block lasts until the tracer is released to an earlier mark. */
void *tracer_keep(struct tracer *tracer, void *block);
struct pass *tracer_keep_pass(struct tracer *tracer, struct pass *pass);

struct tracer_mark {
    int passes, blocks;
};

struct tracer_mark tracer_mark(const struct tracer *tracer);
void tracer_release(struct tracer *tracer, struct tracer_mark mark);
/* Drops the record of all before this moment. */
void tracer_forget(struct tracer *tracer, uint64_t moment);

/* Whether an X that has just been evaluated is the simulator's own. */
static inline bool is_x_real(const struct tracer *tracer)
{
    return tracer->wired->run->has_x && !tracer->has_doubt;
}

/* What the simulator reads beyond a range, and makes of a division by zero. */
static inline enum level undefined_level(const struct tracer *tracer)
{
    return tracer->wired->run->has_x ? LEVEL_UNKNOWN : LEVEL_LOW;
}

/* evaluate.c. Bits outside the term are undefined. */
struct logic evaluate(struct tracer *tracer, const struct term *term, struct view view,
                      int64_t offset, int width);
/* Its lowest 64 bits. */
struct logic evaluate_whole(struct tracer *tracer, const struct term *term, struct view view);
enum level evaluate_truth(struct tracer *tracer, const struct term *term, struct view view);
/* Whether a select's index has a 1 above the bits that its range needs. */
bool index_overflows(struct tracer *tracer, const struct term *select, struct view view);
/* Where a select starts in its whole, or how far right a shift goes. False if that is unknown. */
bool evaluate_shift(struct tracer *tracer, const struct term *term, struct view view,
                    int64_t *shift);
/* The net and the offset of a chain of selects. False if an index is unknown or out of range. */
bool evaluate_place(struct tracer *tracer, const struct term *term, struct view view, int *net,
                    int64_t *offset);

/* operators.c. These take their operands whole. */
struct logic operate(struct tracer *tracer, const struct term *term, struct view view);
/* Compares two terms as a comparison of this kind would. */
enum level compare(struct tracer *tracer, enum op op, bool is_signed, const struct term *left,
                   const struct term *right, struct view view);

/* read.c. Finds the wire, or the write of a block, that gives the lowest of these bits its value.
 * `bits` is cut to those that come from there. False if they are stored. */
bool find_write(struct tracer *tracer, struct bits *bits, struct view view, struct write *write);
/* Cuts the bits where the driver starts or ends. Returns whether it has the lowest. */
bool driver_covers(const struct driver *driver, struct bits *bits);
struct logic read_bits(struct tracer *tracer, struct bits bits, struct view view);
/* The simulator's own value, if it has one and that is not `computed`. */
bool simulator_differs(struct tracer *tracer, struct bits bits, uint64_t moment,
                       struct logic computed, struct logic *own);
/* The last write of the initial blocks to the lowest of these bits, which are cut as above. */
bool find_first_value(struct tracer *tracer, struct bits *bits, struct write *write);

static inline struct logic write_part(const struct write *write, struct bits bits)
{
    if (!write->bits.width)
        return logic_unknown(bits.width);
    return logic_part(write->value, (int)(bits.offset - write->bits.offset), bits.width);
}

/* pass.c. A block's pass at a moment. One that is still running has its writes so far. */
struct pass *pass_of_block(struct tracer *tracer, const struct term *process, uint64_t moment);
struct pass *pass_of_initial(struct tracer *tracer, const struct term *process);
/* Runs a function. The caller frees the pass. */
struct pass *pass_of_call(struct tracer *tracer, const struct term *call, struct view view);
void pass_free(struct pass *pass);
/* The latest of the first `position` writes that has the lowest of these bits, which are cut as
 * above; or NULL. Non-blocking writes count only with `is_over`. */
const struct write *pass_find(const struct tracer *tracer, const struct pass *pass, int position,
                              bool is_over, struct bits *bits);

static inline struct view view_after(struct pass *pass)
{
    return (struct view){pass->outer.moment, pass, pass->write_count};
}

/* Whether a write is the last word on its bits: it is no step within the block that reads it. */
static inline bool write_is_settled(const struct write *write, struct view reader)
{
    while (reader.pass && reader.pass != write->view.pass)
        reader = reader.pass->outer;
    return !reader.pass && (!write->view.pass || write->view.pass->is_over);
}

/* The net that has a function's result. */
const struct term *call_result(const struct term *call);
