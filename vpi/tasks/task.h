/* The task table. A task is one row and one handler; registration, argument checking, usage
 * errors and +gamevpi.help all come from the row. */
#pragma once

#include "run/files.h"
#include "run/screens/design_source.h"

enum { MAX_FORMS = 4, MAX_PARAMETERS = 7 };

struct call;

/* From SCREEN_NOW on, a task takes a leading uut or screen= to choose its screen. */
enum screen_use {
    SCREEN_UNUSED,
    SCREEN_MADE,     /* the task is a source */
    SCREEN_NOW,      /* the screen must exist already */
    SCREEN_FOLLOWED, /* the task can wait for a source that is called later */
    SCREEN_IF_ANY,   /* the same, but it runs without a screen if the testbench makes none */
    SCREEN_DRAWN_ON, /* the screen is a canvas or a known design */
};

struct task {
    const char *name;
    /* Each lists its parameters as the user writes them: "clk, hsync, \"path\"". A name decides
     * what its argument may be: see signature.c. A last one that ends in "..." may be repeated. */
    const char *forms[MAX_FORMS];
    option_set options;
    const char *help;
    void (*run)(struct call *call);
    enum screen_use screen;
    const struct design_kind *design; /* what a uut must be; NULL for any known design */
    enum reading reads;               /* how it reads the files that it is given, or 0 */
    bool watches;                     /* its arguments are kept, and followed from then on */
    bool is_function, ends_run;
    bool is_part_of_design; /* it runs even in a trial, or after an abort, unlike the other tasks */
};

struct parameter {
    char name[16];
    enum {
        PARAMETER_ANYTHING,
        PARAMETER_VALUE, /* a number or a string; the handler reads it */
        PARAMETER_CONDITION,
        PARAMETER_NUMBER,
        PARAMETER_COLOR,
        PARAMETER_TEXT,
        PARAMETER_MESSAGE, /* a text that must not be mistaken for a number */
        PARAMETER_SIGNAL,
        PARAMETER_VARIABLE,
        PARAMETER_MEMORY,
    } kind;
};

/* One call in the testbench. The arguments are those of the form, without uut and options. */
struct call {
    const struct task *task;
    struct run *run;
    struct call_site *site;
    handle_t scope;
    struct object *arguments;
    int count;
    struct parameter parameters[MAX_PARAMETERS]; /* those that are not repeated */
    struct object instance, option_string;       /* their handles may be NULL */
    struct design_source *known;                 /* the instance's screen */

    /* Read afresh for each run of the handler. */
    int64_t numbers[MAX_PARAMETERS];
    char *texts[MAX_PARAMETERS];
    struct options options; /* only those that the task takes */
    struct screen *screen;
    struct logic result; /* of a function; X unless the handler sets it */

    int64_t runs;
};

/* Each family ends in a row with no name. */
extern const struct task source_tasks[], canvas_tasks[], output_tasks[], check_tasks[],
    value_tasks[], input_tasks[], device_tasks[];
/* Ends in NULL. */
extern const struct task *const task_families[];

static inline bool task_is_check(const struct task *task)
{
    return string_starts_with(task->name, "$check");
}

static inline bool task_uses_screen(const struct task *task)
{
    return task->screen >= SCREEN_NOW;
}

static inline bool task_follows_screen(const struct task *task)
{
    return task->screen == SCREEN_FOLLOWED || task->screen == SCREEN_IF_ANY;
}
