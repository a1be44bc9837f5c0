/* +gamevpi.help, printed from the tables of tasks and options. */
#include <stdlib.h>

#include "icarus/task.h"

static void print_task(const struct task *task)
{
    struct text usage = {0};
    task_add_usage(&usage, task);
    char *options = task_options(task);
    vpi_printf("%s\n    %s\n", usage.data, task->help);
    if (*options)
        vpi_printf("    options: %s\n", options);
    free(options);
    text_free(&usage);
}

static void print_options(const char *prefix, enum option first, enum option end)
{
    for (const struct option_spec *spec = &option_specs[first]; spec < &option_specs[end]; spec++)
        vpi_printf("%s%s%s%s\n    %s\n", prefix, spec->name, *spec->value ? "=" : "", spec->value,
                   spec->help);
}

void tasks_print_help(void)
{
    vpi_printf("TASKS\n\nuut is an instance of a known design:");
    for (int i = 0; i < design_kind_count; i++)
        vpi_printf("%s %s", i ? "," : "", design_kinds[i]->name);
    vpi_printf(". A colour c is 24'hRRGGBB.\n\n");
    for (const struct task *const *family = task_families; *family; family++)
        for (const struct task *task = *family; task->name; task++)
            print_task(task);
    vpi_printf("\nOPTIONS, as words in a task's last argument\n\n");
    print_options("", 0, OPT_OUT);
    vpi_printf("\nPLUSARGS\n\n");
    print_options("+gamevpi.", OPT_OUT, OPTION_COUNT);
    vpi_printf("\nThese options are plusargs too, for auto, record, golden and show:\n    %s\n\n",
               RUN_SHARED_OPTIONS);
}
