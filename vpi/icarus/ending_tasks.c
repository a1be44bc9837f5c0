#include "icarus/ending_tasks.h"

#include <string.h>

#include "icarus/icarus.h"
#include "tasks/argument.h"
#include "tasks/call.h"

/* Prints the line that Icarus's own $finish prints from version 12 on. */
static void print_finish_message(const struct call *call, int detail)
{
    static const char *const units[] = {"s", "ms", "us", "ns", "ps", "fs"};
    int precision = call->run->results.precision, thousands = (2 - precision) / 3;
    int digits = 1 + precision + 3 * thousands; /* a tick is 1, 10 or 100 units */
    vpi_printf("%s:%d: %s", call->site->place.file, call->site->place.line, call->task->name);
    if (call->count)
        vpi_printf("(%d)", detail);
    vpi_printf(" called at %llu (%.*s%s)\n", (unsigned long long)host_now(), digits, "100",
               units[thousands]);
}

static void finish_or_stop(struct call *call)
{
    int detail = call_first_integer(call, 1);
    bool is_stop = strcmp(call->task->name, "$stop") == 0;
    if (detail && icarus_version() >= 12)
        print_finish_message(call, detail);
    if (is_stop) {
        vpi_control(vpiStop, detail);
    } else if (!call_postpones_finish(call)) {
        vpip_set_return_value(0);
        vpi_control(vpiFinish, detail);
    }
}

static void finish_and_return(struct call *call)
{
    vpip_set_return_value(call_first_integer(call, 0));
    vpi_control(vpiFinish, 1);
}

const struct task ending_tasks[] = {
    {"$finish", {"value..."}, .run = finish_or_stop, .ends_run = true, .is_part_of_design = true},
    {"$stop", {"value..."}, .run = finish_or_stop, .ends_run = true, .is_part_of_design = true},
    {"$finish_and_return",
     {"value..."},
     .run = finish_and_return,
     .ends_run = true,
     .is_part_of_design = true},
    {0},
};
