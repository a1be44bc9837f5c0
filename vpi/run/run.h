/* One simulation: the object that owns all of its state. lifecycle.h starts and ends it. */
#pragma once

#include <signal.h>

#include "base/memory.h"
#include "io/programs/brief.h"
#include "io/reports/result.h"
#include "run/frame_plan.h"
#include "run/host.h"
#include "run/options/options.h"

enum { MAX_SCREENS = 16 };

enum phase { PHASE_LOADING, PHASE_SIMULATING, PHASE_CLOSING };

enum ending {
    ENDING_NONE,          /* so far; at the close, it means that the testbench finished */
    ENDING_LAST_FRAME,    /* the frames that were asked for have come */
    ENDING_WINDOW_CLOSED, /* by the user */
    ENDING_ABORTED,       /* after a failure that has been reported */
    ENDING_SIGNAL,
};

/* What a process is for. All but the first are silent copies: see run/copies.h. */
enum purpose {
    FOR_THE_USER,
    FOR_TRIAL,       /* tries a guess at the reset */
    FOR_DRY_RUN,     /* runs ahead, to find the time that a dump should cover */
    FOR_ANSWER,      /* answers a question about a pixel */
    FOR_SECOND_TAKE, /* records the sound again, with no X */
    FOR_COMPARING,   /* forks the scouts and the twins */
    FOR_SCOUTING,    /* finds the bits that the reset leaves unset */
    FOR_TWIN,        /* runs from another power-up state */
    FOR_TAKES        /* no fork: the command starts it, for a netlist or a reference */
};

/* How the parts of a run hear from the layers below them. */
enum run_event {
    EVENT_START,      /* the simulation is about to start */
    EVENT_NEW_SCREEN, /* it is the last of `screens` */
    EVENT_FAILURE,    /* one has been reported; its hooks must not report another */
    EVENT_END,        /* the simulation is over, and the screens are about to close */
    EVENT_CLOSED,     /* they have closed, and all failures are reported; a copy ends here */
    EVENT_VERDICT,    /* `status` is the one that the process will exit with */
    EVENT_FREE,
};

struct run;

/* For EVENT_FAILURE. */
struct reported_failure {
    struct result *result;
    const struct frame *picture; /* may be NULL */
    struct box place;
    const char *message;
    bool is_error;
    const char *text; /* the message without its place and time */
};

/* The board that is drawn under a picture of some width. */
struct strip {
    /* The caller frees the strip. It may be a few pixels narrower than the picture, or wider. Only
     * the window's strip has the reset button, so that goldens do not depend on it. */
    struct frame *(*draw)(struct run *run, int picture_width, bool is_for_window);
    /* The key of the switch or button at this place in it, or KEY_NONE. */
    int (*key_at)(struct run *run, int picture_width, int x, int y);
};

struct run {
    struct options plusargs;
    struct results results;
    struct reported_failure last_failure;
    enum purpose purpose;
    struct frame_plan plan;
    enum phase phase;
    int status;
    volatile sig_atomic_t ending; /* an enum ending */
    volatile sig_atomic_t signal; /* the signal that has ended the run, or 0 */
    const char *folder;           /* gamevpi's own, where the viewer is looked for */
    const char *command;          /* the line that would start this run again */
    const char *dump;             /* the path of the waveform dump, or NULL */
    const char *faster_engine;    /* the flag that chooses one, or NULL */
    const char *game_file;        /* see BRIEF_GAME_FILE; or NULL */
    const char *own_list;         /* see BRIEF_OWN_LIST; or NULL */
    const char *start_folder;     /* see BRIEF_START_FOLDER; or NULL */
    bool has_no_testbench;        /* the gamevpi command has found none */
    bool is_verbose, is_watched;  /* the command was given --verbose, or --watch */
    bool has_flags; /* the gamevpi command started it, so messages show plusargs as --flags */
    bool has_x, is_compiled, has_unguarded_writes; /* see struct launch */
    bool samples_inner_clock; /* auto has found a pixel clock that the design makes */
    bool compares_values;     /* checked values are compared with those of the twins */
    bool is_under_cocotb;     /* cocotb runs the simulation, and ends it when its tests are done */
    bool has_checks;          /* see options_have_checks */
    bool awaits_frames;    /* delivering a frame reads or writes the design, so it cannot be late */
    uint64_t clock_period; /* of any watched clock, or 0 */
    double began;          /* on run_wall_time's clock */
    bool is_in_task, shows_status;
    int periods_awaited; /* how many checks of timing still need a whole period, up to a vsync */
    bool finish_is_due;  /* the testbench has called $finish, and the run goes on only for those */

    struct screen *screens[MAX_SCREENS];
    int screen_count;
    const struct inspector *inspector;
    const struct strip *strip; /* NULL if the board has nothing to show */

    /* Each of these belongs to the module of its name, and is NULL until that makes it. */
    struct clocks *clocks;
    struct files *files;
    struct data_files *data_files;
    struct writes *writes;
    struct input *input;
    struct reports *reports;
    struct marking *marking; /* only a submission has one */
    struct gallery *gallery;
    struct golden_updates *golden_updates;
    struct recordings *recordings;
    struct audio *audio;
    struct board *board;
    struct expectations *expectations;
    struct netlist *netlist;
    struct reference *reference;
    struct past *past;
    struct inquiry *inquiry;

    struct call_site *latest_site;
    struct hook *hooks;
    int hook_count;
    struct deferred finish;
};

struct run *run_new(void);
void run_free(struct run *run);

/* Hooks run in the order in which they were added; those that free, in the reverse order. */
void run_on(struct run *run, enum run_event event, void (*hook)(void *context), void *context);
void run_announce(struct run *run, enum run_event event);
/* Returns the block, which is freed with the run. */
void *run_keep(struct run *run, void *block);
#define RUN_NEW(run, type) ((type *)run_keep((run), NEW(type)))

/* Ends the simulation: at once if aborted, else when the testbench has had this time step. */
void run_finish(struct run *run, enum ending ending);

static inline void run_abort(struct run *run)
{
    run_finish(run, ENDING_ABORTED);
}

static inline bool run_is_copy(const struct run *run)
{
    return run->purpose != FOR_THE_USER;
}

/* A run that was aborted or interrupted does not report its unreached checks. */
static inline bool run_was_cut_short(const struct run *run)
{
    return run->ending >= ENDING_ABORTED;
}

/* The plusargs that are in the set. They last as long as the run. */
const struct options *run_plusargs(struct run *run, option_set set);
/* The first text of one part of the brief, or NULL. It lasts as long as the run. */
const char *run_read_brief(struct run *run, enum brief_part part);
/* Seconds on a clock that never jumps. */
double run_wall_time(void);
