/* Runs the outputs of a stand-in: starts them in step with its source, and stops them in its reset.
 */
#include <math.h>
#include <stdlib.h>

#include "auto/clocks/clocks.h"
#include "base/number.h"

enum { CYCLES_TO_LOCK = 64, PERIODS_BETWEEN_POLLS = 256 };

/* If only names give the outputs' rates, and the source's is not known, the source is taken to run
 * at the fastest output's rate. */
double pll_ratio(const struct clock_source *output, double source_hz)
{
    if (output->named_hz == 0)
        return output->times;
    if (output->named_hz < 0)
        return 1;
    const struct clocks *clocks = output->pll->clocks;
    double fastest = 0;
    for (int i = 0; i < clocks->count; i++)
        if (clocks->sources[i]->pll == output->pll)
            fastest = fmax(fastest, clocks->sources[i]->named_hz);
    return output->named_hz / (source_hz ? source_hz : fastest);
}

/* The caller frees the list. */
static struct clock_source **list_outputs(const struct pll *pll, int *count)
{
    const struct clocks *clocks = pll->clocks;
    struct clock_source **outputs = memory_zeroed((size_t)clocks->count, sizeof *outputs);
    *count = 0;
    for (int i = 0; i < clocks->count; i++)
        if (clocks->sources[i]->pll == pll && clocks->sources[i]->is_read)
            outputs[(*count)++] = clocks->sources[i];
    return outputs;
}

static void lock(void *context)
{
    const struct pll *pll = context;
    if (pll->is_running && host_now() == pll->locks_at)
        host_write(pll->locked, "1");
}

/* Were it not for their phases, the outputs would rise together at `origin`, which may be past. The
 * lock comes between two edges. */
static void start(struct pll *pll, uint64_t origin)
{
    int count;
    struct clock_source **outputs = list_outputs(pll, &count);
    uint64_t now = host_now(), shortest = UINT64_MAX;
    for (int i = 0; i < count; i++) {
        uint64_t period = clock_period(outputs[i]),
                 rise = origin + (uint64_t)llround(outputs[i]->delay * (double)period) % period;
        if (rise <= now)
            rise += ((now - rise) / period + 1) * period;
        if (!outputs[i]->drive.running)
            host_start_clock(&outputs[i]->drive, rise - now);
        shortest = period < shortest ? period : shortest;
    }
    free(outputs);
    if (!count)
        shortest = 2;
    uint64_t cycles_past = now > origin ? (now - origin) / shortest : 0;
    pll->is_running = true;
    pll->locks_at = origin + (cycles_past + CYCLES_TO_LOCK) * shortest + shortest / 2;
    if (!pll->stop_probe.value.bits)
        host_defer(AFTER_DELAY, pll->locks_at - now, &pll->lock);
}

static void stop(struct pll *pll)
{
    int count;
    struct clock_source **outputs = list_outputs(pll, &count);
    for (int i = 0; i < count; i++) {
        host_stop_clock(&outputs[i]->drive);
        host_write(outputs[i]->drive.signal, "0");
    }
    free(outputs);
    host_write(pll->locked, "0");
    pll->is_running = false;
}

/* Returns whether this PLL, or one that feeds it, is held in reset. The first reset, which gamevpi
 * gives, does not count: the rest of the design needs clock edges during it. */
static bool is_held(const struct pll *pll)
{
    for (int i = 0; pll && i < MAX_PLL_CHAIN; i++, pll = pll->feeder ? pll->feeder->pll : NULL)
        if (pll->stop_probe.value.bits &&
            host_now() >= pll->clocks->reset_ends + pll->clocks->first_edge)
            return true;
    return false;
}

static bool has_fixed_source(const struct pll *pll)
{
    return pll->is_oscillator || (pll->feeder && pll->clocks->first_edge &&
                                  (!pll->feeder->pll || !pll->feeder->pll->is_watched));
}

static void watch_source_again(struct pll *pll)
{
    pll->trusts_source = false;
    pll->rose_at += (host_now() - pll->rose_at) / pll->period * pll->period;
    host_watch(&pll->source_probe, pll->source);
}

/* A reset passes down a chain of PLLs, so all are reviewed. */
static void review(void *context)
{
    const struct clocks *clocks = context;
    for (int i = 0; i < clocks->pll_count; i++) {
        struct pll *pll = clocks->plls[i];
        bool is_in_reset = pll->stop_probe.value.bits;
        if (pll->trusts_source && (is_held(pll) || pll->was_in_reset))
            watch_source_again(pll);
        if (is_held(pll) && pll->is_running)
            stop(pll);
        else if (!is_held(pll) && !pll->is_watched &&
                 (!pll->is_running || pll->was_in_reset != is_in_reset))
            start(pll, clocks->first_edge);
        else if (pll->was_in_reset && !is_in_reset && pll->is_running)
            start(pll, pll->rose_at);
        pll->was_in_reset = pll->stop_probe.value.bits;
        if (pll->was_in_reset) {
            if (pll->is_running)
                host_write(pll->locked, "0");
            pll->locks_at = 0;
        }
    }
}

