/* A copy is a fork of the simulation that finds something out for the run. It prints nothing,
 * changes no file and gives no verdict. It has a socket to its parent, and dies with it. */
#pragma once

#include <sys/types.h>

#include "run/run.h"

struct copy {
    pid_t pid;  /* 0 in the copy itself, and -1 if there is no copy */
    int socket; /* to the other process */
};

enum { COPY_IS_GONE };

/* Returns in both processes, as fork does. `output` is the one file that the copy may write, or
 * NULL. */
struct copy copy_fork(struct run *run, enum purpose purpose, const char *output);
/* Makes this process as silent as a copy. */
void copy_become(struct run *run, enum purpose purpose, const char *output);
/* A message has a kind, which is any number above COPY_IS_GONE. */
void copy_send(struct copy other, int kind, const void *bytes, size_t count);
/* Waits for a message, and returns its kind. Returns COPY_IS_GONE if the other process has ended,
 * or if a signal interrupts the run. */
int copy_receive(const struct run *run, struct copy other, struct text *message);
/* For a copy: sends its last message, and ends. */
_Noreturn void copy_answer(struct copy parent, int kind, const void *bytes, size_t count);
/* For the parent: ends the copy, if there is one. */
void copy_dismiss(struct copy *copy);
