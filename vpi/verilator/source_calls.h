/* The calls of tasks in the source, as the command has read them. Verilator cannot be given a task
 * of its own, so the command turns each into two calls of the host. One enrols the call before time
 * starts, once for each instance. The other makes it. */
#pragma once

#include "tasks/task.h"

enum argument_kind {
    ARGUMENT_OMITTED,
    ARGUMENT_CONSTANT, /* enrolled with its value */
    ARGUMENT_VALUE,    /* enrolled with its width and sign */
    ARGUMENT_TIME,     /* the same */
    ARGUMENT_SIGNAL,   /* the same, and then with a string: "FIRST SECOND ORIGIN PATH" */
    ARGUMENT_MEMORY,   /* the same */
    ARGUMENT_INSTANCE, /* the same */
};

struct source_argument {
    enum argument_kind kind;
    const char *description; /* in the words that the Icarus host uses */
    bool is_passed;          /* Its value is passed each time that the call is made. */
    /* For a select, FIRST and SECOND are the indices of its ends. ORIGIN is the lowest address of
     * the memory, or the index of the signal's rightmost bit. */
    bool is_word, is_part;
};

struct source_call {
    const struct task *task;
    struct place place;
    struct source_argument *arguments;
    int count;
    int operands;       /* how many values follow the arguments; twins must agree on them */
    bool is_certain;    /* It is a $finish on every path of its process. */
    bool is_mid_update; /* Some of a clock edge's updates may have been made, and others not. */
};

/* own_tasks.c. These are the tasks that this host has beside those of tasks/. The three that are
 * named here are called only by code that the command adds. */
extern const struct task own_tasks[];
#define TASK_CLOCK "$gamevpi_clock" /* (clk), after half a period: the host toggles it from now */
#define TASK_POKE "$gamevpi_poke"   /* (register...), before and after they are written with = */
#define TASK_DRIVE "$gamevpi_drive" /* (register...), for those written with <= */
