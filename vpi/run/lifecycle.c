#include "run/lifecycle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "io/programs/brief.h"
#include "io/programs/checkpoints.h"
#include "run/checks/golden.h"
#include "run/checks/golden_updates.h"
#include "run/checks/hardware_check.h"
#include "run/checks/timing_check.h"
#include "run/copies.h"
#include "run/files.h"
#include "run/input.h"
#include "run/log.h"
#include "run/outputs/cocotb.h"
#include "run/outputs/marking.h"
#include "run/outputs/recorder.h"
#include "run/outputs/reports.h"
#include "run/signals.h"
#include "run/window/window.h"

enum { STAND_IN_TICKS_A_UNIT = 1000, SIGNAL_STATUS_BASE = 128 };

static const char product[] = "gamevpi";

static void out_of_memory(void)
{
    printf("gamevpi: ERROR: out of memory\n");
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

/* A mistyped prefix would drop the check that it asks for, and the run would pass. */
static bool is_meant_for_us(const char *argument)
{
    const char *word = argument + strspn(argument, "+-");
    size_t length = strcspn(word, "./");
    return (word > argument && strncasecmp(word, product, strlen(product)) == 0) ||
           (word[length] == '.' && string_is_typo_of(word, length, product));
}

static void read_plusargs(struct run *run, char *const *arguments, int count)
{
    static const char prefix[] = PLUSARG_PREFIX;
    option_set allowed = option_set_of_plusargs();
    for (int i = 0; i < count; i++) {
        struct error error = {"a plusarg is written +gamevpi.NAME or +gamevpi.NAME=VALUE"};
        if (!is_meant_for_us(arguments[i]))
            continue;
        if (strncasecmp(arguments[i], prefix, strlen(prefix)) == 0 &&
            options_parse_one(&run->plusargs, arguments[i] + strlen(prefix), allowed, &error))
            continue;
        site_error(site_of_plusarg(run, "+gamevpi"), "%s: %s\n+gamevpi.help explains them",
                   arguments[i], error.message);
        run_abort(run);
    }
}

/* Passes the first failure and every error to the command, which reads the last of them. An error
 * ends a run, and so says more than the failures before it. */
static void brief_failure(void *context)
{
    const struct run *run = context;
    const char *message = run->last_failure.message;
    if (string_starts_with(message, "gamevpi: "))
        message += strlen("gamevpi: ");
    if (run->last_failure.is_error || run->results.failures == 1)
        brief_add(BRIEF_FAILURE, message);
}

static void follow_brief(struct run *run)
{
    run->game_file = run_read_brief(run, BRIEF_GAME_FILE);
    run->is_watched = run->game_file != NULL;
    run->is_verbose = run_read_brief(run, BRIEF_VERBOSE) != NULL;
    struct words notes = brief_read(BRIEF_NOTE), inputs = brief_read(BRIEF_INPUT);
    for (int i = 0; i < notes.count; i++)
        log_note(run, "%s", notes.items[i]);
    for (int i = 0; i < inputs.count; i++)
        files_reserve(run, inputs.items[i], READ_AS_SOURCE, &(struct error){""});
    words_free(&notes);
    words_free(&inputs);
    run->own_list = run_read_brief(run, BRIEF_OWN_LIST);
    run->start_folder = run_read_brief(run, BRIEF_START_FOLDER);
    run->faster_engine = run_read_brief(run, BRIEF_FASTER_ENGINE);
    if (run->results.precision >= 0 || run_read_brief(run, BRIEF_NO_TIMESCALE))
        run->results.unit_ticks = run->results.precision < 0 ? STAND_IN_TICKS_A_UNIT : 1;
    if (run_read_brief(run, BRIEF_STORES_TAKES)) {
        copy_become(run, FOR_TAKES, NULL);
        run_on(run, EVENT_FAILURE, brief_failure, run);
    }
    run->has_checks =
        options_have_checks(&run->plusargs, run_read_brief(run, BRIEF_HAS_CHECKS) != NULL);
}

static struct run *make_run(const struct launch *launch)
{
    memory_on_exhausted(out_of_memory);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    checkpoints_note_open_files();
    struct run *run = run_new();
    const char *command = run_read_brief(run, BRIEF_COMMAND);
    run->folder = launch->folder;
    run->has_flags = command != NULL;
    run->command = command ? command : launch->command;
    run->has_x = launch->has_x;
    run->is_compiled = launch->is_compiled;
    run->has_unguarded_writes = launch->has_unguarded_writes && !command;
    run->results = (struct results){
        .title = launch->title,
        .precision = launch->precision,
        .unfinished = "The run has not finished: it is still going, or it was killed."};
    read_plusargs(run, launch->arguments, launch->argument_count);
    run->plan = frame_plan_read(&run->plusargs);
    follow_brief(run);
    marking_start(run);
    run->dump = option_text(&run->plusargs, OPT_DUMP);
    run->has_no_testbench = run_read_brief(run, BRIEF_NO_TESTBENCH) != NULL;
    struct error ignored; /* nothing has been written yet */
    for (int i = 0; i < launch->source_count; i++)
        files_reserve(run, launch->sources[i], READ_AS_SOURCE, &ignored);
    if (option_given(&run->plusargs, OPT_GOLDEN))
        files_reserve(run, option_text(&run->plusargs, OPT_GOLDEN), READ_AS_GOLDEN, &ignored);
    return run;
}

struct run *lifecycle_begin(const struct launch *launch)
{
    struct run *run = make_run(launch);
    if (option_is_on(&run->plusargs, OPT_HELP))
        return run;
    struct error error;
    if (!options_agree(&run->plusargs, &error))
        site_abort(site_of_plusarg(run, "+gamevpi"), &error);
    hardware_check_report_warnings(run);
    cocotb_start(run);
    input_start(run);
    reports_start(run);
    return run;
}

int lifecycle_refuse(const struct launch *launch, const char *why)
{
    struct run *run = make_run(launch);
    struct call_site *site = site_of_plusarg(run, "");
    check_fail(site, site_check(site, "the design compiles"),
               &(struct failure){.text = why, .is_error = true});
    /* Under --watch, the run after this typo is compared with the last one that started. */
    struct words printed = brief_read(BRIEF_PRINTED_BEFORE);
    brief_add_all(BRIEF_PRINTED, &printed);
    words_free(&printed);
    reports_start(run);
    window_show_refusal(run, why);
    return lifecycle_give_verdict(run);
}

int lifecycle_refuse_as_late(const struct launch *launch)
{
    struct run *run = make_run(launch);
    run->signal = SIGALRM;
    reports_start(run);
    return lifecycle_give_verdict(run);
}

struct screen *lifecycle_attach_plusargs(struct run *run)
{
    const struct options *plusargs = &run->plusargs;
    const struct frame_plan *plan = &run->plan;
    const char *golden = option_text(plusargs, OPT_GOLDEN);
    bool is_shown = option_is_on(plusargs, OPT_SHOW),
         is_timed = option_is_on(plusargs, OPT_CHECK_TIMING);
    bool needs_screen =
        is_shown || is_timed || plan->record || plan->frames ||
        options_any(plusargs, OPTIONS(OPT_GOLDEN, OPT_REFERENCE, OPT_EXPLAIN, OPT_PAINT));
    bool has_auto_screen = option_is_on(plusargs, OPT_AUTO) && run->screen_count == 1;
    if (run_was_cut_short(run) || !(needs_screen || has_auto_screen))
        return NULL;
    struct error error;
    struct screen *screen = screen_find(run, option_text(plusargs, OPT_SCREEN), &error);
    if (!screen) {
        site_abort(site_of_plusarg(run, "+gamevpi"), &error);
        return NULL;
    }
    /* For a screen of true colours, palette= has gone to its source. */
    const struct options *options =
        run_plusargs(run, screen->source->colors ? OPTIONS(OUTPUT_PLUSARGS, OPT_PALETTE)
                                                 : OPTIONS(OUTPUT_PLUSARGS));
    if (plan->frames)
        screen_limit(screen, site_of_plusarg(run, "+gamevpi.frames"), plan->frames);
    if (plan->record)
        recorder_start(site_of_plusarg(run, "+gamevpi.record"), screen, plan->record, plan->choice,
                       options);
    if (golden)
        golden_watch(site_of_plusarg(run, "+gamevpi.golden"), screen, golden, options);
    if (is_timed)
        timing_check_start(site_of_plusarg(run, "+gamevpi.check_timing"), screen,
                           run_plusargs(run, OPTIONS(TIMING_OPTIONS, OPT_HZ)));
    if (is_shown)
        window_open(site_of_plusarg(run, "+gamevpi.show"), screen, options);
    return screen;
}

void lifecycle_close(struct run *run)
{
    run->phase = PHASE_CLOSING;
    run_announce(run, EVENT_END);
    for (int i = 0; i < run->screen_count; i++)
        screen_close(run->screens[i]);
    input_close(run);
}

int lifecycle_give_verdict(struct run *run)
{
    struct results *results = &run->results;
    run_announce(run, EVENT_CLOSED);
    /* Takes that stop short would leave the other run's last frames unchecked. */
    if (run->purpose == FOR_TAKES && run->signal) {
        signals_report(run, "");
        _exit(EXIT_FAILURE);
    }
    if (run_is_copy(run))
        _exit(EXIT_SUCCESS);
    reports_check_dump(run);
    golden_updates_write(run);
    checks_close(run);
    results->unfinished = NULL;
    if (run->signal) {
        struct text when = {0};
        if (run->phase != PHASE_LOADING) {
            text_add(&when, " at ");
            results_add_time(&when, results, host_now());
        }
        signals_report(run, text_string(&when));
        text_free(&when);
    }
    reports_finish(run);
    cocotb_add_failures(run);
    run->status = lifecycle_print_verdict(run);
    run_announce(run, EVENT_VERDICT);
    return run->status;
}

int lifecycle_print_verdict(struct run *run)
{
    log_always(run, "gamevpi: %lld passed, %lld failed", (long long)run->results.passes,
               (long long)run->results.failures);
    if (run->signal && !run_is_out_of_time(run))
        return SIGNAL_STATUS_BASE + run->signal;
    return run->results.failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
