#include "icarus/interrupts.h"

#include <signal.h>

#include "base/memory.h"
#include "icarus/simulator.h"
#include "run/run.h"

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

/* vvp's own handler. Given SIGTERM, it makes the scheduler finish before its next event. */
static void (*vvp_handler)(int);

static void on_signal(int number)
{
    if (!run.signal)
        run.signal = number;
    if (vvp_handler)
        vvp_handler(SIGTERM);
}

static void set_mask(int how)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (int i = 0; i < COUNT_OF(ending_signals); i++)
        sigaddset(&signals, ending_signals[i]);
    sigprocmask(how, &signals, NULL);
}

void interrupts_prepare(void)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
}

void interrupts_catch(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (int i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &action, NULL);
    set_mask(SIG_UNBLOCK);
}

static PLI_INT32 on_time_zero(p_cb_data data)
{
    (void)data;
    interrupts_take_over();
    return 0;
}

void interrupts_take_over(void)
{
    struct sigaction installed;
    if (vvp_handler || sigaction(SIGTERM, NULL, &installed) != 0 || installed.sa_handler == SIG_DFL)
        return;
    vvp_handler = installed.sa_handler;
    interrupts_catch();
}

/* vvp installs its handlers after this callback. Signals wait until ours are on top of them. */
void interrupts_start(void)
{
    set_mask(SIG_BLOCK);
    sim_schedule(cbAfterDelay, 0, on_time_zero, NULL);
}
