#define _GNU_SOURCE /* NOLINT: for dladdr */

#include "icarus/entry.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "icarus/auto.h"
#include "icarus/interrupts.h"
#include "icarus/observer.h"
#include "icarus/power_up.h"
#include "icarus/tally_watcher.h"
#include "icarus/task.h"
#include "icarus/watchdog.h"
#include "io/file.h"

static void print(const char *text)
{
    vpi_printf("%s", text);
    vpi_flush();
}

static PLI_INT32 finish_now(p_cb_data data)
{
    (void)data;
    vpi_control(vpiFinish, 0);
    return 0;
}

/* After vpiFinish each process stops at its next system task, so checks that follow a
 * `wait (n == 2)` would be skipped in silence. One tick later they have all run. */
static void finish(bool at_once)
{
    if (at_once)
        finish_now(NULL);
    else
        sim_schedule(cbAfterDelay, 1, finish_now, NULL);
}

static char *own_folder(void)
{
    Dl_info module;
    char *path = dladdr(&run, &module) ? realpath(module.dli_fname, NULL) : NULL;
    if (path)
        *strrchr(path, '/') = '\0';
    return path;
}

void entry_start_run(void)
{
    if (run.host.print)
        return;
    s_vpi_vlog_info info;
    vpi_get_vlog_info(&info);
    struct host host = {print,        sim_now,
                        finish,       path_stem(info.argv[0]),
                        own_folder(), vpi_get(vpiTimePrecision, NULL)};
    interrupts_prepare();
    run_start(&host, info.argc, info.argv);
}

static PLI_INT32 on_end_of_compile(p_cb_data data)
{
    (void)data;
    entry_start_run();
    if (option_is_on(&run.plusargs, OPT_HELP)) {
        tasks_print_help();
        run_abort();
    }
    if (option_is_on(&run.plusargs, OPT_AUTO) && !run.was_cut_short)
        auto_start();
    calls_review_loaded();
    return 0;
}

static PLI_INT32 on_start_of_simulation(p_cb_data data)
{
    (void)data;
    if (run.was_cut_short)
        return 0;
    results_begin_simulation();
    observers_start();
    if (option_is_on(&run.plusargs, OPT_ZERO))
        power_up_with_zeros();
    interrupts_start();
    watchdog_start();
    calls_offer_screens();
    return 0;
}

static PLI_INT32 on_end_of_simulation(p_cb_data data)
{
    (void)data;
    interrupts_catch();
    run.has_ended = true;
    watchdog_close();
    observers_close();
    calls_close();
    tally_watchers_close();
    /* $finish resets the status, so it is set last; and only on failure, not to hide a $fatal. */
    int status = run_end();
    if (status != 0)
        vpip_set_return_value(status);
    return 0;
}

static void start_up(void)
{
    /* A module that the compiler names and vvp is also given starts twice. */
    static bool has_started;
    if (has_started)
        return;
    has_started = true;
    tasks_register();
    sim_schedule(cbEndOfCompile, 0, on_end_of_compile, NULL);
    sim_schedule(cbStartOfSimulation, 0, on_start_of_simulation, NULL);
    sim_schedule(cbEndOfSimulation, 0, on_end_of_simulation, NULL);
}

__attribute__((visibility("default"))) void (*vlog_startup_routines[])(void) = {start_up, NULL};
