/* An engine adapts a plan's text, compiles it and runs it. There is one for each simulator. */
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
    struct design_tree tree; /* Only an engine that runs Verilator fills this in. */
    bool is_only_engine;     /* The other engine cannot compile the design. */
    bool shows_warnings;     /* The compiler's warnings are shown, since there is no tree. */
    struct text said;        /* what the compiler has printed */
    char *program;           /* the path of the compiled design */
};

struct engine {
    const char *macros[8]; /* the macros that its compiler defines */
    /* Proposes the changes that only this engine needs. False if it cannot run the plan. */
    bool (*adapt)(struct build *build, struct adaptation *adaptation, struct error *error);
    bool (*compile)(struct build *build, struct text *text);
    /* Returns the exit status, or -1 after an error. */
    int (*run)(struct build *build, struct error *error);
};

extern const struct engine icarus_engine, verilator_engine;
/* This one goes only as far as Verilator's tree, and runs nothing. */
extern const struct engine tree_engine;
