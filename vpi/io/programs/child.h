/* A helper program, started without a shell, with a socket as its input and output. It has a
 * process group of its own, so Ctrl-C reaches only the simulator, which then ends it cleanly. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

struct child {
    pid_t pid;
    int socket;
    struct text heard; /* what it has written and the caller has not yet taken */
    bool has_hung_up;
};

/* The path of a program in `folders`, which is a list like PATH; or NULL. The caller frees it. */
char *child_find(const char *name, const char *folders);

/* How many cores this process and its children may use. */
int child_count_cores(void);

/* Waits for the process. Returns its exit status, or -1 if it did not exit normally. */
int child_wait(pid_t pid);

/* Runs in a process of its own when the program has ended, even if the simulator is gone.
 * Returns whether all went well. What it writes to stderr is added to `heard`. */
typedef bool child_epilogue(void *context, bool succeeded);

/* arguments[0] is the program's path. `epilogue` may be NULL. */
bool child_start(struct child *child, const char *const *arguments, child_epilogue *epilogue,
                 void *context, struct error *error);
/* False if the child is gone, or has read nothing for a minute. */
bool child_send(struct child *child, const void *bytes, size_t count);
/* Waits at most this long for output. */
void child_listen(struct child *child, int milliseconds);
/* Closes its input and waits for it. True if it exited with 0. `heard` stays for the caller. */
bool child_finish(struct child *child);
