/* What the files of this host share. */
#pragma once

#include "base/number.h"
#include "tasks/testbench.h"
#include "verilator/model.h"
#include "verilator/simulation.h"

struct host_object {
    struct object object;
    handle_t parent;
    enum relation relation; /* to its parent */
    char *path;
    const char *name;
    struct declared declared;
    uint8_t *data;
    handle_t whole; /* the signal or the memory that a part or a word belongs to */
    int bytes;      /* the size of one word */
    int shift;      /* where a part of a signal starts within its first byte */
    bool is_pin_in; /* It is an input of the top. */
    bool is_forced;
    bool is_dead;   /* It is a pin that is cut off from its driver. */
    bool is_passed; /* It is an argument whose value is passed, and is not in the model. */
    char *text;
    double real;
};

/* tree.c */
void tree_begin(const struct simulation_setting *setting, const char *top);
void tree_add(const struct model_signal *signal);
/* Returns the scope that has this path in the model, and makes it if there is none. */
handle_t tree_scope(const char *path);
/* Looks in the scope, and then in those around it. NULL if there is no such object. */
handle_t tree_find(handle_t scope, const char *path, enum object_kind kind);
/* These return NULL if the select is out of range. A part is given by the indices of its ends. */
handle_t tree_word(handle_t memory, long address, long lowest);
handle_t tree_part(handle_t signal, long first, long second, long right);

/* values.c */
/* While this is not 0, a bit reads as X if it is 1 this many bytes further on. */
extern ptrdiff_t shift_to_unset;
struct logic tree_read(handle_t signal);
/* Returns which bits of the signal's bytes belong to it. */
static inline uint64_t tree_mask(handle_t signal)
{
    return low_bits((int)min64(signal->object.width, LOGIC_MAX_BITS)) << signal->shift;
}
void tree_write(handle_t signal, const char *digits);

/* calls.c */
void calls_serve(struct testbench *testbench, const struct source_call *sources,
                 struct model_host *host);

/* own_tasks.c. Returns the status that $finish_and_return has asked for, or 0. */
int own_tasks_exit_status(void);

/* file_calls.c */
void file_calls_serve(struct run *run, struct model_host *host);

/* simulation.c. Replays all the rows so far to the probes. Call it in the middle of a step. */
void simulation_catch_up(void);

/* events.c. The time here is that of the probes, which may be behind the model's. */
void events_set_time(uint64_t time);
bool events_have_finished(void);
enum event_kinds {
    EVENTS_URGENT = 1,
    EVENTS_PASSIVE = 2,
    EVENTS_OF_NEXT_STEP = 4,
    EVENTS_URGENT_OF_NEXT_STEP = 8,
    EVENTS_ALL = 15
};
/* Returns when the first event of these kinds is due, or UINT64_MAX. */
uint64_t events_next_time(enum event_kinds kinds);
/* Runs the events that are due by now, for this moment or an earlier one. */
void events_run(enum moment latest);
/* Runs the passive events that come before a step at this time, and then moves on to that time. */
void events_reach(uint64_t time);

/* clocks.c */
void clocks_begin(const struct model_calls *calls);
/* Returns the clock that the host toggles on this signal, or that the signal copies; or NULL. */
struct model_clock *clock_on(handle_t signal);
/* Gives the job the clocks that anything needs, and decides which of them skip their falls. */
void clocks_plan(struct model_job *job);

/* probes.c */
struct watch {
    struct probe *probe;
    struct model_clock *clock; /* the host's clock that the probe watches, or NULL */
    uint64_t period;           /* a copy of the clock's, so that the threads share no cache line */
    uint8_t edges_seen;
    uint8_t *shadow; /* for a probe with no value, its signal's last bytes */
    int column;      /* its first column in a block */
    int bytes;       /* how many columns it has */
};

struct watches {
    struct watch **items;
    int count;
    bool need_planning;
    bool have_values; /* until the model has first settled, its wires are X */
};

extern struct watches watches;
enum probes { PROBES_ALL, PROBES_OF_SIGNALS, PROBES_ON_CLOCKS, PROBES_ON_HOST_CLOCKS };
/* Notifies these probes of the model's current values. */
void probes_notify(enum probes which);
/* Lists the columns and the guards, if anything has changed. */
void probes_plan(struct model_job *job);
/* Whether the job may run ahead from here. If so, its guards are set. */
bool probes_may_lag(struct model_job *job);

static inline void probe_notify(struct probe *probe, struct logic value, uint64_t time)
{
    if (!logic_same(value, probe->value)) {
        probe->on_change(probe, value, time);
        probe->value = value;
    }
}

/* Returns the edge, true for rising, that a probe on a clock always sees. It may miss the other. */
static inline bool probe_edge(const struct probe *probe)
{
    return !(probe->reader && probe->reader->is_on_falling_edge);
}

/* replay.c. Notifies the probes of the changes in a block's rows. */
void replay(const struct model_block *block);

/* blocks.c. The ring of blocks, and the thread that replays them. */
struct model_block *blocks_get_empty(int columns, bool uses_few);
/* Without the thread, it returns once this block and all before it have been replayed. */
void blocks_pass_on(struct model_block *full, bool may_use_thread);
