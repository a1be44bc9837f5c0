/* Runs many jobs, one for each core. Each is a process group of its own, with no input, and its
 * output goes to a log of limited size. */
#pragma once

#include <stdbool.h>

struct pool {
    int count;
    double most_seconds; /* after which a job is killed; or 0 */
    void *context;
    /* Readies a job, in the command's own process. Returns the path of its log, or NULL to leave
     * the job out. */
    const char *(*prepare)(void *context, int job);
    /* Runs the job, in a process of its own. Returns its exit status. */
    int (*run)(void *context, int job);
    /* Is called when a job has ended. The status is 128 + n after signal n. */
    void (*finish)(void *context, int job, int status, bool was_too_slow);
};

/* A signal that ends the command is passed on to the jobs that are running, and no more start. */
void pool_run(const struct pool *pool);
