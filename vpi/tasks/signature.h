/* Checks a call's arguments against its task's forms, before the simulation starts. */
#pragma once

#include "tasks/task.h"

/* On entry, `call->arguments` holds every argument. On success, the instance and the options have
 * been taken out of it. */
bool signature_match(struct call *call, struct error *error);
/* Adds a line for each form. */
void task_add_usage(struct text *text, const struct task *task);
/* Returns every option that the task takes. The set is stored in `room`, which must start empty. */
option_set task_options(const struct task *task, struct option_union *room);
bool task_writes_signals(const struct task *task);
