/* The plugin's entry: registers the tasks, and passes vvp's callbacks on to the testbench. */
#define _GNU_SOURCE /* NOLINT: for dladdr */

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "icarus/ending_tasks.h"
#include "icarus/file_tasks.h"
#include "icarus/icarus.h"
#include "icarus/interrupts.h"
#include "io/files/path.h"
#include "run/signals.h"
#include "tasks/testbench.h"
#include "watch/hierarchy.h"

static struct testbench *the_testbench;

static char *own_folder(void)
{
    Dl_info module;
    char *path = dladdr(&the_testbench, &module) ? realpath(module.dli_fname, NULL) : NULL;
    if (path)
        *strrchr(path, '/') = '\0';
    return path;
}

static char *command_line(const s_vpi_vlog_info *info, const char *folder)
{
    struct text line = {0};
    text_add(&line, "vvp -M ");
    text_add_shell_word(&line, folder ? folder : ".");
    text_add(&line, " -mgamevpi");
    for (int i = 0; i < info->argc; i++) {
        if (option_is_left_out_of_replays(info->argv[i]))
            continue;
        text_add(&line, " ");
        text_add_shell_word(&line, info->argv[i]);
    }
    return line.data;
}

/* The testbench is made on first use, since vvp has no callback before the first compiletf. */
static struct testbench *testbench(void)
{
    if (the_testbench)
        return the_testbench;
    s_vpi_vlog_info info;
    vpi_get_vlog_info(&info);
    struct launch launch = {.title = path_stem(info.argv[0]),
                            .folder = own_folder(),
                            .precision = vpi_get(vpiTimePrecision, NULL),
                            .arguments = info.argv + 1,
                            .argument_count = info.argc - 1,
                            .has_x = true};
    launch.sources = compiled_file_list_sources(&launch.source_count, &launch.has_unguarded_writes);
    launch.command = command_line(&info, launch.folder);
    the_testbench = testbench_new(&launch);
    signals_follow(the_testbench->run, host_now);
    interrupts_catch();
    return the_testbench;
}

static PLI_INT32 on_compile(ICARUS_VPI_CONST PLI_BYTE8 *row)
{
    const struct task *task = (const struct task *)row;
    struct testbench *owner = testbench();
    vpiHandle call = vpi_handle(vpiSysTfCall, NULL), iterator = vpi_iterate(vpiArgument, call);
    struct handles arguments = {0};
    for (vpiHandle argument; iterator && (argument = vpi_scan(iterator));)
        handles_add(&arguments, (handle_t)argument);
    struct place place = {task->name, vpi_get_str(vpiFile, call), vpi_get(vpiLineNo, call)};
    vpi_put_userdata(
        call, testbench_add_call(owner, task, place, (handle_t)module_around(call), &arguments));
    free(arguments.items);
    return 0;
}

static PLI_INT32 on_call(ICARUS_VPI_CONST PLI_BYTE8 *row)
{
    (void)row;
    vpiHandle handle = vpi_handle(vpiSysTfCall, NULL);
    struct call *call = vpi_get_userdata(handle);
    interrupts_take_over();
    testbench_run_call(the_testbench, call);
    s_vpi_vecval word = {.aval = (PLI_INT32)(call->result.bits | call->result.unknown),
                         .bval = (PLI_INT32)call->result.unknown};
    if (call->task->is_function)
        vpi_put_value(handle, &(s_vpi_value){vpiVectorVal, {.vector = &word}}, NULL, vpiNoDelay);
    if (call->run->signal) /* a process that never waits would keep the scheduler from noticing */
        host_finish();
    return 0;
}

static PLI_INT32 result_width(ICARUS_VPI_CONST PLI_BYTE8 *row)
{
    (void)row;
    return 32;
}

static PLI_INT32 on_stage(p_cb_data data)
{
    struct run *run = testbench()->run;
    if (data->reason == cbEndOfCompile) {
        testbench_review(the_testbench);
    } else if (data->reason == cbStartOfSimulation) {
        interrupts_start(run);
        testbench_start(the_testbench);
    } else {
        interrupts_catch();
        /* $finish resets the status, so it is set last. A 0 would hide another module's failure. */
        int status = testbench_end(the_testbench);
        interrupts_end();
        if (status != 0)
            vpip_set_return_value(status);
    }
    return 0;
}

/* The first registration of a name wins, which is how some of Icarus's own are taken over. */
static void register_tasks(const struct task *family)
{
    for (const struct task *task = family; task->name; task++)
        vpi_register_systf(
            &(s_vpi_systf_data){.type = task->is_function ? vpiSysFunc : vpiSysTask,
                                .sysfunctype = task->is_part_of_design ? vpiIntFunc : vpiSizedFunc,
                                .tfname = task->name,
                                .calltf = on_call,
                                .compiletf = on_compile,
                                .sizetf = task->is_function ? result_width : NULL,
                                .user_data = (PLI_BYTE8 *)task});
}

static void start_up(void)
{
    /* vvp starts the plugin twice if both the compiled file and the command line name it. */
    static bool has_started;
    if (has_started)
        return;
    has_started = true;
#ifdef __GLIBC__
    /* Left to itself, glibc moves large frames into the heap, where a freed one leaves a hole. */
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
    for (const struct task *const *family = task_families; *family; family++)
        register_tasks(*family);
    register_tasks(file_tasks);
    register_tasks(ending_tasks);
    unknowns_register();
    static const PLI_INT32 stages[] = {cbEndOfCompile, cbStartOfSimulation, cbEndOfSimulation};
    for (int i = 0; i < COUNT_OF(stages); i++)
        vpi_register_cb(&(s_cb_data){stages[i], on_stage});
}

__attribute__((visibility("default"))) void (*vlog_startup_routines[])(void) = {start_up, NULL};
