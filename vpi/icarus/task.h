/* The task table. A task is one row and one handler; registration, argument checking, usage
 * errors and +gamevpi.help all come from the row. */
#pragma once

#include "icarus/argument.h"
#include "picture/memory_picture.h"
#include "run/run.h"
#include "run/screen.h"

enum { MAX_FORMS = 4, MAX_ARGUMENTS = 7 };

struct call;

enum screen_use {
    SCREEN_UNUSED,
    SCREEN_MADE,     /* a source */
    SCREEN_NOW,      /* needs one to exist; takes a leading uut, or screen= */
    SCREEN_FOLLOWED, /* the same, but can wait for a source that is called later */
    SCREEN_CANVAS,   /* needs a canvas; takes screen= */
};

struct task {
    const char *name;
    /* Each lists its parameters as the user writes them: "clk, hsync, \"path\"". A name decides
     * what its argument may be: see signature.c. */
    const char *forms[MAX_FORMS];
    const char *options; /* names, with spaces between; may be NULL */
    const char *help;
    void (*run)(struct call *call);
    enum screen_use screen;
    const struct design_kind *design; /* what a uut must be; NULL for any known design */
    bool watches;                     /* its arguments are kept, and followed from then on */
    bool is_function;
};

/* One call in the testbench. The arguments are those of the form, without uut and options. */
struct call {
    const struct task *task;
    struct site *site;
    vpiHandle handle;
    int count;
    struct argument arguments[MAX_ARGUMENTS];
    struct parameter {
        char name[16];
        enum {
            PARAMETER_VALUE, /* anything that has one; the handler reads it */
            PARAMETER_CONDITION,
            PARAMETER_NUMBER,
            PARAMETER_COLOR,
            PARAMETER_TEXT,
            PARAMETER_SIGNAL,
            PARAMETER_VARIABLE,
            PARAMETER_MEMORY,
        } kind;
    } parameters[MAX_ARGUMENTS];
    struct argument instance, option_string; /* their handles may be NULL */

    /* Read afresh for each run of the handler. */
    int64_t numbers[MAX_ARGUMENTS];
    char *texts[MAX_ARGUMENTS];
    const struct options *options;
    struct screen *screen;
    struct logic result; /* of a function; X unless the handler sets it */

    int64_t runs;
};

/* Each family ends in a row with no name. */
extern const struct task source_tasks[], canvas_tasks[], output_tasks[], check_tasks[],
    input_tasks[];
extern const struct task *const task_families[];

void tasks_register(void);
void tasks_print_help(void);

/* Matches a call's arguments to one of its task's forms. */
bool signature_match(struct call *call, const struct handles *arguments, struct error *error);
/* Adds a line for each form. */
void task_add_usage(struct text *text, const struct task *task);
/* All the options that the task takes, screen= included. The caller frees it. */
char *task_options(const struct task *task);

/* The signals to show in a waveform when a call fails: its arguments, and those around it. */
const char *call_signals(const struct call *call);

struct memory_layout call_memory_layout(const struct call *call);

/* Tells waiting calls and plusargs that there may be a screen for them. */
void calls_offer_screens(void);
/* Reports what cannot work in the testbench as a whole, once all of it is loaded. */
void calls_review_loaded(void);
bool calls_include_a_source(void);
void calls_close(void);
