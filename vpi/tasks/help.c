/* The list of tasks, and +gamevpi.help, which is printed from the tables of tasks and options. */
#include "designs/design.h"
#include "tasks/signature.h"
#include "tasks/testbench.h"

const struct task *const task_families[] = {source_tasks, canvas_tasks, output_tasks, check_tasks,
                                            value_tasks,  input_tasks,  device_tasks, NULL};

static void add_names(struct text *help, const char *before, option_set set, const char *after)
{
    text_add(help, "%s", before);
    option_set_add_names(help, set);
    text_add(help, "%s", after);
}

static void add_task(struct text *help, const struct task *task)
{
    struct option_union room = {0};
    option_set options = task_options(task, &room);
    task_add_usage(help, task);
    text_add(help, "\n    %s\n", task->help);
    if (room.count)
        add_names(help, "    options: ", options, "\n");
}

static void add_options(struct text *help, const char *prefix, enum option first, enum option end)
{
    for (const struct option_spec *spec = &option_specs[first]; spec < &option_specs[end]; spec++)
        text_add(help, "%s%s%s%s\n    %s\n", prefix, spec->name, *spec->value ? "=" : "",
                 spec->value, spec->help);
}

void help_print(void)
{
    struct text help = {0};
    text_add(&help, "TASKS\n\nuut is an instance of a known design:");
    for (int i = 0; i < design_kind_count; i++)
        text_add(&help, "%s %s", i ? "," : "", design_kinds[i]->name);
    add_names(&help, ". A colour c is 24'hRRGGBB.\nA task that is given a uut also takes: ",
              OPTIONS(DESCRIPTION_OPTIONS), "\n\n");
    for (const struct task *const *family = task_families; *family; family++)
        for (const struct task *task = *family; task->name; task++)
            add_task(&help, task);
    text_add(&help, "\nOPTIONS, as words in a task's last argument\n\n");
    add_options(&help, "", 0, FIRST_PLUSARG);
    text_add(&help, "\nPLUSARGS\n\n");
    add_options(&help, "+gamevpi.", FIRST_PLUSARG, OPTION_COUNT);
    add_names(&help, "\nThese options are plusargs too, for auto, record, golden and show:\n    ",
              OPTIONS(OPT_SCREEN, SOURCE_PLUSARGS, OUTPUT_PLUSARGS), "\n\n");
    host_print(help.data);
    text_free(&help);
}
