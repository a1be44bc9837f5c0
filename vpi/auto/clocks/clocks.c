#include "auto/clocks/clocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "io/programs/brief.h"
#include "watch/hierarchy.h"

static double parameter(handle_t scope, const char *name)
{
    handle_t found = find_in(scope, THE_PARAMETERS, name);
    return found ? (double)read_logic(found).bits : 0;
}

/* Returns the number of parts in the brief's path if the host's path has them all in that order, or
 * else 0. The host's path may also hold names of generate blocks, and indices. */
static int match(const char *briefed, handle_t handle)
{
    const char *path = host_name(handle, NAME_WITH_PATH);
    int parts = 0;
    while (*path) {
        size_t length = strcspn(briefed, ". ");
        if (length && strncmp(briefed, path, length) == 0 && strchr(".[", path[length])) {
            briefed += length;
            if (*briefed == '.')
                briefed++;
            parts++;
        }
        path += strcspn(path, ".");
        if (*path)
            path++;
    }
    return *briefed == ' ' || !*briefed ? parts : 0;
}

/* Reads the brief's line for this clock. Two branches of a generate may have instances of one name,
 * so several lines may fit equally well, and then all of them count. */
static void follow_brief(struct clocks *clocks, struct clock_source *source, handle_t handle)
{
    struct words lines = brief_read(BRIEF_CLOCK);
    int best = 0;
    for (int i = 0; i < lines.count; i++)
        best = (int)max64(best, match(lines.items[i], handle));
    source->is_read = best == 0;
    for (int i = 0; i < lines.count && best; i++) {
        struct words words = {0};
        if (match(lines.items[i], handle) != best)
            continue;
        words_add_split(&words, lines.items[i], " ");
        source->is_read |= strchr(words.items[1], 'r') != NULL;
        source->makes_sync |= strchr(words.items[1], 's') != NULL;
        for (int j = 2; j < words.count; j++) {
            for (struct pll **it = clocks->plls; it < clocks->plls + clocks->pll_count; it++) {
                int parts = match(words.items[j], (*it)->scope);
                if (parts > (*it)->feeder_match) {
                    (*it)->feeder = source;
                    (*it)->feeder_match = parts;
                }
            }
        }
        words_free(&words);
    }
    words_free(&lines);
}

static struct clock_source *add_source(struct clocks *clocks, handle_t signal, handle_t named_by)
{
    struct clock_source *source = RUN_NEW(clocks->run, struct clock_source);
    *source = (struct clock_source){{signal}, .duty = 0.5};
    GROW(clocks->sources, clocks->count);
    clocks->sources[clocks->count++] = source;
    follow_brief(clocks, source, named_by);
    return source;
}

struct clock_source *clocks_add_pin(struct clocks *clocks, handle_t pin)
{
    struct clock_source *source = add_source(clocks, pin, pin);
    source->name = run_keep(clocks->run, memory_copy_string(host_name(pin, NAME_ALONE)));
    return source;
}

/* An output is named by its path from the top, without the "_clock" that ends a wrapper's
 * instance. */
static void add_output(struct clocks *clocks, struct pll *pll, handle_t scope, handle_t level)
{
    struct clock_source *output = add_source(clocks, level, scope);
    char *name = run_keep(clocks->run,
                          memory_copy_string(strchr(host_name(scope, NAME_WITH_PATH), '.') + 1));
    if (string_ends_with(name, "_clock"))
        name[strlen(name) - strlen("_clock")] = '\0';
    /* The fractions are given in billionths, and a rate of 1 Hz stands for an unknown one. */
    double hz = parameter(scope, "gamevpi_hz");
    output->name = name;
    output->pll = pll;
    output->times = parameter(scope, "gamevpi_times") / 1e9;
    output->named_hz = hz == 1 ? -1 : hz;
    output->delay = fmod(parameter(scope, "gamevpi_delay") / 1e9, 1);
    output->duty = parameter(scope, "gamevpi_duty") / 1e9;
    output->is_read &= output->times || output->named_hz;
}

