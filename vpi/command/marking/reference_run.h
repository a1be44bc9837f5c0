/* Runs the design that --reference names, so that other runs can compare with its frames. */
#pragma once

#include "command/request.h"

struct reference_run {
    const char *project;
    const char *folder;  /* of its takes */
    const char *problem; /* why it cannot be used, or NULL */
    struct words inputs; /* the files that it read */
    const char *note;    /* or NULL */
    bool is_long;        /* it takes many clocks, so the other designs should run on Verilator */
};

/* Runs the reference in silence, in a process of its own, and keeps all its files in `work`. */
const struct reference_run *reference_run(const struct request *request, const char *plugin_folder,
                                          const char *work);
/* Whether this process is the one that runs the reference. */
bool reference_is_this_run(void);
/* Makes the request, and this process's brief, compare with the request's reference. */
void reference_attach(struct request *request);
