/* The host is the simulator, as the rest of gamevpi sees it. Each simulator's folder implements
 * these calls, and a program links one of them. docs/architecture.md says how to add another. */
#pragma once

#include "base/logic.h"
#include "base/text.h"

/* Something in the design, or an argument of a call. It stays valid for the whole run. */
typedef struct host_object *handle_t;

enum object_kind {
    OBJECT_SIGNAL,     /* bits that can be kept and watched */
    OBJECT_CONSTANT,   /* bits that never change */
    OBJECT_EXPRESSION, /* bits that can be read only during the call that passes them */
    OBJECT_REAL,
    OBJECT_TIME,
    OBJECT_STRING,
    OBJECT_MEMORY,
    OBJECT_INSTANCE,
    OBJECT_OMITTED,
    OBJECT_OTHER,
};

struct object {
    handle_t handle;
    enum object_kind kind;
    const char *description; /* "a memory" */
    int width;               /* of bits, or of a memory's words */
    int left, right;         /* a whole signal's range, as declared */
    int words;               /* of a memory */
    int time_unit;           /* of an instance: its unit is 10^time_unit seconds */
    bool is_signed;
    bool is_constant;  /* its value may be read before the simulation starts */
    bool is_writable;  /* it can be written, even after the task has returned */
    bool is_watchable; /* for a memory; ask before the simulation starts */
};

static inline bool object_has_bits(const struct object *object)
{
    return object->kind <= OBJECT_EXPRESSION;
}

static inline bool object_is_numeric(const struct object *object)
{
    return object->kind <= OBJECT_TIME;
}

/* --- Running --- */

void host_print(const char *text);
/* In ticks. */
uint64_t host_now(void);
/* Ends the simulation. Other processes of this time step may still call tasks. */
void host_finish(void);

/* The caller keeps it alive until it has run. */
struct deferred {
    void (*run)(void *context);
    void *context;
    bool is_passive; /* it neither reads nor writes the design, which may have run ahead */
};

enum moment {
    AFTER_DELAY,     /* with no delay: behind what is queued, and before non-blocking updates */
    AFTER_UPDATES,   /* of this time step; signals may still be written */
    WHEN_SETTLED,    /* at the end of this time step; signals may only be read */
    AT_THE_NEXT_STEP /* when time next moves on; it keeps no simulation alive */
};

void host_defer(enum moment moment, uint64_t delay, struct deferred *deferred);

/* Call before time starts. `fill` runs at a moment when the bits that have no first value read as
 * X, and may be written. A host with no X otherwise starts them at 0. */
void host_power_up(struct deferred *fill);

/* An X can go unnoticed in a condition or, on a host with no X, anywhere. So one twin replaces it
 * with ones. If it has several bits, another twin replaces it with a value that varies with time.
 */
enum x_replacement { X_STAYS, X_IS_ONES, X_VARIES };

/* Replaces each X from this time on, or every X on a host with no X. Call before time starts. */
void host_replace_x(enum x_replacement replacement, uint64_t from);
/* Whether the design has met an X after this time that such a twin would replace. A host with no X
 * ignores the time. */
bool host_has_use_for(enum x_replacement replacement, uint64_t after);

/* --- The design --- */

enum relation {
    THE_INSTANCES, /* and other scopes; of NULL, the top-level modules */
    THE_INPUTS,
    THE_OUTPUTS,
    THE_SIGNALS,   /* every net and variable that holds bits, ports included */
    THE_REGISTERS, /* the variables, which may have nets among them: those are not writable */
    THE_MEMORIES,
    THE_PARAMETERS,
    THE_PARENT, /* the module around it; none for a top-level one */
};

struct handles {
    handle_t *items;
    int count;
};

/* Appends to the list, whose `items` the caller frees. */
void host_list(struct handles *list, handle_t scope, enum relation relation);
struct object host_describe(handle_t handle);
/* Words are numbered from 0, at the lowest address. The handle lasts until the next call. */
handle_t host_word(handle_t memory, int index);
/* The same, with a handle that lasts, and can be watched. */
handle_t host_keep_word(handle_t memory, int index);

enum naming {
    NAME_ALONE,
    NAME_WITH_PATH,
    NAME_IN_WAVES, /* as a waveform viewer knows it, or "" if it is in no dump */
};

/* Valid until the next call to the host. */
const char *host_name(handle_t handle, enum naming naming);

/* The line at which the module that has this signal is defined, or 0. The file's name is added. */
int host_find_module(handle_t signal, struct text *file);

