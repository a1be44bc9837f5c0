#include "watch/watchdog.h"

#include "run/log.h"

enum {
    FIRST_EDGES = 2, /* taking a first value, and then going X, can each look like an edge */
    UNKNOWN_STEPS = 1000000, /* how long a clock may stay X before it starts */
    CLOCKS_BETWEEN_POLLS = 1024,
    STEPS_OF_A_PAUSE = 64, /* a divided clock is still for fewer than these in each cycle */
};

static void report(const struct clock *clock, bool gave_up)
{
    enum level level = logic_level(clock->probe.value, 0);
    struct text text = {0};
    text_add(&text, "the clock %s ", host_name(clock->probe.handle, NAME_WITH_PATH));
    bool is_unknown = level == LEVEL_UNKNOWN && clock->edges <= FIRST_EDGES;
    if (is_unknown) {
        text_add(&text, "is X or Z");
        if (!clock->screen->run->results.clock_ticks && !clock->screen->run->is_under_cocotb)
            text_add(&text, "\ngive it a first value, and write `always #10 clk = ~clk;`: with "
                            "`always clk = #10 ~clk;` it is read while still X");
        log_advise_zero(clock->screen->run, &text);
    } else {
        text_add(&text, "%s: it is stuck at %c",
                 clock->edges <= FIRST_EDGES ? "never ticked" : "has stopped", level_letter(level));
        if (gave_up)
            text_add(&text, "\ngave up waiting for a frame (see +gamevpi.timeout=)");
    }
    struct call_site *site = clock->screen->site;
    struct check *check = site_check(site, "the clock ticks");
    check->result.signals = clock->screen->source->signals;
    check_fail(site, check, &(struct failure){"clock", text.data, .is_error = true});
    text_free(&text);
    run_abort(site->run);
}

/* Another clock that runs meanwhile makes two steps in each of its cycles. */
static bool has_waited_enough(const struct clock *clock)
{
    bool has_started = clock->edges > FIRST_EDGES;
    if (!has_started && clock->probe.value.unknown && clock->idle_steps > UNKNOWN_STEPS)
        return true;
    int64_t timeout = clock->screen->source->timeout;
    if (!timeout)
        timeout = has_started ? USUAL_TIMEOUT_CLOCKS : POWER_UP_TIMEOUT_CLOCKS;
    return screen_is_awaited(clock->screen) && clock->idle_steps > 2 * timeout;
}

/* A clock that ticks is polled now and then. One that does not is polled in every step. */
static void poll_clock(void *context)
{
    struct clock *clock = context;
    uint64_t edges = clock->edges - clock->edges_seen;
    bool is_steady =
        edges > 0 && clock->edges_seen > FIRST_EDGES && clock->idle_steps < STEPS_OF_A_PAUSE;
    uint64_t period = is_steady ? (clock->edge_time - clock->edge_time_seen) / edges : 0;
    bool is_waited_for = screen_is_awaited(clock->screen) || clock->edges <= FIRST_EDGES;
    if (edges)
        clock->idle_steps = 0;
    else if (clock->screen->is_held_in_reset)
        clock->idle_steps = STEPS_OF_A_PAUSE;
    else if (is_waited_for || clock->idle_steps < STEPS_OF_A_PAUSE)
        clock->idle_steps++;
    clock->edges_seen = clock->edges;
    clock->edge_time_seen = clock->edge_time;
    if (period) {
        clock->screen->run->clock_period = period;
        clock->next_poll_time = host_now() + CLOCKS_BETWEEN_POLLS * period;
        host_defer(AFTER_DELAY, CLOCKS_BETWEEN_POLLS * period, &clock->poll);
    } else if (has_waited_enough(clock)) {
        report(clock, true);
    } else {
        host_defer(AT_THE_NEXT_STEP, 0, &clock->poll);
    }
}

uint64_t clock_now(const struct clock *clock)
{
    uint64_t now = host_now();
    return now == clock->next_poll_time && clock->screen->run->phase == PHASE_CLOSING
               ? clock->edge_time
               : now;
}

static void on_end(void *context)
{
    const struct clock *clock = context;
    const struct screen *screen = clock->screen;
    if (!run_was_cut_short(screen->run) && !screen->source->gives_way && screen->frames == 0 &&
        clock->edges <= FIRST_EDGES && (clock->edges == 0 || clock->probe.value.unknown))
        report(clock, false);
}

void watchdog_start(struct clock *clock, struct screen *screen)
{
    clock->screen = screen;
    clock->poll = (struct deferred){poll_clock, clock, .is_passive = true};
    host_defer(AT_THE_NEXT_STEP, 0, &clock->poll);
    run_on(screen->run, EVENT_END, on_end, clock);
}
