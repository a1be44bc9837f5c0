/* Which engine runs the design, where the user has not said. */
#pragma once

#include "command/attempt.h"

/* The attempt that is to run or, if none can, the one whose errors are to be shown. */
struct attempt *engine_choose(const struct request *request, const char *plugin_folder,
                              const char *work);
