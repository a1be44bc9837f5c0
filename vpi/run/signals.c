#include "run/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

/* The timer counts the processor's time, so that a busy machine does not look like a loop. */
enum { TICK_MICROSECONDS = 150000, TICKS_TO_GIVE_UP = 4 };

const int ending_signals[ENDING_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

static struct run *the_run;
static uint64_t (*time_now)(void);

/* These calls are not safe in a handler, but the process is in the design's loop and in none of
 * them. If it does hang here, the alarm kills it. */
static _Noreturn void give_up(const struct run *run)
{
    struct text time = {0};
    alarm(1);
    results_add_time(&time, &run->results, time_now());
    printf(
        "gamevpi: ended by signal %d at %s, where time stood still: look for a loop with no delay\n"
        "gamevpi: %lld passed, %lld failed\n",
        (int)run->signal, time.data, (long long)run->results.passes,
        (long long)run->results.failures);
    exit(128 + run->signal);
}

static void on_tick(int number)
{
    static int ticks;
    sigset_t pending;
    (void)number;
    sigpending(&pending);
    for (int i = 0; i < ENDING_SIGNAL_COUNT && !the_run->signal; i++)
        if (sigismember(&pending, ending_signals[i]))
            signals_take(ending_signals[i]);
    if (the_run->signal && the_run->phase != PHASE_CLOSING && ++ticks == TICKS_TO_GIVE_UP)
        give_up(the_run);
}

void signals_follow(struct run *run, uint64_t (*now)(void))
{
    the_run = run;
    time_now = now;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
}

void signals_take(int number)
{
    if (the_run->signal)
        return;
    the_run->signal = number;
    the_run->ending = ENDING_SIGNAL;
    signals_poll(true);
}

void signals_poll(bool is_on)
{
    struct timeval tick = {0, is_on ? TICK_MICROSECONDS : 0};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}
