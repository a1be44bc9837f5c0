/* One run of the command: it takes the design through the phases, chooses an engine, briefs the
 * simulation and starts it. */
#pragma once

#include "command/request.h"

/* Empties the job's folder and starts its brief. On failure it prints the error and returns
 * false. */
bool job_prepare(const char *work);
char *job_brief_path(const char *work);
/* Returns the exit status. */
int job_run(const struct request *request, const char *plugin_folder, const char *work);
/* Runs nothing, but writes the reports that say why. `why` is NULL if the time limit is the cause.
 */
int job_refuse(const struct request *request, const char *plugin_folder, const char *why);
