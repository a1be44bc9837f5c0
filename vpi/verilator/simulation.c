/* The scheduler lets the model run ahead and fill blocks while nothing needs to read or write it.
 * Otherwise it takes one step at a time, and notifies the probes after each. */
#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

#include "run/signals.h"
#include "verilator/verilator.h"

enum { CACHE_LINE = 128 };

static struct {
    const struct model_calls *calls;
    struct run *run;
    _Alignas(CACHE_LINE) struct model_job job; /* The model writes to this at each step. */
    bool has_new_inputs, has_new_state, is_in_final;
    jmp_buf out_of_model;
} simulation;

void host_print(const char *text)
{
    fputs(text, stdout);
    fflush(stdout);
}

void host_write(handle_t handle, const char *digits)
{
    tree_write(handle, digits);
    simulation.calls->wake_all();
    simulation.has_new_inputs = true;
    simulation.has_new_state |=
        simulation.run->purpose == FOR_TWIN && watches.have_values &&
        (handle->relation == THE_REGISTERS || handle->relation == THE_MEMORIES);
}

void host_power_up(struct deferred *fill)
{
    shift_to_unset = simulation.calls->make_with_ones();
    fill->run(fill->context);
    shift_to_unset = 0;
}

void host_replace_x(enum x_replacement replacement, uint64_t from)
{
    (void)from;
    simulation.calls->replace_x(replacement == X_VARIES);
}

bool host_has_use_for(enum x_replacement replacement, uint64_t after)
{
    (void)after;
    return replacement == X_VARIES ? *simulation.calls->has_met_wider_x
                                   : *simulation.calls->has_met_x;
}

static void add_signal(const struct model_signal *signal)
{
    if (signal->role <= MODEL_STATE)
        tree_add(signal);
}

static bool is_copy(void)
{
    return run_is_copy(simulation.run);
}

static bool is_over(void)
{
    return events_have_finished() || simulation.run->signal;
}

/* Replays the block that is being filled, if there is one, and all before it. */
static void finish_blocks(void)
{
    struct model_job *job = &simulation.job;
    if (job->block) {
        blocks_pass_on(job->block, false);
        job->block = NULL;
        if (job->is_interrupted)
            events_reach(job->now);
    }
}

void simulation_catch_up(void)
{
    simulation.job.is_interrupted = true;
    finish_blocks();
    if (is_over() && !simulation.is_in_final)
        longjmp(simulation.out_of_model, 1);
}

static void end(const char *file, int line, const char *why)
{
    simulation_catch_up();
    if (why) {
        struct text path = {0};
        text_add(&path, "%s", file);
        text_replace(&path, OPEN_BOX, " ");
        site_error(site_new(simulation.run, (struct place){"", *file ? path.data : NULL, line}),
                   "%s", why);
        run_abort(simulation.run);
    }
    host_finish();
    longjmp(simulation.out_of_model, 1);
}

static void settle(void)
{
    if (simulation.has_new_state)
        simulation.calls->recompute();
    simulation.has_new_inputs = simulation.has_new_state = false;
    simulation.calls->settle(&simulation.job);
    watches.have_values = true;
    probes_notify(PROBES_ALL);
}

static void finish_step(enum probes which)
{
    probes_notify(which);
    events_run(AFTER_UPDATES);
    while (simulation.has_new_inputs && !is_over()) {
        settle();
        events_run(AFTER_UPDATES);
    }
    events_run(WHEN_SETTLED);
}

/* What the host writes comes before the edges of the same time. */
static void take_step(uint64_t time)
{
    static const enum probes concerned[] = {[NEWS_OF_CLOCKS] = PROBES_ON_HOST_CLOCKS,
                                            [NEWS_OF_SIGNALS] = PROBES_OF_SIGNALS,
                                            [NEWS_OF_MEMORIES] = PROBES_ALL};
    struct model_job *job = &simulation.job;
    job->now = time;
    events_set_time(time);
    events_run(AFTER_DELAY);
    if (simulation.has_new_inputs && !is_over())
        settle();
    if (is_over())
        return;
    probes_plan(job);
    finish_step(concerned[simulation.calls->step(job)]);
}

