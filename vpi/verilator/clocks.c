/* Keeps the list of the clocks that the host toggles, and chooses those that a job must run. */
#include "verilator/verilator.h"

static struct {
    const struct model_calls *calls;
    struct model_clock **items;
    int count;
} clocks;

void clocks_begin(const struct model_calls *calls)
{
    clocks.calls = calls;
}

struct model_clock *clock_on(handle_t signal)
{
    for (int i = 0; i < clocks.count; i++)
        for (int j = 0; j < clocks.items[i]->level_count; j++)
            if (clocks.items[i]->levels[j] == signal->data && !signal->shift)
                return clocks.items[i];
    return NULL;
}

void host_start_clock(struct host_clock *clock, uint64_t delay)
{
    /* The unused first element keeps the clock off the cache lines that the other thread uses. */
    struct model_clock *started = (struct model_clock *)memory_zeroed(2, sizeof *started) + 1;
    *started = (struct model_clock){.next = host_now() + delay,
                                    .lasts = {clock->lasts[0], clock->lasts[1]},
                                    .latest = UINT64_MAX,
                                    .level = *clock->signal->data,
                                    .levels = {clock->signal->data},
                                    .level_count = 1};
    clock->running = started;
    clocks.calls->describe_clock(started);
    GROW(clocks.items, clocks.count);
    clocks.items[clocks.count++] = started;
    host_review_probes();
}

/* A probe may refer to the model's clock until the next plan, so that is not freed. */
void host_stop_clock(struct host_clock *clock)
{
    for (int i = 0; i < clocks.count; i++)
        if (clocks.items[i] == clock->running)
            clocks.items[i] = clocks.items[--clocks.count];
    clock->running = NULL;
    host_review_probes();
}

/* A clock that nothing uses after Verilator's optimisation is not run. At least one always runs, so
 * that time passes. */
void clocks_plan(struct model_job *job)
{
    job->clock_count = 0;
    for (struct model_clock **it = clocks.items; it < clocks.items + clocks.count; it++) {
        struct model_clock *clock = *it;
        bool is_last_chance = it == clocks.items + clocks.count - 1 && !job->clock_count;
        bool is_needed = clock->use != CLOCK_ONLY_RISES || clock->past_count || is_last_chance;
        clock->skips_falls = clock->use == CLOCK_ONLY_RISES;
        for (int i = 0; i < watches.count; i++) {
            if (watches.items[i]->clock == clock) {
                is_needed = true;
                clock->skips_falls &= probe_edge(watches.items[i]->probe);
            }
        }
        if (!is_needed)
            continue;
        /* A clock that has not been run for a while skips whole periods. */
        uint64_t period = clock->lasts[0] + clock->lasts[1];
        if (clock->next < host_now())
            clock->next += (host_now() - clock->next + period - 1) / period * period;
        job->clocks = memory_resize(job->clocks, (size_t)clocks.count, sizeof *job->clocks);
        job->clocks[job->clock_count++] = clock;
    }
}

bool host_toggles(handle_t signal)
{
    return clock_on(signal) != NULL;
}
