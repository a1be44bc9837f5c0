/* Writes stepping.h for a model: how to take a clock's edge without Verilator's scheduler, where
 * that is exact. This is all that gamevpi knows of how Verilator evaluates. */
#pragma once

#include "base/name_set.h"
#include "base/text.h"
#include "base/words.h"

struct generated_model {
    const char *code;           /* of its modules */
    const char *version;        /* the text of verilated_config.h */
    const struct words *clocks; /* the members of its root that only the host toggles, or inputs */
    const struct name_set *resets; /* that are in event lists, by each of their paths */
};

/* `notes` receives lines for --verbose on how the model and each clock are stepped. */
void model_write_stepping(struct text *header, struct text *notes,
                          const struct generated_model *model);
/* Rewrites generated code, which then needs the function `widen`. */
void model_avoid_stalls(struct text *code);
