/* One submission of a class. It runs in a folder of its own, so that nothing which it writes can
 * meet another's files. */
#pragma once

#include "command/plan.h"
#include "io/reports/mark.h"

struct submission {
    const struct request *request; /* the whole class's */
    const char *plugin_folder;
    const char *path;   /* as the user named it */
    const char *folder; /* for its outputs */
    const char *work;   /* for its build */
    struct mark *mark;
    const char *suite; /* its results, for the class's JUnit file; NULL until it has some */
};

/* Makes its folder, and removes what an earlier run left there. Returns the path of its log, or
 * NULL. */
const char *submission_prepare(const struct submission *submission, struct error *error);
/* Runs the submission. Call it in a process of its own. Returns the exit status. */
int submission_run(const struct submission *submission);
/* Fails if the teacher's testbench uses no module of the submission, and so could pass alone. */
bool submission_check_use(const struct plan *plan, struct error *error);
/* Fills in the mark and the suite. If the run has left none, it gets reports that say why. */
void submission_collect(struct submission *submission, int status, bool was_too_slow);
