/* The tracer works out values, and where they came from. Registers, memories and inputs come from
 * the simulator, through tracks. Everything else is computed from those, and is compared with the
 * simulator's own value wherever that is in view. */
#pragma once

#include "watch/causes/trace/track.h"
#include "watch/causes/trace/wired.h"

/* Where an expression is read: at a moment, and perhaps part of the way through a block. */
struct view {
    uint64_t moment;
    struct pass *pass; /* NULL outside a block */
    int position;      /* how many writes the pass had made by then */
};

struct write {
    struct bits bits; /* with no width, the statement has left the whole net unknown */
    struct logic value;
    const struct term *statement;
    int64_t from; /* the bit of the assigned value that is its lowest */
    struct view view;
    int decision;   /* the innermost decision that led to it, or -1 */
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
    struct view outer; /* where a function is called; for a block it has only the moment */
    struct write *writes;
    struct decision *decisions;
    /* A hash table, by net and word, of the latest write's index or -1. One more bucket at its end
     * has the writes that leave a whole net unknown. */
    int *buckets;
    int write_count, decision_count, bucket_count;
    int decision; /* while it runs, the innermost decision */
    int turns;    /* how many times its loops have gone round */
    bool is_over;
};

/* A wire's value at the moment for which it was last computed. */
struct memo {
    uint64_t moment;
    struct logic value;
    bool is_set, is_busy, has_doubt;
};

/* What a search for the last load of some bits has found. */
struct load_memo {
    struct bits bits;
    int width; /* the width to which the search has cut the bits */
    uint64_t until, loaded_at;
    const struct term *process;
};

struct tracer {
    struct wired *wired;
    const struct schematic *schematic;
    struct track **tracks; /* by net; NULL where there is none */
    uint64_t since;        /* the first moment that the tracks know */
    uint64_t pixel_ticks;
    uint64_t pipeline_span; /* a register that was not loaded in this many moments holds state */

    /* Set when something that is not followed is read as X. Clear it before a read to test it. */
    bool has_doubt;
    bool skips_checks; /* values are not compared with the simulator's */
    int depth;         /* how many wires are being computed, one inside another */
    int rereads;       /* how many of those feed themselves */

    struct memo *memos; /* by driver */
    struct pass **passes;
    int pass_count;
    struct pass **initial_passes; /* by process */
    int *latest_passes;           /* by process: an index of `passes` */
    void **blocks;                /* freed with the passes */
    int block_count;
    struct load_memo load_memos[1021];
};

/* tracer.c. Starts a track for each marked net, or for every net if `marks` is NULL. */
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
/* Drops what the tracks have recorded before this moment. */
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
/* Evaluates the term's lowest 64 bits. */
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
/* Finds the initial blocks' last write to the lowest of these bits, and cuts `bits` to it. */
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
/* Among the first `position` writes, finds the latest to the lowest of these bits, and cuts `bits`
 * to it. Returns NULL if there is none. Non-blocking writes count only with `is_over`. */
const struct write *pass_find(const struct tracer *tracer, const struct pass *pass, int position,
                              bool is_over, struct bits *bits);

static inline struct view view_after(struct pass *pass)
{
    return (struct view){pass->outer.moment, pass, pass->write_count};
}

/* Whether a write gives its bits their final value. One in the reader's own block may not. */
static inline bool write_is_settled(const struct write *write, struct view reader)
{
    while (reader.pass && reader.pass != write->view.pass)
        reader = reader.pass->outer;
    return !reader.pass && (!write->view.pass || write->view.pass->is_over);
}

/* The net that has a function's result. */
const struct term *call_result(const struct term *call);
