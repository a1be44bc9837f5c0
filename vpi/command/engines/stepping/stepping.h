/* Writes stepping.h for a model: its triggers, its blocks with their guards, and what each clock
 * needs. verilator/rounds.hpp takes a clock's edge from those, without Verilator's scheduler. */
#pragma once

#include "base/name_set.h"
#include "base/text.h"
#include "base/words.h"

struct generated_model {
    const char *code; /* the C++ of all its modules */
    const char *root_header;
    const struct words *inputs;    /* the members of its root that the host may toggle */
    const struct words *clocks;    /* those inputs that the host is likely to toggle */
    const struct name_set *resets; /* each path of each reset that is in an event list */
};

struct stepping {
    struct text header;
    struct words details;  /* lines for --verbose, on how each clock is stepped */
    const char *why_plain; /* why the model needs plain eval(), or NULL */
    bool needs_scheduler;  /* Some likely clock's edges are left to Verilator's scheduler. */
};

struct stepping stepping_write(const struct generated_model *model);
/* Rewrites generated code, which then needs the function `widen`. */
void stepping_avoid_stalls(struct text *code);
/* Marks Verilator's own copies of the triggered blocks as cold, so that they are not optimised. */
void stepping_demote_blocks(struct text *code);