/* Finds the value of a parameter or an enum item by name: in the signal's module, or else in a
 * package. */
bool host_find_constant(handle_t signal, const char *name, uint64_t *value);

/* The line of a $finish or a $stop that some initial block will call if each of its waits ends, or
 * 0. */
int host_find_certain_finish(void);

/* For each named register of an instance, finds the kinds of write to it that appear in code
 * outside the instance. */
enum { POKE_BLOCKING = 1, POKE_NONBLOCKING_OR_FORCE = 2 };
void host_find_pokes(handle_t instance, const char *const *names, int count, unsigned *pokes);

/* --- Values --- */

/* The object's kind decides which field is set. Strings last until the next call to the host. */
struct value {
    const char *digits; /* '0', '1', 'x' or 'z' for each bit, top bit first; also for a time */
    const char *text;
    double real;
    bool is_signed;
};

struct value host_read(const struct object *object);
/* The digits of a signal, a constant or a memory's word. */
const char *host_read_digits(handle_t handle);
void host_write(handle_t handle, const char *digits);

/* A probe keeps a shadow copy of a signal, which costs far less than reading it on each clock.
 *
 * A host may let the design run ahead, and notify the probes later, in order. It runs ahead only
 * past changes of `passive_bits`, and past edges of clocks whose readers allow it. Until the probes
 * have caught up, their owners must neither read nor write the design. */
struct probe {
    struct logic value;
    /* Called with the old value still in `value`; it is replaced afterwards. */
    void (*on_change)(struct probe *probe, struct logic value, uint64_t time);
    bool has_no_value; /* it is notified of each write, with no value: for memories and wide signals
                        */
    bool is_on_clock;  /* it watches a clock, and is notified of an edge before the other probes */
    void *owner;
    int id;
    int word;              /* of a memory, the one that has just been written */
    uint64_t passive_bits; /* the bits whose changes it may be notified of late */
    uint64_t read_bits;    /* the passive bits that a reader takes in blocks */
    struct reader *reader; /* for a clock, or NULL */

    handle_t handle;
    union { /* the host's */
        struct {
            int shift;
            uint64_t mask;
            void *callback;
        };
        struct watch *watch;
    };
};

enum {
    READER_MAX_WIRES = 40,
    READER_MAX_BYTES = 4,
    READER_MAX_EDGES = 1024,
    READER_SPARE_EDGES = 16
};

/* Evenly spaced edges, and each byte of each wire as they saw it. A list of bytes may be read
 * READER_SPARE_EDGES past its end. */
struct edges {
    int count;
    uint64_t time, period;
    const uint8_t *bytes[READER_MAX_WIRES][READER_MAX_BYTES];
};

/* Takes many edges of a clock at once. The probes of its wires then get only their last values. */
struct reader {
    /* Whether the design may run ahead of this reader. It is called when the probes have caught up.
     * It may change their passive bits, and must then call host_review_probes. */
    bool (*may_lag)(struct reader *reader);
    /* How many such edges it can take with no effect outside itself. */
    int (*room)(struct reader *reader, uint64_t time, uint64_t period);
    void (*take)(struct reader *reader, const struct edges *edges);
    void *owner;
    bool is_on_falling_edge;
    struct probe *wires[READER_MAX_WIRES];
    int wire_count;
};

/* These serve as `may_lag` and `room` for a reader that sets no limit of its own. */
static inline bool reader_always_lags(struct reader *reader)
{
    (void)reader;
    return true;
}

static inline int reader_takes_all(struct reader *reader, uint64_t time, uint64_t period)
{
    (void)reader;
    (void)time;
    (void)period;
    return READER_MAX_EDGES;
}

/* For a constant, a signal or a memory. Set `on_change` first. */
void host_watch(struct probe *probe, handle_t handle);
void host_unwatch(struct probe *probe);
void host_review_probes(void);

/* A signal that the host toggles. The caller keeps it alive. */
struct host_clock {
    handle_t signal;
    uint64_t lasts[2]; /* the ticks for which it stays low, and high */
    void *running;     /* the host's; NULL while it is stopped */
};

/* Its first toggle comes after the delay, from the level that it then has. */
void host_start_clock(struct host_clock *clock, uint64_t delay);
void host_stop_clock(struct host_clock *clock);
/* Whether the host toggles this signal. That is true of a host_clock, and of a testbench's plain
 * clock that the host has taken over because its period never changes. */
bool host_toggles(handle_t signal);
