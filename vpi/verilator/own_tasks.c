/* The tasks that Icarus has by itself, and those that the command adds to a testbench. */
#include <stdlib.h>
#include <string.h>

#include "tasks/argument.h"
#include "tasks/call.h"
#include "verilator/verilator.h"
#include "watch/causes/vcd.h"
#include "watch/hierarchy.h"

static struct {
    int exit_status;
    char *dump_path;
    struct vcd *dump;
} own;

static void finish(struct call *call)
{
    if (strcmp(call->task->name, "$stop") == 0 || !call_postpones_finish(call))
        host_finish();
}

static void finish_and_return(struct call *call)
{
    own.exit_status = call_first_integer(call, 0);
    host_finish();
}

int own_tasks_exit_status(void)
{
    return own.exit_status;
}

static void start_clock(struct call *call)
{
    struct host_clock *clock = RUN_NEW(call->run, struct host_clock);
    *clock =
        (struct host_clock){.signal = call->arguments[0].handle, .lasts = {host_now(), host_now()}};
    if (host_now() == 0 || call->arguments[0].kind != OBJECT_SIGNAL) {
        site_error(call->site,
                   "this clock cannot run: its delay rounds to 0; make the delay longer, "
                   "or the `timescale's precision finer");
        run_abort(call->run);
    } else {
        host_start_clock(clock, 0);
    }
}

/* A burst of pokes ends with a deferred call. The probes have just been notified, so that call is
 * run now. */
static void end_burst(struct call *call)
{
    (void)call;
    events_run(AFTER_DELAY);
}

static void name_dump(struct call *call)
{
    free(own.dump_path);
    own.dump_path = call->count ? argument_text(call->arguments) : NULL;
}

static void choose_for_dump(struct call *call)
{
    struct error error;
    if (!own.dump)
        own.dump = vcd_open(call->run, own.dump_path ? own.dump_path : "dump.vcd", &error);
    if (!own.dump) {
        site_error(call->site, "%s", error.message);
        return;
    }
    int levels = call_first_integer(call, 0);
    struct handles roots = {0};
    if (call->count < 2)
        host_list(&roots, NULL, THE_INSTANCES);
    for (int i = 1; i < call->count; i++)
        handles_add(&roots, call->arguments[i].handle);
    for (int i = 0; i < roots.count; i++)
        vcd_add(own.dump, roots.items[i], levels);
    free(roots.items);
}

static void switch_dump(struct call *call)
{
    if (own.dump)
        vcd_switch(own.dump, strcmp(call->task->name, "$dumpon") == 0);
}

#define OWN(handler) {"value..."}, .run = (handler), .is_part_of_design = true

const struct task own_tasks[] = {
    {"$finish", OWN(finish), .ends_run = true},
    {"$stop", OWN(finish), .ends_run = true},
    {"$finish_and_return", OWN(finish_and_return), .ends_run = true},
    {"$dumpfile", OWN(name_dump)},
    {"$dumpvars", OWN(choose_for_dump), .watches = true},
    {"$dumpon", OWN(switch_dump)},
    {"$dumpoff", OWN(switch_dump)},
    {TASK_CLOCK, OWN(start_clock)},
    {TASK_POKE, OWN(end_burst), .watches = true},
    {TASK_DRIVE, OWN(end_burst), .watches = true},
    {0},
};