static void add_pll(struct clocks *clocks, handle_t scope, handle_t locked)
{
    struct pll *pll = RUN_NEW(clocks->run, struct pll);
    *pll = (struct pll){.clocks = clocks,
                        .scope = parent_of(scope),
                        .source = find_in(scope, THE_SIGNALS, "gamevpi_source"),
                        .stop = find_in(scope, THE_SIGNALS, "gamevpi_stop"),
                        .locked = locked,
                        .stated_hz = parameter(scope, "gamevpi_hz"),
                        .is_oscillator = parameter(scope, "gamevpi_is_oscillator") != 0};
    GROW(clocks->plls, clocks->pll_count);
    clocks->plls[clocks->pll_count++] = pll;
}

static void free_clocks(void *context)
{
    struct clocks *clocks = context;
    free(clocks->sources);
    free(clocks->plls);
    free(clocks);
}

/* Only the command adds stand-ins, and it lists their clocks in the brief. With none listed, the
 * design is not searched. */
struct clocks *clocks_of(struct run *run)
{
    if (run->clocks)
        return run->clocks;
    struct clocks *clocks = run->clocks = NEW(struct clocks);
    clocks->run = run;
    run_on(run, EVENT_FREE, free_clocks, clocks);
    struct words lines = brief_read(BRIEF_CLOCK);
    struct handles scopes = lines.count ? scopes_within(NULL) : (struct handles){0};
    for (int i = 1; i < scopes.count; i++) {
        if (strcmp(host_name(scopes.items[i], NAME_ALONE), "pll") != 0)
            continue;
        handle_t locked = find_in(scopes.items[i], THE_SIGNALS, "gamevpi_locked");
        if (locked)
            add_pll(clocks, scopes.items[i], locked);
    }
    for (int i = 0; i < clocks->pll_count; i++) {
        struct handles parts = {0};
        host_list(&parts, clocks->plls[i]->scope, THE_INSTANCES);
        for (int j = 0; j < parts.count; j++) {
            handle_t level = find_in(parts.items[j], THE_SIGNALS, "gamevpi_level");
            if (level)
                add_output(clocks, clocks->plls[i], parts.items[j], level);
        }
        free(parts.items);
    }
    free(scopes.items);
    words_free(&lines);
    return clocks;
}

/* Returns the smallest multiplier that makes the ratio whole, or 0 if there is no small one. */
static int denominator(double ratio)
{
    enum { LARGEST = 12 };
    for (int below = 1; below <= LARGEST; below++)
        if (fabs(ratio * below - round(ratio * below)) < 1e-6 * ratio)
            return below;
    return 0;
}

static void set_period(struct clock_source *source, double ticks)
{
    int64_t period = max64(llround(ticks), 2),
            high = clamp64(llround((double)period * source->duty), 1, period - 1);
    source->drive.lasts[0] = (uint64_t)(period - high);
    source->drive.lasts[1] = (uint64_t)high;
}

/* Each round takes the fastest clock that has no period yet, and those in a simple ratio with it.
 * Its period is rounded to an even multiple of `step`, which makes theirs whole too. A step is kept
 * below 1/200 of the period, so that rounding changes a rate by less than 0.5%. */
void clocks_set_periods(struct clock_source *const *sources, int count, double ticks_a_second)
{
    for (int i = 0; i < count; i++)
        sources[i]->drive.lasts[0] = sources[i]->drive.lasts[1] = 0;
    for (int round = 0; round < count; round++) {
        const struct clock_source *fastest = NULL;
        for (int i = 0; i < count; i++)
            if (!clock_period(sources[i]) && (!fastest || sources[i]->hz > fastest->hz))
                fastest = sources[i];
        if (!fastest)
            return;
        double hz = fastest->hz, ticks = ticks_a_second / hz;
        int step = 1;
        for (int i = 0; i < count; i++) {
            int below = clock_period(sources[i]) ? 0 : denominator(hz / sources[i]->hz),
                multiple = step;
            while (below && multiple % below)
                multiple += step;
            if (200 * multiple < ticks)
                step = multiple;
        }
        ticks = 2.0 * step * fmax(rint(ticks / (2 * step)), 1);
        for (int i = 0; i < count; i++)
            if (!clock_period(sources[i]) && denominator(hz / sources[i]->hz))
                set_period(sources[i], ticks * hz / sources[i]->hz);
    }
}
