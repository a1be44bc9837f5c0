#include "icarus/watchdog.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "run/run.h"

enum {
    CHECKS_PER_SECOND = 4,
    USUAL_LIMIT_SECONDS = 3,
    FIRST_EDGES = 2,     /* taking a first value, and then going X, can each look like an edge */
    STOPPED_FACTOR = 10, /* a clock that has run may be gated, so it gets far longer */
};

static struct clock *clocks[MAX_SCREENS];
static volatile sig_atomic_t clock_count;
static struct clock *volatile dead_clock;
static int limit_checks;

void clock_pulse(struct clock *clock, uint64_t time)
{
    uint64_t phase = clock->edges % SCREEN_PULSE_CLOCKS;
    if (phase == 4)
        run.clock_period = time - clock->edge_time;
    clock->edge_time = time;
    if (phase == 0)
        screen_pulse(clock->screen);
}

static void on_timer(int signal)
{
    (void)signal;
    static uint64_t time_seen;
    uint64_t now = sim_now();
    if (now == time_seen) /* busy inside one time step, as when loading memories */
        return;
    time_seen = now;

    bool all_have_stopped = true;
    for (int i = 0; i < clock_count; i++) {
        struct clock *clock = clocks[i];
        clock->idle_checks = clock->edges == clock->edges_seen ? clock->idle_checks + 1 : 0;
        clock->edges_seen = clock->edges;
        bool looks_dead = clock->edges <= FIRST_EDGES || clock->probe.value.unknown;
        if (looks_dead && clock->idle_checks >= limit_checks)
            dead_clock = clock;
        all_have_stopped &= clock->idle_checks >= STOPPED_FACTOR * limit_checks;
    }
    if (!dead_clock && clock_count > 0 && all_have_stopped)
        dead_clock = clocks[0];
    if (dead_clock)
        vpi_control(vpiFinish, 0); /* like sim_now, this touches only one variable of vvp's */
}

static void set_timer(int microseconds)
{
    struct timeval interval = {0, microseconds};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){interval, interval}, NULL);
}

void watchdog_start(void)
{
    limit_checks = CHECKS_PER_SECOND *
                   (int)option_number(&run.plusargs, OPT_CLOCK_TIMEOUT, USUAL_LIMIT_SECONDS);
    if (limit_checks == 0)
        return;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
    set_timer(1000000 / CHECKS_PER_SECOND);
}

void watchdog_add(struct clock *clock)
{
    clocks[clock_count] = clock;
    clock_count++;
}

static void report(const struct clock *clock)
{
    char *name = sim_string(vpiFullName, clock->probe.handle);
    enum level level = logic_level(clock->probe.value, 0);
    struct text text = {0};
    if (level == LEVEL_UNKNOWN)
        text_add(
            &text,
            "the clock %s is X or Z\ngive it a first value, and write `always #10 clk = ~clk;`: "
            "with `always clk = #10 ~clk;` it is read while still X",
            name);
    else
        text_add(&text, "the clock %s %s: it is stuck at %c", name,
                 clock->edges <= FIRST_EDGES ? "never ticked" : "has stopped", level_letter(level));
    if (dead_clock)
        text_add(&text, "\nif it is meant to rest this long, run with +gamevpi.clock_timeout=0");
    struct site *site = clock->screen->site;
    struct check *check = site_check(site, "the clock ticks");
    check->result.signals = clock->screen->signals;
    check_fail(site, check, &(struct failure){"clock", text.data, .is_error = true});
    text_free(&text);
    free(name);
    run.was_cut_short = true;
}

void watchdog_close(void)
{
    set_timer(0);
    if (dead_clock)
        report(dead_clock);
    for (int i = 0; i < clock_count && !run.was_cut_short; i++) {
        const struct clock *clock = clocks[i];
        if (!clock->screen->design && clock->screen->frames == 0 && clock->edges <= FIRST_EDGES &&
            (clock->edges == 0 || clock->probe.value.unknown))
            report(clock);
    }
}
