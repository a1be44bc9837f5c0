/* The interface between a compiled model and the host. Both the C and the C++ include it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MODEL_MAX_ALIASES = 256 };

enum model_role {
    MODEL_INPUT,
    MODEL_OUTPUT,
    MODEL_PUBLIC,    /* a signal inside, which Verilator was told to keep */
    MODEL_PARAMETER, /* the same, for a parameter */
    MODEL_STATE,     /* anything that the model holds from one clock to the next */
    MODEL_OPAQUE,    /* the same, where its bytes are not its value, as with a queue or a string */
    MODEL_X_VALUE,   /* the value that stands for an X in the source */
};

/* A signal's bytes are in the machine's order, which is little-endian. */
struct model_signal {
    enum model_role role;
    const char *scope; /* as in "top.sync"; it may be empty for the top */
    const char *name;
    void *data;
    int bytes, left, right; /* of one word */
    int words;              /* 0 unless it is a memory */
};

/* What the model does with a clock, and so what an edge costs. */
enum model_clock_use {
    CLOCK_NEEDS_EVAL, /* each edge needs plain eval() */
    CLOCK_IS_DATA,    /* each edge runs the logic that reads inputs */
    CLOCK_HAS_EDGES,  /* wires only copy it */
    CLOCK_ONLY_RISES, /* the same, and nothing reads it or waits for it to fall */
};

/* The signals whose edges trigger blocks are sorted by how a direct step learns of an edge. */
enum model_source_kind {
    NO_SOURCES,
    SOURCES_OF_ALL_KINDS,
    SOURCE_IS_FAST,        /* it is tested after each round */
    SOURCE_IS_SLOW,        /* it is tested once a flag says that one of these has changed */
    SOURCE_OF_FIRST_CLOCK, /* the host toggles it; each further clock has the next number */
};

struct model_clock {
    uint64_t next;     /* when it next toggles */
    uint64_t lasts[2]; /* how long it stays low, and high */
    uint64_t latest;   /* when it last toggled */
    uint8_t level;
    uint8_t edges[2]; /* the counts of its falls and its rises, modulo 256 */
    bool skips_falls; /* While the model runs ahead, it takes only the rising edges. */

    /* The host sets levels[0]. The model adds the clock's aliases, and their previous levels. */
    enum model_clock_use use;
    int kind; /* the enum model_source_kind of its sources */
    uint8_t *levels[MODEL_MAX_ALIASES], *pasts[MODEL_MAX_ALIASES];
    int level_count, past_count;
};

/* Bits whose change ends a block. */
struct model_guard {
    const uint8_t *byte;
    uint8_t mask, seen;
};

/* The spare rows keep the columns from sharing lines of the processor's cache. */
enum { BLOCK_ROWS = 1 << 15, BLOCK_STRIDE = BLOCK_ROWS + 192 };

/* A block records the watched bytes, one to a column. Each row has them as they were after one
 * step, and row 0 as they were before the first. */
struct model_block {
    uint8_t *cells;  /* Each column starts BLOCK_STRIDE after the one before. */
    uint64_t *times; /* the time of each row; if `period` is set, only row 1 has one */
    uint64_t period;
    int count; /* the rows after row 0 */
};

/* A job has at least this many columns: three colours, two syncs and a pixel clock. */
enum { MODEL_USUAL_COLUMNS = 6 };

/* What the host wants run, and recorded. */
struct model_job {
    uint64_t now, end;
    struct model_clock **clocks;
    const uint8_t **columns;
    struct model_guard *guards;
    int clock_count, column_count, guard_count;
    struct model_block *block;
    bool is_interrupted; /* The step at `now` is in no row, so the host must read the model. */
};

/* What may have changed in a step. Each includes those before it. */
enum model_news { NEWS_OF_CLOCKS, NEWS_OF_SIGNALS, NEWS_OF_MEMORIES };

typedef void model_finder(const struct model_signal *signal);

/* An argument of a task. Bits that do not fit `bits` are at `data`, in words of 32. */
struct model_value {
    enum { VALUE_UNKNOWN, VALUE_BITS, VALUE_REAL, VALUE_TEXT } kind;
    int width;
    bool is_signed;
    union {
        uint64_t bits;
        double real;
    };
    const void *data;
};

/* These are the model's calls of the host. Each file name is followed by a line break, and the line
 * and file of the Verilog call. */
struct model_host {
    /* `first` and `last` are as the call gives them, or else the ends of the memory. */
    void (*fill)(const char *name, bool is_hex, int width, int64_t lowest, int64_t highest,
                 int64_t first, int64_t last,
                 void (*put)(void *memory, int64_t address, const char *digits), void *memory);
    /* Returns the path to open, which the caller frees. */
    char *(*path)(const char *name, const char *mode);
    /* Enrols a call of verilator/source_calls.h for one instance, and returns its number. */
    int (*enrol)(int source, const char *scope, const struct model_value *values);
    /* Makes the call that has this number, and returns a function's value. */
    uint32_t (*call)(int number, const struct model_value *values);
    bool (*is_copy)(void);
    /* Call before printing. It does not return if the run has ended meanwhile. */
    void (*catch_up)(void);
    /* `why` is NULL for a plain $finish. It does not return. */
    void (*end)(const char *file, int line, const char *why);
};

struct model_calls {
    /* Makes the model, with every register at 0. The arguments are for $test$plusargs. */
    void (*make)(char *const *arguments, int count, model_finder *found);
    /* Makes a second model, with ones in the bits that have no first value. Returns the distance in
     * bytes from each signal of the first model to the same signal of the second. */
    ptrdiff_t (*make_with_ones)(void);
    /* Each X becomes all ones, or a value that varies with time. */
    void (*replace_x)(bool varies);
    int (*precision)(void);
    uint64_t (*now)(void);
    /* Enrols the calls of tasks. */
    void (*enrol_calls)(void);
    void (*describe_clock)(struct model_clock *clock);
    /* For a testbench: runs its initial blocks. It must be settled next. */
    void (*start)(const struct model_job *job);
    /* Evaluates after the host has written. The initial blocks run at the first call. */
    void (*settle)(const struct model_job *job);
    /* Call after the host has written anything, so that no logic is skipped in the next step. */
    void (*wake_all)(void);
    /* Call before `settle` if the host has written to registers that only the design should
     * write. */
    void (*recompute)(void);
    /* Takes the edges and the delays that are due now. */
    enum model_news (*step)(struct model_job *job);
    /* Takes edges until the block is full, or the next is at `end` or later. It is interrupted by a
     * guard. */
    void (*fill_block)(struct model_job *job);
    /* Brings the clocks that skip their falls back to their true levels, after the last block. */
    void (*stop_skipping)(struct model_job *job);
    /* When the next delay ends, or UINT64_MAX. */
    uint64_t (*next_alarm)(void);
    /* Runs the final blocks. */
    void (*finish)(void);
    const bool *has_met_x, *has_met_wider_x;
    struct model_host *host; /* for the host to fill in */
};

/* These come before each half of a $monitor's line: see command/verilog/changes/for_verilator.c. */
#define MONITOR_START "<gamevpi monitor>"
#define MONITOR_MIDDLE "<gamevpi line>"

#define MODEL_CALLS_NAME "gamevpi_model_calls"
