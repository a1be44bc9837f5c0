/* A checkpoint is a sleeping copy of the process. To go back in time, the running process wakes
 * one, which makes a copy of itself to take over, and sleeps on. So a checkpoint holds any
 * simulator's whole state, and costs only the memory that has changed since.
 *
 * The first process stays until the last has ended, passes signals on, and exits with its status.
 * Checkpoints end by themselves once no process is running.
 *
 * Copies share their positions in open files, so going back is safe only while no file is open.
 *
 * A checkpoint can also be asked a question. Its copy then only runs until it has the answer, while
 * the running process waits. That copy is cut off from every pipe and socket, and any file may be
 * open.
 */
#pragma once

#include <signal.h>
#include <stdint.h>

#include "base/text.h"

enum { NO_CHECKPOINT = -1 };

/* Notes which files are open already, so that they do not count as the run's. Call before the run
 * opens any. */
void checkpoints_note_open_files(void);
/* Returns whether any file has been opened since then, apart from these two descriptors. */
bool checkpoints_has_open_file(int first, int second);
/* Whether this is the descriptor of the file that the processes share. */
bool checkpoints_share(int fd);

/* Returns NULL if the shared file cannot be made, or if this process already has checkpoints. */
struct checkpoints *checkpoints_new(void);

enum waking { NOT_WOKEN, WOKEN_TO_TAKE_OVER, WOKEN_TO_ANSWER };

/* Leaves a checkpoint at this frame, unless there is one already. Their number is limited, so
 * distant ones are thinned out. It returns in the caller, and again, with the message, in each
 * process that is later made from the checkpoint. */
enum waking checkpoints_leave(struct checkpoints *all, int64_t frames, uint64_t time,
                              bool may_take_over, struct text *message);
/* Returns the frame count of the latest checkpoint that may take over and is not after `frames`, or
 * NO_CHECKPOINT. */
int64_t checkpoints_find(const struct checkpoints *all, int64_t frames);
void checkpoints_drop_after(struct checkpoints *all, int64_t frames);
/* Wakes the checkpoint at this frame count, and sends it the message. It returns only if that
 * fails. `signal` is where this process's handler records a signal, which is passed on. */
void checkpoints_hand_over(struct checkpoints *all, int64_t frames, const struct text *message,
                           const volatile sig_atomic_t *signal);
/* Asks the latest checkpoint that is not after `time`, or else the earliest. False if its copy ends
 * with no answer, or once `gives_up` holds. */
bool checkpoints_ask(struct checkpoints *all, uint64_t time, const struct text *question,
                     struct text *answer, bool (*gives_up)(const void *context),
                     const void *context);
_Noreturn void checkpoints_answer(struct checkpoints *all, const struct text *answer);
void checkpoints_set_status(struct checkpoints *all, int status);
