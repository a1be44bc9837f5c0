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
    ARGUMENT_SIGNAL,   /* the same, and then with three numbers and its path */
    ARGUMENT_MEMORY,   /* the same */
    ARGUMENT_INSTANCE, /* the same */
};

struct source_argument {
    enum argument_kind kind;
    const char *description; /* as Icarus would have it */
    bool is_passed;          /* each time that the call is made */
    bool is_word, is_part;   /* the numbers are the select's ends, and the lowest index */
};

struct source_call {
    const struct task *task;
    struct place place;
    struct source_argument *arguments;
    int count;
    int operands;       /* values after the arguments, which must be the same in each twin */
    bool is_certain;    /* it is a $finish on every path of its process */
    bool is_mid_update; /* some of a clock edge's updates may have been made, and others not */
};

/* own_tasks.c. The tasks that this host has beside those of tasks/. The command adds the calls of
 * those that are named here. */
extern const struct task own_tasks[];
#define TASK_CLOCK "$gamevpi_clock" /* (clk), after half a period: the host toggles it from now */
#define TASK_POKE "$gamevpi_poke"   /* (register...), before and after they are written with = */
#define TASK_DRIVE "$gamevpi_drive" /* (register...), for those written with <= */
