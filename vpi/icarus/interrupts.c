#include "icarus/interrupts.h"

#include <signal.h>

#include "run/signals.h"

/* vvp's own handler. Given SIGTERM, it makes the scheduler finish before its next event. */
static void (*vvp_handler)(int);

/* SIGALRM is left out: vvp has no handler for it, so it never has to be blocked. */
static void add_ending_signals(sigset_t *signals)
{
    for (int i = 0; i < COUNT_OF(ending_signals); i++)
        if (ending_signals[i] != SIGALRM)
            sigaddset(signals, ending_signals[i]);
}

/* vvp restores the default handlers as its scheduler ends, so a second signal could kill it before
 * the verdict. Further ones are blocked until interrupts_catch. */
static void on_signal(int number, siginfo_t *info, void *context)
{
    (void)info;
    add_ending_signals(&((ucontext_t *)context)->uc_sigmask);
    signals_take(number);
    if (vvp_handler)
        vvp_handler(SIGTERM);
}

static void set_mask(int how)
{
    sigset_t signals;
    sigemptyset(&signals);
    add_ending_signals(&signals);
    sigprocmask(how, &signals, NULL);
}

void interrupts_catch(void)
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_RESTART | SA_SIGINFO};
    for (int i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &action, NULL);
    set_mask(SIG_UNBLOCK);
}

static void on_time_zero(void *context)
{
    interrupts_take_over();
    if (((struct run *)context)->signal) {
        signals_poll(true);
        host_finish();
    }
}

void interrupts_take_over(void)
{
    struct sigaction installed;
    if (vvp_handler || sigaction(SIGTERM, NULL, &installed) != 0 ||
        installed.sa_sigaction == on_signal)
        return;
    vvp_handler = installed.sa_handler;
    signals_poll(false);
    interrupts_catch();
}

/* vvp installs its handlers after this callback. Signals wait until ours are on top of them. */
void interrupts_start(struct run *run)
{
    static struct deferred time_zero = {on_time_zero};
    time_zero.context = run;
    set_mask(SIG_BLOCK);
    signals_poll(true);
    host_defer(AFTER_DELAY, 0, &time_zero);
}

void interrupts_end(void)
{
    signals_poll(false);
    set_mask(SIG_BLOCK);
}
