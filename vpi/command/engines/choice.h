/* Chooses the engine that runs the design, and compiles the design for it. */
#pragma once

#include "command/attempt.h"

/* Returns the attempt that is to run. If none can, returns the one whose errors are to be shown. */
struct attempt *engine_choose(const struct request *request, const char *plugin_folder,
                              const char *work);
