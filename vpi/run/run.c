#include "run/run.h"

#include <stdlib.h>
#include <time.h>

struct hook {
    enum run_event event;
    void (*run)(void *context);
    void *context;
};

static void finish_now(void *context)
{
    (void)context;
    host_finish();
}

struct run *run_new(void)
{
    struct run *run = NEW(struct run);
    run->began = run_wall_time();
    run->finish = (struct deferred){finish_now, .is_passive = true};
    return run;
}

void run_free(struct run *run)
{
    for (int i = run->hook_count - 1; i >= 0; i--)
        if (run->hooks[i].event == EVENT_FREE)
            run->hooks[i].run(run->hooks[i].context);
    options_free(&run->plusargs);
    text_free(&run->results.notes);
    free(run->results.list);
    free(run->hooks);
    free(run);
}

void run_on(struct run *run, enum run_event event, void (*hook)(void *context), void *context)
{
    GROW(run->hooks, run->hook_count);
    run->hooks[run->hook_count++] = (struct hook){event, hook, context};
}

void run_announce(struct run *run, enum run_event event)
{
    for (int i = 0; i < run->hook_count; i++)
        if (run->hooks[i].event == event)
            run->hooks[i].run(run->hooks[i].context);
}

void *run_keep(struct run *run, void *block)
{
    run_on(run, EVENT_FREE, free, block);
    return block;
}

/* A finished simulation stops each process at its next task, so the checks that follow a
 * `wait (n == 2)` would be skipped. One tick later they have all run. */
void run_finish(struct run *run, enum ending ending)
{
    if ((int)ending <= run->ending || run->purpose == FOR_SCOUTING)
        return;
    run->ending = (sig_atomic_t)ending;
    if (run->phase == PHASE_CLOSING || (run->is_under_cocotb && ending == ENDING_LAST_FRAME))
        return;
    if (ending == ENDING_ABORTED)
        host_finish();
    else
        host_defer(AFTER_DELAY, 1, &run->finish);
}

const struct options *run_plusargs(struct run *run, option_set set)
{
    struct options *chosen = RUN_NEW(run, struct options);
    *chosen = options_choose(&run->plusargs, set);
    run_keep(run, chosen->values);
    return chosen;
}

const char *run_read_brief(struct run *run, enum brief_part part)
{
    struct words texts = brief_read(part);
    const char *first = texts.count ? run_keep(run, memory_copy_string(texts.items[0])) : NULL;
    words_free(&texts);
    return first;
}

double run_wall_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