static void on_stop(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    (void)time;
    host_defer(AFTER_DELAY, 0, &((struct pll *)probe->owner)->clocks->review);
}

static bool is_fed_by_pll(const struct pll *pll)
{
    return pll->feeder ? pll->feeder->pll != NULL : pll->clocks->pll_count > 1;
}

/* Stops the PLL if its source has stopped, since its outputs would keep the simulation going for
 * ever. */
static void poll_source(void *context)
{
    struct pll *pll = context;
    pll->is_polling = pll->is_running && host_now() - pll->rose_at <= 2 * pll->period;
    if (pll->is_polling && host_now() > pll->locks_at && !is_fed_by_pll(pll) &&
        !pll->was_in_reset && host_toggles(pll->source)) {
        host_unwatch(&pll->source_probe);
        pll->trusts_source = true;
        pll->is_polling = false;
    } else if (pll->is_polling) {
        host_defer(AFTER_DELAY, PERIODS_BETWEEN_POLLS * pll->period, &pll->poll);
    } else if (pll->is_running) {
        stop(pll);
    }
}

static void set_periods(struct pll *pll, double source_hz, double ticks_a_second)
{
    int count;
    struct clock_source **outputs = list_outputs(pll, &count);
    for (int i = 0; i < count; i++)
        outputs[i]->hz = (pll->period ? ticks_a_second / (double)pll->period : source_hz) *
                         pll_ratio(outputs[i], source_hz);
    clocks_set_periods(outputs, count, ticks_a_second);
    free(outputs);
}

/* The PLL locks on two periods that agree, and again whenever the period changes. */
static void on_source(struct probe *probe, struct logic value, uint64_t time)
{
    struct pll *pll = probe->owner;
    if (!logic_is(value, 1) || !logic_is(probe->value, 0))
        return;
    uint64_t period = time - pll->rose_at;
    bool is_steady = period && is_near((int64_t)period, (int64_t)pll->period, (int64_t)period / 64);
    pll->rose_at = time;
    if (!is_steady) {
        pll->period = period;
        if (pll->is_running)
            stop(pll);
        return;
    }
    if (pll->is_running || is_held(pll))
        return;
    const struct clocks *clocks = pll->clocks;
    bool knows_seconds = clocks->first_edge || !clocks->run->results.unit_ticks;
    set_periods(pll, knows_seconds ? clocks->ticks_a_second / (double)period : pll->stated_hz,
                clocks->ticks_a_second);
    start(pll, time);
    if (!pll->is_polling)
        poll_source(pll);
}

/* Under a testbench with no timescale, an oscillator takes a unit of time for a nanosecond. */
void plls_start(struct clocks *clocks)
{
    if (clocks->has_started || !clocks->pll_count)
        return;
    clocks->has_started = true;
    if (!clocks->first_edge)
        clocks->ticks_a_second = results_ticks_a_second(&clocks->run->results);
    for (int round = 0; round < clocks->pll_count; round++) {
        for (struct pll **it = clocks->plls; it < clocks->plls + clocks->pll_count; it++) {
            (*it)->is_watched = !has_fixed_source(*it);
            if ((*it)->is_watched && (*it)->feeder)
                (*it)->feeder->is_read = true;
        }
    }
    for (int i = 0; i < clocks->pll_count; i++) {
        struct pll *pll = clocks->plls[i];
        pll->lock = (struct deferred){lock, pll};
        pll->poll = (struct deferred){poll_source, pll};
        pll->stop_probe = (struct probe){.on_change = on_stop, .owner = pll};
        pll->source_probe = (struct probe){.on_change = on_source, .owner = pll};
        host_watch(&pll->stop_probe, pll->stop);
        if (pll->is_watched && pll->source)
            host_watch(&pll->source_probe, pll->source);
        if (pll->is_oscillator && !clocks->first_edge)
            set_periods(pll, pll->stated_hz, clocks->ticks_a_second);
    }
    clocks->review = (struct deferred){review, clocks};
    host_defer(AFTER_DELAY, clocks->first_edge / 2, &clocks->review);
    if (clocks->reset_ends)
        host_defer(AFTER_DELAY, clocks->reset_ends + clocks->first_edge, &clocks->review);
}
