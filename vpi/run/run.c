#include "run/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "run/golden.h"
#include "run/input.h"
#include "run/log.h"
#include "run/recorder.h"
#include "run/reports.h"
#include "run/window.h"

struct run run;

static struct site plusarg_site = {.place.task = "+gamevpi"};
static bool plusargs_attached;

static void out_of_memory(void)
{
    printf("gamevpi: ERROR: out of memory\ngamevpi: %lld passed, %lld failed\n",
           (long long)run.results.passes, (long long)run.results.failures + 1);
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

static void read_plusargs(int count, char *const *arguments)
{
    static const char prefix[] = "+gamevpi";
    struct text allowed = {0};
    for (enum option option = OPT_OUT; option < OPTION_COUNT; option++)
        text_add(&allowed, "%s ", option_specs[option].name);
    text_add(&allowed, RUN_SHARED_OPTIONS);
    for (int i = 0; i < count; i++) {
        if (strncasecmp(arguments[i], prefix, strlen(prefix)) != 0)
            continue;
        const char *rest = arguments[i] + strlen(prefix);
        struct error error = {"a plusarg is written +gamevpi.NAME or +gamevpi.NAME=VALUE"};
        if (*rest != '.' || !options_parse_one(&run.plusargs, rest + 1, allowed.data, &error)) {
            site_error(&plusarg_site, "%s: %s\n+gamevpi.help explains them", arguments[i],
                       error.message);
            run_abort();
        }
    }
    text_free(&allowed);
}

void run_start(const struct host *host, int argument_count, char *const *arguments)
{
    memory_on_exhausted(out_of_memory);
    run.host = *host;
    run.began = run_wall_time();
    run.results.title = host->title;
    run.results.precision = host->precision;
    run.results.unfinished = "The run has not finished: it is still going, or it was killed.";
    read_plusargs(argument_count, arguments);
    if (option_is_on(&run.plusargs, OPT_HELP))
        return;
    reports_start();
    input_start();
}

void run_abort(void)
{
    run.was_cut_short = run.is_finishing = true;
    if (!run.has_ended)
        run.host.finish(true);
}

static bool wants_screen(void)
{
    const struct options *plusargs = &run.plusargs;
    return option_given(plusargs, OPT_FRAMES) || option_given(plusargs, OPT_RECORD) ||
           option_given(plusargs, OPT_GOLDEN) || option_is_on(plusargs, OPT_SHOW) ||
           option_is_on(plusargs, OPT_AUTO);
}

void run_attach_plusargs(void)
{
    static struct site record = {.place.task = "+gamevpi.record"},
                       show = {.place.task = "+gamevpi.show"},
                       golden = {.place.task = "+gamevpi.golden"},
                       frames = {.place.task = "+gamevpi.frames"};
    const struct options *plusargs = &run.plusargs;
    if (plusargs_attached || !wants_screen() || run.was_cut_short)
        return;
    plusargs_attached = true;
    struct error error;
    struct screen *screen = screen_find(option_text(plusargs, OPT_SCREEN), &error);
    if (!screen) {
        site_error(&plusarg_site, "%s", error.message);
        run_abort();
        return;
    }
    if (option_given(plusargs, OPT_FRAMES))
        screen_limit(screen, &frames, option_number(plusargs, OPT_FRAMES, 0));
    if (option_given(plusargs, OPT_RECORD))
        recorder_start(&record, screen, option_text(plusargs, OPT_RECORD), plusargs);
    if (option_given(plusargs, OPT_GOLDEN))
        golden_watch(&golden, screen, option_text(plusargs, OPT_GOLDEN), plusargs);
    if (option_is_on(plusargs, OPT_SHOW))
        window_open(&show, screen, plusargs);
}

int run_end(void)
{
    run.has_ended = run.is_finishing = true;
    run_attach_plusargs();
    screens_close();
    input_close();
    results_close();

    static char ended_by[64];
    snprintf(ended_by, sizeof ended_by, "The run was ended by signal %d.", run.signal);
    run.results.unfinished = run.signal ? ended_by : NULL;
    if (run.signal)
        log_always("gamevpi: ended by signal %d", run.signal);
    reports_finish();
    log_always("gamevpi: %lld passed, %lld failed", (long long)run.results.passes,
               (long long)run.results.failures);
    return run.signal ? 128 + run.signal : run.results.failures > 0;
}

char *run_output_path(const char *path)
{
    const char *folder = option_text(&run.plusargs, OPT_OUT);
    if (!folder || *path == '/' || !*path)
        return memory_copy_string(path);
    return string_format("%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", path);
}

double run_wall_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
