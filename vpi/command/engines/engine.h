/* The two ways to simulate a plan. */
#pragma once

#include "command/engines/calls/calls.h"
#include "command/tree/tree.h"
#include "command/vendor/clock_paths.h"

/* What an engine is given, and what it has made. */
struct build {
    struct plan *plan;
    const char *plugin_folder;
    struct words plusargs;
    struct clock_paths clocks;
    struct calls calls;
    struct design_tree tree; /* Verilator's alone */
    bool is_only_engine;     /* the other has failed */
    bool shows_warnings;     /* the compiler's own, since there is no tree to make better ones */
    struct text said;        /* by the compiler */
    char *program;
};

struct engine {
    const char *macros[8]; /* that its compiler defines */
    /* Proposes the changes that only this engine needs. False if it cannot run the plan. */
    bool (*adapt)(struct build *build, struct adaptation *adaptation, struct error *error);
    bool (*compile)(struct build *build, struct text *text);
    /* Returns the exit status, or -1 after an error. */
    int (*run)(struct build *build, struct error *error);
};

extern const struct engine icarus_engine, verilator_engine;
/* This one goes only as far as Verilator's tree, and runs nothing. */
extern const struct engine tree_engine;
