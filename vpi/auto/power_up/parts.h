/* What the files of this folder share. */
#pragma once

#include <setjmp.h>

#include "run/copies.h"
#include "run/screens/screen.h"

enum { MAX_MOMENTS = 64, MAX_STATES = 16, NO_COLUMN = -1 };

/* Between the run, the comparer, and the comparer's scouts and twins. */
enum message {
    MESSAGE_MOMENTS = COPY_IS_GONE + 1, /* struct moments */
    MESSAGE_TIME,                       /* how far the run has come */
    MESSAGE_MET_X,      /* struct twin_setting, with no digits, for a twin that replaces an X */
    MESSAGE_SUMS,       /* a checksum of each variable */
    MESSAGE_LAST_SUMS,  /* the same, as a twin ends */
    MESSAGE_DIGITS,     /* each word of each variable, ending in a NUL */
    MESSAGE_CHECKPOINT, /* struct checkpoint, which follows a twin's sums */
    MESSAGE_GO_ON,      /* lets a twin continue from a checkpoint */
    MESSAGE_RASTER,     /* struct raster, of the frame that follows */
    MESSAGE_FRAME,      /* a frame's pixels */
    MESSAGE_SAME,       /* every twin has the run's frame; an int gives the number of states */
    MESSAGE_END,        /* a struct checked_value for each call site that has checked values */
    MESSAGE_STOP,       /* there are no twins left, or the run has no more use for them */
    MESSAGE_FINDING,    /* struct finding */
    MESSAGE_SUSPECTS,   /* a line for each variable that has differed */
    MESSAGE_NOTE,       /* for a run that passes: a note on the variables that never got a value */
};

/* The times at which the twins might start, from 0 upwards. */
struct moments {
    uint64_t times[MAX_MOMENTS];
    int count;
    bool ends_with_reset; /* the last is when the first reset ended */
    bool wants_twins;
};

struct checkpoint {
    uint64_t time;
    uint32_t state;      /* a checksum of every variable */
    uint32_t history;    /* a checksum of the output that has not been compared yet */
    uint64_t seen_until; /* the history is whole up to this time */
};

struct checked_value {
    const struct call_site *site;
    const char *subject;
    uint64_t sum;
};

/* How a twin has failed, or differed from the run. */
struct finding {
    char task[64], file[1024], text[1024];
    int line;
    uint64_t time;
    bool is_of_value;
};

struct variable {
    handle_t handle;
    int width, words;   /* a register has no words */
    bool is_left_alone; /* it keeps the value that it has in the run */
    bool is_unset;      /* it still has no value when the twins start */
    int unset_words;
    int column; /* of its first bit, or NO_COLUMN: see states.c */
};

/* A register counts as one word. */
static inline int word_count(const struct variable *variable)
{
    return variable->words ? variable->words : 1;
}

struct state {
    enum { STATE_ONES, STATE_ZEROS, STATE_ONE_HOT, STATE_MIXED, STATE_LOW } kind;
    int row;  /* its place among the states of its kind */
    int rows; /* how many mixed states share out the columns, or 0 */
    unsigned short seed[3];
};

/* For each variable, a bit for each moment at which its checksums have differed. */
struct tally {
    struct text first_sums[MAX_MOMENTS];
    uint64_t *differences;
};

/* The comparer's view of the design, which its scouts and twins inherit. */
struct survey {
    struct run *run;
    jmp_buf simulation; /* where a new scout or twin goes, to start simulating */
    struct variable *variables;
    int count;
    uint64_t start;                  /* of the twins */
    struct state states[MAX_STATES]; /* for the twins */
    int state_count;
};

/* first_reset.c. `on_over` is called once the reset is known to be over. */
struct first_reset *first_reset_watch(struct run *run, void (*on_over)(void));
struct moments first_reset_moments(const struct first_reset *reset);

/* variables.c. Where a state is given, it replaces each X that is read. */
void variables_list(struct survey *survey, const struct run *run);
void variables_power_up(const struct survey *survey, struct state state);
void variables_add_sums(const struct survey *survey, struct state *state, bool has_memories,
                        struct text *sums);
void variables_add_digits(const struct survey *survey, struct state *state, struct text *digits);
void variables_write(const struct survey *survey, const char *digits);

/* states.c. Adds the states that suit the variables that are unset. */
void states_choose(struct survey *survey);
void state_fill(struct state *state, const struct variable *variable, int word, char *digits);

/* survey.c. Finds when the twins are to start and what is unset then. False if nothing is. */
bool survey_make(struct survey *survey, const struct moments *moments);
/* Forks a scout, which answers with the digits that the variables have when the twins start. */
struct copy survey_scout(struct survey *survey, struct state state);
struct copy survey_fork(const struct survey *survey, enum purpose purpose);
void tally_add(struct tally *tally, int moment, const struct text *sums);

struct twin_setting {
    const char *digits; /* from a scout; NULL if nothing is unset */
    enum x_replacement replacement;
    bool has_peers;        /* there are other twins, to which it may become equal */
    int64_t silent_frames; /* how many frames the run had passed before this twin was forked */
};

/* twin.c */
struct copy twin_fork(struct survey *survey, struct twin_setting setting);
/* These two serve the run as well. The sink hears of each screen's frames before any other. */
void follow_screens(struct run *run, void (*on_frame)(struct sink *sink, struct screen *screen));
struct text list_checked_values(const struct run *run);

/* comparer.c. Answers the run, and returns only in a scout or a twin. */
void comparer_serve(struct run *run, struct copy user);
