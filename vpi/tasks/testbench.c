/* Initial blocks run in no set order, so a task may be called before the source that makes its
 * screen. A task that follows a screen is queued until that screen exists. */
#include "tasks/testbench.h"

#include <stdlib.h>
#include <string.h>

#include "auto/auto.h"
#include "auto/clocks/clocks.h"
#include "auto/compare/netlist.h"
#include "auto/compare/reference.h"
#include "auto/compare/takes.h"
#include "auto/power_up/power_up.h"
#include "devices/expectations.h"
#include "io/files/path.h"
#include "run/input.h"
#include "run/log.h"
#include "run/window/window.h"
#include "tasks/argument.h"
#include "tasks/call.h"
#include "watch/causes/causes.h"
#include "watch/hierarchy.h"
#include "watch/observer.h"

static bool has_call_of(const struct testbench *testbench, const char *task_name)
{
    for (int i = 0; i < testbench->call_count; i++)
        if (strcmp(testbench->calls[i]->task->name, task_name) == 0)
            return true;
    return false;
}

static bool has_source_to_run(const struct testbench *testbench)
{
    for (int i = 0; i < testbench->call_count; i++)
        if (testbench->calls[i]->task->screen == SCREEN_MADE && !testbench->calls[i]->runs)
            return testbench->run->phase != PHASE_CLOSING;
    return false;
}

/* Returns whether the testbench has yet to call a source, and every screen so far would yield to
 * it. */
static bool source_is_awaited(const struct testbench *testbench)
{
    const struct run *run = testbench->run;
    for (int i = 0; i < run->screen_count; i++)
        if (!run->screens[i]->source->gives_way)
            return false;
    return has_source_to_run(testbench);
}

/* A testbench that makes a canvas draws on that. Any other draws over a known design. */
static struct screen *find_drawing(const struct testbench *testbench, const char *name,
                                   struct error *error)
{
    const struct run *run = testbench->run;
    bool has_canvas = has_call_of(testbench, "$draw_screen");
    struct screen *found = NULL;
    int candidates = 0;
    for (int i = 0; i < run->screen_count; i++) {
        const struct source *source = run->screens[i]->source;
        if (source->kind->draw && source->gives_way != has_canvas) {
            found = run->screens[i];
            candidates++;
        }
    }
    if (name || candidates > 1) {
        found = screen_find(run, name, error);
        if (!found)
            return NULL;
    }
    if (found && found->source->kind->draw)
        return found;
    error_format(error, "there is no canvas to draw on: call $draw_screen(w, h) first");
    return NULL;
}

static bool find_screen(const struct testbench *testbench, struct call *call, struct error *error)
{
    const char *name = option_text(&call->options, OPT_SCREEN);
    if (call->known || !task_uses_screen(call->task))
        return true;
    if (task_follows_screen(call->task) && !name && source_is_awaited(testbench))
        return FAIL(error, "its source has not been called");
    if (call->task->screen == SCREEN_IF_ANY && !name && !call->run->screen_count)
        return true;
    call->screen = call->task->screen == SCREEN_DRAWN_ON ? find_drawing(testbench, name, error)
                                                         : screen_find(call->run, name, error);
    return call->screen != NULL;
}

/* The copy keeps this run's values, so the call itself can be made again meanwhile. */
static void wait_for_screen(struct testbench *testbench, struct call *call)
{
    struct call *copy = NEW(struct call);
    *copy = *call;
    memset(call->texts, 0, sizeof call->texts);
    if (!call->option_string.is_constant)
        call->options = (struct options){0};
    GROW(testbench->waiting, testbench->waiting_count);
    testbench->waiting[testbench->waiting_count++] = copy;
}

/* Runs the waiting calls whose screen has come, and fails those whose screen never will. */
static void serve_waiting(struct testbench *testbench)
{
    int kept = 0;
    for (int i = 0; i < testbench->waiting_count; i++) {
        struct call *call = testbench->waiting[i];
        struct error error;
        bool is_wanted = !run_was_cut_short(call->run);
        if (is_wanted && find_screen(testbench, call, &error)) {
            call->task->run(call);
        } else if (has_source_to_run(testbench)) {
            testbench->waiting[kept++] = call;
            continue;
        } else if (is_wanted) {
            site_abort(call->site, &error);
        }
        call_forget_values(call);
        free(call);
    }
    testbench->waiting_count = kept;
}

static void attach_plusargs(const struct testbench *testbench)
{
    struct screen *screen = lifecycle_attach_plusargs(testbench->run);
    if (!screen)
        screen = screen_find(testbench->run, option_text(&testbench->run->plusargs, OPT_SCREEN),
                             &(struct error){""});
    expectations_follow(testbench->run, screen);
    takes_store(testbench->run, screen);
    netlist_follow(testbench->run, screen);
    reference_follow(testbench->run, screen);
    if (screen)
        causes_attach(testbench->causes, screen);
}

