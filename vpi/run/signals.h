/* SIGINT, SIGTERM, SIGHUP and SIGPIPE end the run in order, with status 128+n. SIGALRM does so for
 * +gamevpi.time_limit, with status 1. A design that loops with no delay never lets the simulator
 * notice, so then the process ends from a timer instead. */
#pragma once

#include "run/run.h"

enum { ENDING_SIGNAL_COUNT = 5 };
extern const int ending_signals[ENDING_SIGNAL_COUNT];

/* Schedules SIGALRM for the end of the time limit. It does nothing if there is no limit. */
void signals_start_time_limit(const struct options *plusargs);
/* `now` gives the simulator's time, and must be safe to call from a signal handler. */
void signals_follow(struct run *run, uint64_t (*now)(void));
/* The handler for those signals. */
void signals_take(int number);
/* Starts or stops the timer that polls for those signals. Start it while they are blocked, so that
 * a pending signal still ends a design that loops. */
void signals_poll(bool is_on);

/* Whether the time limit has ended the run. */
bool run_is_out_of_time(const struct run *run);
/* Says in the log and the results that a signal has ended the run. `when` is as in " at clock 57",
 * or empty. */
void signals_report(struct run *run, const char *when);
