/* SIGINT, SIGTERM, SIGHUP and SIGPIPE end the run in order, with status 128+n. A design that loops
 * with no delay never lets the simulator notice, so then the process ends from a timer instead. */
#pragma once

#include "run/run.h"

enum { ENDING_SIGNAL_COUNT = 4 };
extern const int ending_signals[ENDING_SIGNAL_COUNT];

/* `now` gives the simulator's time, and must be safe to call from a signal handler. */
void signals_follow(struct run *run, uint64_t (*now)(void));
/* The handler for those signals. */
void signals_take(int number);
/* Call with true while they are blocked, so that one which is pending still ends such a loop. */
void signals_poll(bool is_on);
