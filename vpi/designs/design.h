/* A known design: one that gamevpi recognises by its signals, can draw, and has rules for.
 * The simulator's side watches the signals and hands over each time step when it is complete. */
#pragma once

#include "base/logic.h"
#include "picture/capture/capture.h"
#include "picture/palette.h"

enum { DESIGN_MAX_SIGNALS = 12, DESIGN_MAX_MEMORIES = 2, NO_SIGNAL = -1, NO_BURST = -1 };

/* Every design has these two first. */
enum { SIGNAL_CLK, SIGNAL_RST_N };

/* The ways in which code outside the design may write one of its registers. */
enum { POKE_BLOCKING = 1, POKE_NONBLOCKING = 2, POKE_FORCE = 4 };

enum { MAX_POKED_CONSTANTS = 8 };

/* What the testbench's non-blocking writes can put in a register. */
struct poked_values {
    bool may_be_any;
    int count;
    uint32_t constants[MAX_POKED_CONSTANTS];
};

/* Changes with one `burst` number came with nothing else running in between: the non-blocking
 * updates of a clock edge are one burst, and a testbench's pokes before or after them are others.
 */
struct change {
    int signal, burst;
    struct logic value;
};

struct memory_write {
    int memory, index;
    struct logic old;
};

/* All that happened at one simulation time. */
struct time_step {
    uint64_t time;
    bool has_edge;
    unsigned changed; /* a bit for each signal */
    struct logic before[DESIGN_MAX_SIGNALS], after[DESIGN_MAX_SIGNALS];
    struct change *changes;
    int change_count;
    struct memory_write *writes;
    int write_count;
};

/* A broken rule. */
struct finding {
    const char *rule; /* repeats of one rule are told only a few times */
    const char *text;
    uint64_t time;
    int64_t cycle;
    const struct frame *picture; /* in colour; NULL for the design as it stands */
    struct box place;            /* to mark in the picture; may be empty */
};

struct design_listener {
    struct capture_listener frames; /* `frame` gets NULL from a design that is drawn on demand */
    void (*finding)(void *context, const struct finding *finding);
};

struct design_memory {
    struct logic *words;
    int count;
};

struct design {
    const struct design_kind *kind;
    struct design_listener listener;

    /* Kept by the simulator's side. */
    struct time_step step; /* `after` always holds the present values */
    struct design_memory memories[DESIGN_MAX_MEMORIES];
    int widths[DESIGN_MAX_SIGNALS];
    unsigned pokes[DESIGN_MAX_SIGNALS];
    struct poked_values nonblocking[DESIGN_MAX_SIGNALS];
    struct logic (*read_counter)(const struct design *design);
    void *simulator;

    /* Set by the testbench. */
    bool is_checked;
    bool is_impatient; /* report each fault at once, not gathered by frame */
    int step_clocks;   /* the pace of a game */

    /* Kept by the design. */
    bool was_reset;
    unsigned maybe_forced;  /* a bit for each signal. VPI shows a force, but not its release */
    int64_t cycles_excused; /* that would break a rule, but for what the testbench may have done */
    int64_t cycle, cycles_checked; /* cycle 1 is the first rising edge after a reset */
    struct capture *capture;       /* where its frames are put together, if it puts out pixels */
    struct palette palette;        /* if those are colour indices */
};

struct design_kind {
    const char *name;
    const char *signals[DESIGN_MAX_SIGNALS];
    const char *memories[DESIGN_MAX_MEMORIES];
    /* A register that changes on every clock, and would cost too much to follow. Its changes come
     * without values, and only if the testbench pokes the design. May be NO_SIGNAL. */
    int counter;
    /* The signals before it are inputs. Its change shows that a clock edge has had its effect. */
    int first_register;

    struct design *(*create)(void);
    void (*step)(struct design *design);
    /* Reports what is wrong with the state as it stands, and any faults still being gathered. */
    void (*review)(struct design *design);
    struct frame *(*draw)(const struct design *design); /* NULL if it has a capture */
};

extern const struct design_kind breakout_kind, nes_kind;
extern const struct design_kind *const design_kinds[];
extern const int design_kind_count;

/* A register and the value that reset gives it. */
struct reset_value {
    int signal;
    uint32_t value;
};

enum reset_phase { RESET_IDLE, RESET_HOLDS, RESET_ENDS_ON_EDGE };

/* Follows reset through the present step, and reports a wrong reset state. Unless the result is
 * RESET_HOLDS, the design has been reset and may have run. */
enum reset_phase design_follow_reset(struct design *design, const struct reset_value *values,
                                     int count);

/* For a step with no clock edge: reports each register that changed by itself. */
void design_check_stillness(const struct design *design);

/* Does nothing unless the design is being checked. */
void design_report(const struct design *design, const char *rule, struct box place,
                   const char *format, ...) PRINTF_LIKE(4);

static inline bool step_changed(const struct time_step *step, int signal)
{
    return step->changed >> signal & 1;
}

/* Whether the register's new value is one that a non-blocking write of the testbench can give. */
bool design_may_be_assigned(const struct design *design, int signal);

/* The burst of the signal's last change in this step, or NO_BURST. */
int step_last_burst(const struct time_step *step, int signal);
/* How many times the signal changed in this step. */
int step_count_changes(const struct time_step *step, int signal);

/* For messages: a number, or "X". */
struct logic_name {
    char text[12];
};
struct logic_name logic_name(struct logic value);