static void run_ahead(void)
{
    struct model_job *job = &simulation.job;
    job->is_interrupted = false;
    for (;;) {
        job->block = blocks_get_empty(job->column_count, simulation.run->past);
        simulation.calls->fill_block(job);
        if (job->is_interrupted || job->block->count < BLOCK_ROWS - 1 || is_over())
            break;
        blocks_pass_on(job->block, true);
    }
    simulation.calls->stop_skipping(job);
    finish_blocks();
    if (job->is_interrupted && !is_over())
        finish_step(PROBES_ALL);
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void simulate(bool is_testbench)
{
    struct model_job *job = &simulation.job;
    /* The initial blocks run once the inputs have their first values. */
    simulation.has_new_inputs = true;
    if (is_testbench) {
        simulation.calls->start(job);
        settle();
    }
    take_step(0);
    while (!is_over()) {
        probes_plan(job);
        uint64_t edge = UINT64_MAX, longest = 0;
        for (int i = 0; i < job->clock_count; i++) {
            edge = earlier(edge, job->clocks[i]->next);
            longest = (uint64_t)max64((int64_t)longest, (int64_t)job->clocks[i]->lasts[0]);
        }
        job->end = earlier(events_next_time(EVENTS_URGENT), simulation.calls->next_alarm());
        bool may_run_ahead = edge > 0 && edge < job->end && job->end - edge > longest &&
                             events_next_time(EVENTS_URGENT_OF_NEXT_STEP) == UINT64_MAX &&
                             probes_may_lag(job);
        if (may_run_ahead) {
            /* A reader may have just deferred an urgent call. */
            job->end = earlier(job->end, events_next_time(EVENTS_URGENT));
            run_ahead();
            continue;
        }
        uint64_t time = earlier(earlier(edge, job->end), events_next_time(EVENTS_PASSIVE));
        if (time == UINT64_MAX)
            return;
        take_step(time < host_now() ? host_now() : time);
    }
}

int simulation_run(const struct simulation_setting *setting, const struct launch *launch)
{
    void *library = dlopen(setting->library, RTLD_NOW);
    simulation.calls = library ? dlsym(library, MODEL_CALLS_NAME) : NULL;
    if (!simulation.calls)
        return lifecycle_refuse(launch, string_format("cannot load the model: %s", dlerror()));
    tree_begin(setting, launch->title);
    clocks_begin(simulation.calls);
    simulation.calls->make(launch->arguments, launch->argument_count, add_signal);
    struct launch timed = *launch;
    timed.is_compiled = true;
    timed.precision =
        setting->has_timescale || setting->is_testbench ? simulation.calls->precision() : 0;
    struct testbench *testbench = testbench_new(&timed);
    simulation.run = testbench->run;
    simulation.run->awaits_frames = setting->has_lasting_effects;
    *simulation.calls->host =
        (struct model_host){.catch_up = simulation_catch_up, .end = end, .is_copy = is_copy};
    file_calls_serve(simulation.run, simulation.calls->host);
    calls_serve(testbench, setting->calls, simulation.calls->host);
    if (setting->calls && !setjmp(simulation.out_of_model))
        simulation.calls->enrol_calls();
    signals_follow(simulation.run, simulation.calls->now);
    for (int i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i],
                  &(struct sigaction){.sa_handler = signals_take, .sa_flags = SA_RESTART}, NULL);
    testbench_review(testbench);
    testbench_start(testbench);
    bool has_started = !is_over();
    if (has_started && !setjmp(simulation.out_of_model))
        simulate(setting->is_testbench);
    simulation.is_in_final = true;
    if (has_started && !setjmp(simulation.out_of_model))
        simulation.calls->finish();
    int status = testbench_end(testbench);
    return status ? status : own_tasks_exit_status();
}
