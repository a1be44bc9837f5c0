/* Icarus's own tasks that end a simulation. VPI does not say whether one was reached, or the
 * events ran out, so the plugin takes them over. */
#pragma once

#include "tasks/task.h"

extern const struct task ending_tasks[];
