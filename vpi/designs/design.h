/* A known design: one that gamevpi recognises by its signals, can draw, and has rules for. An
 * observer watches the signals, and hands over each time step when it is complete.
 *
 * Not modelled: more than one clock, a reset other than `rst_n`, and updates that come more than
 * one delay after the clock edge. */
#pragma once

#include "base/logic.h"
#include "picture/capture/capture.h"
#include "picture/palette.h"

enum { DESIGN_MAX_SETTINGS = 5, DESIGN_MAX_MEMORIES = 2, NO_SIGNAL = -1, NO_BURST = -1 };

/* Every design's signals start with these. A setting, such as a paddle's width, is followed like a
 * signal, since it may be one. The design's own inputs and registers come next. */
enum {
    SIGNAL_CLK,
    SIGNAL_RST_N,
    FIRST_SETTING,
    FIRST_OWN_SIGNAL = FIRST_SETTING + DESIGN_MAX_SETTINGS,
    DESIGN_MAX_SIGNALS = FIRST_OWN_SIGNAL + 10,
};

/* Every design's rules start with these. */
enum { RULE_RESET, RULE_UNKNOWN, RULE_CLOCK, FIRST_OWN_RULE };

/* Changes with one `burst` number came with nothing else running in between. The non-blocking
 * updates of a clock edge are one burst. A poke, which is a testbench's write to one of the
 * design's registers, is in another. */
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
    int rule;
    const char *text;
    uint64_t time;
    int64_t cycle;
    const struct frame *picture; /* in colour; NULL for the design as it stands */
    struct box place;            /* to mark in the picture; may be empty */
};

struct design_listener {
    struct capture_listener frames; /* `frame` gets NULL from a design that is drawn on demand */
    void (*finding)(void *context, const struct finding *finding);
    void *context;
};

struct design_memory {
    struct logic *words;
    int count, width;
};

struct design {
    const struct design_kind *kind;
    struct design_listener listener;

    /* Kept by the observer. */
    struct time_step step; /* `after` always holds the present values */
    struct design_memory memories[DESIGN_MAX_MEMORIES];
    const char *names[DESIGN_MAX_SIGNALS]; /* NULL for a setting that is a constant */
    int widths[DESIGN_MAX_SIGNALS];
    unsigned poked; /* a bit for each register that the testbench writes with =, or declares */
    struct logic (*read_counter)(const struct design *design);
    void *observer;

    /* Set by the testbench. */
    bool is_checked;
    bool reports_at_once; /* report each fault at once, not gathered by frame */
    unsigned declared;  /* registers whose new values may be the testbench's, and are not checked */
    unsigned rules_off; /* a bit for each rule */
    struct error cannot_draw; /* why the picture would be untrue; empty if it would not */

    /* Kept by the design. */
    bool was_reset;
    bool has_acted;          /* it has done something that the rules apply to */
    int64_t cycle;           /* cycle 1 is the first rising edge after a reset */
    int64_t cycles_excused;  /* cycles that were not checked, since a poke may explain them */
    int64_t frame_clocks;    /* how many clocks a frame is expected to take */
    struct capture *capture; /* where its frames are put together, if it puts out pixels */
    struct palette palette;  /* the colours of those pixels, if they are indices */
};

struct design_signal {
    const char *name;
    int most_bits;
};

struct design_setting {
    const char *option;
    const char *parameters; /* the names that a design may give it, with spaces between */
    uint64_t usual;         /* its default. Named choices count from 1, so that 0 is none */
    bool is_drawn;          /* the picture depends on it */
};

/* A parameter that the picture cannot follow, and the value that it is drawn with. */
struct design_constant {
    const char *parameters;
    uint64_t value;
};

struct design_kind {
    const char *name;
    struct design_signal signals[DESIGN_MAX_SIGNALS];
    struct design_signal memories[DESIGN_MAX_MEMORIES];
    struct design_setting settings[DESIGN_MAX_SETTINGS];
    const struct design_constant *constants; /* ends in an empty row; may be NULL */
    const char *rules;                       /* their names, with spaces between */
    const char *act; /* what it must do for a check to count, as in "a pixel" */
    /* A register that changes on every clock, and would cost too much to follow. Its changes come
     * without values, and only if the testbench pokes the design. May be NO_SIGNAL. */
    int counter;
    /* The signals before this one are inputs. A change of this one shows that a clock edge has had
     * its effect. */
    int first_register;

    struct design *(*create)(void);
    /* False if the model cannot follow signals of these widths under these settings. */
    bool (*fits)(const struct design *design, struct error *error);
    void (*step)(struct design *design);
    /* How many of the coming clocks should change nothing but the counter. May be NULL. */
    int64_t (*count_idle)(const struct design *design);
    /* Skips that many such clocks. NULL if count_idle is. */
    void (*pass_idle)(struct design *design, int clocks);
    /* Reports what is wrong with the state as it stands, and any faults still being gathered. */
    void (*review)(struct design *design);
    struct frame *(*draw)(const struct design *design); /* NULL if it has a capture */
};

extern const struct design_kind breakout_kind, nes_kind;
extern const struct design_kind *const design_kinds[];
extern const int design_kind_count;

void design_free(struct design *design);

/* A register, and the value that reset gives it. */
struct reset_value {
    int signal;
    uint64_t value;
};

enum reset_phase { RESET_IDLE, RESET_HOLDS, RESET_ENDS_ON_EDGE };

/* Follows reset through the present step, and reports a wrong reset state. Unless the result is
 * RESET_HOLDS, the design has been reset and may have run. */
enum reset_phase design_follow_reset(struct design *design, const struct reset_value *values,
                                     int count);

/* For a step with no clock edge: reports each register that changed by itself. */
void design_check_stillness(const struct design *design);

/* Does nothing unless the design is being checked, and the rule is on. */
void design_report(const struct design *design, int rule, struct box place, const char *format, ...)
    PRINTF_LIKE(4);

/* For masks with a bit for each signal or rule. */
static inline bool has_bit(unsigned mask, int bit)
{
    return mask >> bit & 1;
}

static inline bool step_changed(const struct time_step *step, int signal)
{
    return has_bit(step->changed, signal);
}

/* The burst of the signal's last change in this step, or NO_BURST. */
int step_last_burst(const struct time_step *step, int signal);
/* How many times the signal changed in this step. */
int step_count_changes(const struct time_step *step, int signal);
