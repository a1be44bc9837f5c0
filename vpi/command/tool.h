/* The programs that the command runs, with no shell, and the folders that it works in. */
#pragma once

#include "command/request.h"

enum { TOOL_MISSING = 127 };

/* Runs a program, and returns its exit status, or 128 + n after signal n. `folder` may be NULL.
 * With no `output`, the program writes to the terminal. A signal that ends the command is passed
 * on. */
int tool_run(const struct request *request, const struct words *arguments, const char *folder,
             struct text *output);
/* The same for a function, in a process of its own whose standard output is lost. */
int tool_call(int (*function)(void *context), void *context);
/* Says what the next program does, for a line that is printed if the build takes long. */
void tool_set_activity(const char *what);
bool tool_exists(const char *name);
/* The signal that has asked the command to end, or 0. */
int tool_signal(void);
void tool_catch_signals(void);
/* Waits for a child of this process, as tool_run does. */
int tool_wait(int pid);

/* A guard is a process that sends SIGTERM to `target` if the command is killed. A negative target
 * is a process group. */
struct guard {
    int pid, pipe;
};

struct guard tool_guard(int target);
void tool_dismiss(struct guard guard);

/* The folder that holds gamevpi.vpi, or NULL. */
char *tool_find_plugin(const char *program, struct error *error);
void folder_remove(const char *path);