/* Attaches the plusargs and the queued calls to the screens that exist now. */
static void offer_screens(void *context)
{
    struct testbench *testbench = context;
    struct error ignored;
    const char *name = option_text(&testbench->run->plusargs, OPT_SCREEN);
    bool is_ready =
        name ? screen_find(testbench->run, name, &ignored) || !has_source_to_run(testbench)
             : !source_is_awaited(testbench);
    testbench->offer_is_due = false;
    if (is_ready && !testbench->has_attached_plusargs)
        attach_plusargs(testbench);
    testbench->has_attached_plusargs |= is_ready;
    serve_waiting(testbench);
}

/* The offer runs later in this time step, after every initial block has started. */
static void schedule_offer(struct testbench *testbench)
{
    if (!testbench->offer_is_due)
        host_defer(AFTER_DELAY, 0, &testbench->offer);
    testbench->offer_is_due = true;
}

static void free_testbench(void *context)
{
    struct testbench *testbench = context;
    for (int i = 0; i < testbench->call_count; i++) {
        options_free(&testbench->calls[i]->options);
        free(testbench->calls[i]);
    }
    free(testbench->calls);
    free(testbench->waiting);
    free(testbench);
}

struct testbench *testbench_new(const struct launch *launch)
{
    struct testbench *testbench = NEW(struct testbench);
    *testbench = (struct testbench){lifecycle_begin(launch), .offer = {offer_screens, testbench}};
    run_on(testbench->run, EVENT_FREE, free_testbench, testbench);
    return testbench;
}

struct call *testbench_add_call(struct testbench *testbench, const struct task *task,
                                struct place place, handle_t scope, const struct handles *arguments)
{
    struct run *run = testbench->run;
    place.file = run_keep(run, memory_copy_string(place.file));
    struct call *call = NEW(struct call);
    *call = (struct call){task, run, site_new(run, place), scope, .count = arguments->count};
    call->arguments = run_keep(run, memory_zeroed((size_t)call->count, sizeof *call->arguments));
    for (int i = 0; i < call->count; i++)
        call->arguments[i] = host_describe(arguments->items[i]);
    GROW(testbench->calls, testbench->call_count);
    testbench->calls[testbench->call_count++] = call;
    run->has_checks = options_have_checks(&run->plusargs, run->has_checks || task_is_check(task));
    if (!option_is_on(&run->plusargs, OPT_HELP) && !call_load(call))
        run_abort(run);
    return call;
}

/* Records the keys that a call may bind. A device, or a key name that is not constant, may bind
 * any. */
static void expect_bindings(const struct call *call)
{
    char *name = call->parameters[0].kind == PARAMETER_TEXT && call->arguments[0].is_constant
                     ? argument_text(&call->arguments[0])
                     : NULL;
    int named = name ? key_named(name, &(struct error){""}) : KEY_NONE;
    for (int key = 0; key < KEY_COUNT; key++)
        if (key == named || named == KEY_NONE)
            input_expect_binding(call->run, key);
    free(name);
}

/* An update with no goldens is an error only if gamevpi drives the clock. A whole suite of
 * testbenches may be run with it, and some of those have no goldens. */
static void check_update(const struct testbench *testbench)
{
    struct run *run = testbench->run;
    bool has_golden = option_given(&run->plusargs, OPT_GOLDEN);
    for (int i = 0; i < testbench->call_count; i++)
        has_golden |= testbench->calls[i]->task->reads == READ_AS_GOLDEN;
    if (option_is_on(&run->plusargs, OPT_UPDATE) && !has_golden && run->results.clock_ticks &&
        !run_was_cut_short(run)) {
        site_error(site_of_plusarg(run, "+gamevpi.update"),
                   "there is nothing to update: name the goldens, as in "
                   "+gamevpi.golden=golden/frame%%d.png");
        run_abort(run);
    }
}

/* Fails a call that needs a screen, if nothing will make one. */
static void check_for_screen(const struct testbench *testbench)
{
    struct run *run = testbench->run;
    if (run->screen_count || has_source_to_run(testbench))
        return;
    for (int i = 0; i < testbench->call_count && !run_was_cut_short(run); i++) {
        const struct call *call = testbench->calls[i];
        struct error error;
        if (task_uses_screen(call->task) && call->task->screen != SCREEN_IF_ANY &&
            !screen_find(run, NULL, &error))
            site_abort(call->site, &error);
    }
}

void testbench_review(struct testbench *testbench)
{
    struct run *run = testbench->run;
    if (option_is_on(&run->plusargs, OPT_HELP)) {
        help_print();
        run_abort(run);
    }
    for (int i = 0; i < testbench->call_count && !run_was_cut_short(run); i++)
        if (strcmp(testbench->calls[i]->task->name, "$bind_key") == 0 ||
            string_starts_with(testbench->calls[i]->task->name, "$attach_"))
            expect_bindings(testbench->calls[i]);
    netlist_start(run);
    reference_start(run);
    testbench->causes = causes_prepare(run);
    if (!run_was_cut_short(run))
        expectations_start(run);
    if (option_is_on(&run->plusargs, OPT_AUTO) && !run_was_cut_short(run))
        auto_start(run, has_source_to_run(testbench));
    if (option_is_on(&run->plusargs, OPT_CHECK_RULES) && !run_was_cut_short(run) &&
        run->purpose != FOR_TAKES)
        observers_check_all(run);
    for (int i = 0; i < testbench->call_count && run->screen_count; i++)
        if (task_uses_screen(testbench->calls[i]->task))
            run->screens[0]->is_optional = false;
    input_check_keys(run);
    check_update(testbench);
    if (option_given(&run->plusargs, OPT_AUDIO) && !run->audio && !run_was_cut_short(run)) {
        site_error(site_of_plusarg(run, "+gamevpi.audio"),
                   "it needs +gamevpi.auto to find the sound%s",
                   run->is_under_cocotb ? "" : "; in a testbench, call $record_audio");
        run_abort(run);
    }
    check_for_screen(testbench);
}

