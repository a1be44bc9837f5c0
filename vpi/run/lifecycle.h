/* The life cycle of a run, from its plusargs to its closing line. */
#pragma once

#include "run/run.h"

/* What a host knows before the simulation starts. Its strings outlive the run. */
struct launch {
    const char *title;  /* the testbench's name */
    const char *folder; /* gamevpi's own */
    int precision;      /* a tick is 10^precision seconds */
    char *const *arguments;
    int argument_count;
    char *const *sources; /* the files that the simulation was made from */
    int source_count;
    const char *command;       /* as a shell would take it */
    bool has_x;                /* the host has X */
    bool is_compiled;          /* the host is fast, but gives access to only some signals */
    bool has_unguarded_writes; /* the design writes files by tasks that a copy cannot silence */
};

/* Reads the +gamevpi. words among the arguments, and writes the reports for the first time. */
struct run *lifecycle_begin(const struct launch *launch);

/* For a run that cannot start. Prints why, writes the reports, and returns the exit status. */
int lifecycle_refuse(const struct launch *launch, const char *why);
/* The same, for a run whose time limit passed before it could report that itself. */
int lifecycle_refuse_as_late(const struct launch *launch);

/* Applies the plusargs that ask for frames, once the screens of the first time step exist. Returns
 * their screen, or NULL if there are none. */
struct screen *lifecycle_attach_plusargs(struct run *run);

/* Closes every screen and output. More failures may be reported before the verdict. */
void lifecycle_close(struct run *run);
/* Writes goldens and reports, and prints the closing line. Returns the exit status. */
int lifecycle_give_verdict(struct run *run);
/* The closing line and the exit status alone. */
int lifecycle_print_verdict(struct run *run);
