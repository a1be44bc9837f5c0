/* The plan is what is to be simulated, as the phases have found it:
 *
 *     discover -> preprocess -> outline -> complete -> adapt -> engine
 *
 * Complete adds what the outline shows to be missing, and goes back to preprocess. */
#pragma once

#include "command/project/project.h"
#include "command/verilog/adapt.h"
#include "command/verilog/edges.h"

struct plan {
    const struct request *request;
    struct project project;
    const char *const *engine_macros; /* ends in NULL */
    struct design_text design;
    enum provenance *kinds;  /* of each source when it was last read; the project's list may grow */
    struct name_set modules; /* by name; each value is the module that was chosen */

    const struct module *top;
    struct words roots;      /* the top, and those that run beside it */
    struct words parameters; /* each as ROOT.NAME=VALUE */
    bool is_testbench, calls_tasks, has_checks, has_vendor_parts;
    struct text stand_ins;    /* a list of them, for the user */
    struct words dead_clocks; /* advice on each clock that comes out of a stub */
    struct name_set missing;  /* modules, each with its advice */

    /* plan_adapt sets these. */
    struct scopes scopes;
    struct design_resets resets;
    struct words reset_pins; /* see reset_pins_list */
};

/* plan.c. Takes the sources as they are named, or as the project has them. */
bool plan_open(struct plan *plan, const struct request *request, const char *work,
               const char *const *engine_macros, struct error *error);
/* Preprocesses and outlines the sources anew. */
bool plan_read(struct plan *plan, struct error *error);
/* NULL if the sources have none of that name. */
const struct module *plan_module(const struct plan *plan, const char *name);
enum provenance plan_kind_of(const struct plan *plan, const struct module *module);
/* Whether -P or the project file sets a parameter of this name. */
bool plan_sets_parameter(const struct plan *plan, const char *name);
/* Whether the design is for an FPGA, and the user has not said how it starts. */
bool plan_guesses_zeros(struct plan *plan);
bool plan_starts_at_zero(struct plan *plan);
/* Whether the sources, less the stand-ins, give time a unit. */
bool plan_has_timescale(const struct plan *plan);
/* Proposes every change that is not for one engine alone. */
bool plan_adapt(struct plan *plan, struct adaptation *adaptation, struct error *error);

/* complete.c. A module that it cannot find is no error yet, since the compiler may not need it. */
bool plan_complete(struct plan *plan, struct error *error);
/* A macro with which the design would not need this module, or NULL. It reads the sources anew. */
char *plan_find_macro_avoiding(struct plan *plan, const char *missing);