void testbench_start(struct testbench *testbench)
{
    struct run *run = testbench->run;
    if (run_was_cut_short(run))
        return;
    run->phase = PHASE_SIMULATING;
    run_announce(run, EVENT_START);
    causes_start(testbench->causes);
    bool has_window =
        option_is_on(&run->plusargs, OPT_SHOW) || has_call_of(testbench, "$show_frames");
    power_up_start(run, has_window && !window_is_turned_off(run));
    plls_start(clocks_of(run));
    schedule_offer(testbench);
}

static void execute_call(struct testbench *testbench, struct call *call)
{
    struct error error;
    bool is_read = call_read_values(call, &error);
    if (is_read && find_screen(testbench, call, &error)) {
        call->task->run(call);
    } else if (is_read && task_follows_screen(call->task) && has_source_to_run(testbench)) {
        wait_for_screen(testbench, call);
    } else {
        site_error(call->site, "%s", error.message);
        /* Without its screen, the testbench would wait for ever. */
        if (call->task->screen == SCREEN_MADE || task_follows_screen(call->task))
            run_abort(call->run);
    }
}

void testbench_run_call(struct testbench *testbench, struct call *call)
{
    struct run *run = testbench->run;
    call->result = (struct logic){0, UINT32_MAX};
    if ((run_was_cut_short(run) || run->finish_is_due) && !call->task->is_part_of_design)
        return;
    /* A scout must reach the end of the reset, so it ignores $finish and $stop. */
    if (run->purpose == FOR_SCOUTING && call->task->ends_run)
        return;
    run->is_in_task = true;
    /* $draw_done can finish a frame before the time step is over. */
    if (testbench->offer_is_due && call->task->screen == SCREEN_DRAWN_ON && call->count == 0)
        offer_screens(testbench);
    execute_call(testbench, call);
    call->runs++;
    if (call->task->screen == SCREEN_MADE)
        schedule_offer(testbench);
    call_forget_values(call);
    run->is_in_task = false;
}

/* A module that has inputs and is inside another is taken to be part of the design. */
static bool is_in_design(const struct call *call)
{
    struct handles ports = {0};
    host_list(&ports, call->scope, THE_INPUTS);
    free(ports.items);
    return ports.count && parent_of(call->scope);
}

/* A simulation also ends when no event is left. That is a hang if a process is still waiting on its
 * way to a $finish. Many testbenches call $finish only on a mismatch. */
static void check_ending(const struct testbench *testbench)
{
    struct run *run = testbench->run;
    const struct call *ending = NULL, *awaited = NULL;
    bool has_finish = false;
    for (int i = 0; i < testbench->call_count; i++) {
        const struct call *call = testbench->calls[i];
        has_finish |= call->task->ends_run;
        if (call->task->ends_run && call->runs && (!ending || !is_in_design(call)))
            ending = call;
    }
    if (!has_finish || run->ending != ENDING_NONE || run->is_under_cocotb)
        return;
    const char *submission = run_read_brief(run, BRIEF_UNDER_TEST);
    if (ending && submission && path_is_within(ending->site->place.file, submission))
        check_fail(
            ending->site, site_check(ending->site, "leaves the end to the testbench"),
            &(struct failure){"early", "the submission ended the run, before the testbench did"});
    else if (ending && is_in_design(ending) && !run->results.clock_ticks)
        log_note(run, "%s:%d: the design's own %s ended the run, before the testbench did",
                 ending->site->place.file, ending->site->place.line, ending->task->name);
    int line = ending ? 0 : host_find_certain_finish();
    for (int i = 0; i < testbench->call_count && !awaited; i++)
        if (testbench->calls[i]->task->ends_run && testbench->calls[i]->site->place.line == line)
            awaited = testbench->calls[i];
    if (awaited)
        check_fail(awaited->site, site_check(awaited->site, "is reached"),
                   &(struct failure){"hang", "the testbench has hung: before it gets to this line, "
                                             "it waits for something that never happens"});
}

int testbench_end(struct testbench *testbench)
{
    struct run *run = testbench->run;
    bool has_simulated = run->phase == PHASE_SIMULATING;
    run->phase = PHASE_CLOSING;
    offer_screens(testbench);
    if (has_simulated)
        check_ending(testbench);
    lifecycle_close(run);
    for (int i = 0; has_simulated && i < testbench->call_count; i++)
        call_close(testbench->calls[i]);
    return lifecycle_give_verdict(run);
}
