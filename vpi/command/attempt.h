/* Takes a design through all the phases for one engine, as far as a compiled program. */
#pragma once

#include "command/engines/engine.h"

enum attempt_outcome { IS_REFUSED, DOES_NOT_COMPILE, IS_COMPILED };

struct attempt {
    const struct engine *engine;
    struct plan plan;
    struct adaptation adaptation;
    struct build build;
    enum attempt_outcome outcome;
    struct error error; /* why it is refused */
};

struct attempt *attempt_with(const struct engine *engine, const struct request *request,
                             const char *plugin_folder, const char *work);
/* The compiler's errors, and then what is known of their causes. */
char *attempt_explain_errors(struct attempt *attempt);
