#include "command/engines/stepping/schedule.h"

#include <math.h>

#include "base/memory.h"
#include "base/number.h"

/* Runs are made from the last to the first, and are numbered in that order here. For one variable,
 * these are the highest numbers of a run that reads it and of a run that writes it. */
struct traffic {
    int reading_run, writing_run;
};

/* Returns the lowest number of a run that the statement may be in, given the statements after
 * it. */
static int find_bound(const struct uses *uses, const struct traffic *traffic)
{
    int run = 0;
    for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
        const struct traffic *later = &traffic[it->variable->slot];
        run = (int)max64(run, later->writing_run);
        if (it->is_written)
            run = (int)max64(run, later->reading_run);
    }
    return run;
}

static int place(struct runs *runs, const struct run *kind, int from)
{
    int at = from;
    while (at < runs->count &&
           (runs->items[at].tempo != kind->tempo || runs->items[at].timer != kind->timer))
        at++;
    if (at >= runs->count) {
        at = runs->count;
        GROW(runs->items, runs->count);
        runs->items[runs->count++] = *kind;
    }
    runs->items[at].pace = fmax(runs->items[at].pace, kind->pace);
    return at;
}

/* Each statement goes in the nearest run of its kind that comes before all that depend on it.
 * Nothing moves past a statement that is impure. */
struct runs schedule_runs(const struct block *block, const struct run *kinds)
{
    struct traffic *traffic =
        memory_zeroed((size_t)uses_of_block(block).count + 1, sizeof *traffic);
    int *places = memory_zeroed((size_t)block->count + 1, sizeof *places);
    struct runs backwards = {0};
    for (int i = block->count - 1, barrier = 0; i >= 0; i--) {
        const struct uses *uses = uses_of(block->items[i]);
        int bound = uses->is_impure ? backwards.count - 1 : find_bound(uses, traffic);
        places[i] = place(&backwards, &kinds[i], (int)max64(bound, barrier));
        if (uses->is_impure)
            barrier = places[i];
        for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
            struct traffic *later = &traffic[it->variable->slot];
            int *run = it->is_written ? &later->writing_run : &later->reading_run;
            *run = (int)max64(*run, places[i]);
        }
    }
    struct runs runs = {memory_zeroed((size_t)backwards.count + 1, sizeof *runs.items),
                        backwards.count};
    for (int i = 0; i < runs.count; i++)
        runs.items[i] = backwards.items[runs.count - 1 - i];
    for (int i = 0; i < block->count; i++)
        block_add(&runs.items[runs.count - 1 - places[i]].statements, block->items[i]);
    return runs;
}
