#include "run/signals.h"

#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "run/lifecycle.h"
#include "run/log.h"
#include "run/outputs/reports.h"
#include "run/window/window.h"

/* The timer counts the processor's time, so that a busy machine does not look like a loop. */
enum { TICK_MICROSECONDS = 150000, TICKS_TO_GIVE_UP = 4, SECONDS_TO_GIVE_UP = 3 };

const int ending_signals[ENDING_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGALRM};

static struct run *the_run;
static uint64_t (*time_now)(void);

void signals_start_time_limit(const struct options *plusargs)
{
    if (option_given(plusargs, OPT_TIME_LIMIT))
        alarm((unsigned)option_number(plusargs, OPT_TIME_LIMIT, 0));
}

bool run_is_out_of_time(const struct run *run)
{
    return run->signal == SIGALRM && option_given(&run->plusargs, OPT_TIME_LIMIT);
}

void signals_report(struct run *run, const char *when)
{
    char *ending = run_is_out_of_time(run)
                       ? string_format("ended by its time limit of %d s%s",
                                       option_part(&run->plusargs, OPT_TIME_LIMIT, 0), when)
                       : string_format("ended by signal %d%s", (int)run->signal, when);
    run->results.unfinished = run_keep(run, string_format("The run was %s.", ending));
    if (run_is_out_of_time(run)) {
        struct call_site *site = site_of_plusarg(run, "+gamevpi.time_limit");
        check_fail(site, site_check(site, "the run finishes in time"),
                   &(struct failure){.text = run_keep(run, string_format("the run was %s", ending)),
                                     .is_error = true,
                                     .is_timeless = true});
    } else if (!window_is_reloading(run)) {
        log_always(run, "gamevpi: %s", ending);
    }
    free(ending);
}

static void die_unless_done_soon(void)
{
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    signal(SIGALRM, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &alarms, NULL);
    alarm(SECONDS_TO_GIVE_UP);
}

/* These calls are not safe in a handler, but the process is in the design's loop and in none of
 * them. If it does hang here, the alarm kills it. */
static _Noreturn void give_up(struct run *run)
{
    struct text when = {0};
    die_unless_done_soon();
    run->phase = PHASE_CLOSING;
    text_add(&when, " at ");
    results_add_time(&when, &run->results, time_now());
    text_add(&when, ", where time stood still: look for a loop with no delay");
    signals_report(run, when.data);
    reports_finish(run);
    exit(lifecycle_print_verdict(run));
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
    if (!the_run->signal || the_run->phase == PHASE_CLOSING)
        return;
    ticks++;
    if (ticks == TICKS_TO_GIVE_UP)
        give_up(the_run);
}

void signals_follow(struct run *run, uint64_t (*now)(void))
{
    the_run = run;
    time_now = now;
    if (!run->has_flags) /* the command's own limit began before the build */
        signals_start_time_limit(&run->plusargs);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
}

/* A design that waits for its standard input takes no processor time, and so gets no tick. The time
 * limit ends it with a second alarm. */
void signals_take(int number)
{
    if (number == SIGALRM && the_run->phase != PHASE_CLOSING) {
        if (the_run->signal)
            give_up(the_run);
        alarm(SECONDS_TO_GIVE_UP);
    }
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
