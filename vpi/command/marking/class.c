#include "command/marking/class.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/marking/pool.h"
#include "command/marking/reference_run.h"
#include "command/marking/roll.h"
#include "command/tool.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "run/run.h"

/* A run ends itself at its time limit. It is killed only if it has not done so after this long. */
enum { SECONDS_PAST_LIMIT = 10, MAX_COLUMNS = 200 };

static const double refresh_seconds = 2;

struct marker {
    struct class class;
    int done;
    double refresh_at;
};

/* Control codes in a name or a reason are printed as ?, so that they cannot act on the terminal. */
static void print_progress(const struct marker *marker, const struct mark *mark)
{
    if (mark->verdict == VERDICT_PASS && option_is_on(&marker->class.request->options, OPT_QUIET))
        return;
    char *line = string_format("gamevpi: [%d/%d] %s: %s%s%s", marker->done,
                               marker->class.marks.count, mark->name, verdict_name(mark->verdict),
                               *mark->reason ? ": " : "", mark->reason);
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = '?';
    puts(line);
    fflush(stdout);
    free(line);
}

/* However many marks there are, writing them takes at most a twentieth of the time. An error is
 * left for the last writing to report. */
static void count_as_done(struct marker *marker, const struct mark *mark)
{
    marker->done++;
    print_progress(marker, mark);
    double began = run_wall_time();
    if (began < marker->refresh_at)
        return;
    class_write_files(&marker->class, false, &(struct error){""});
    marker->refresh_at = began + refresh_seconds + 20 * (run_wall_time() - began);
}

static const char *prepare(void *context, int index)
{
    struct marker *marker = context;
    const struct submission *it = &marker->class.submissions[index];
    struct error error;
    const char *log = submission_prepare(it, &error);
    if (!log) {
        it->mark->reason = memory_copy_string(error.message);
        count_as_done(marker, it->mark);
    }
    return log;
}

static int run(void *context, int index)
{
    const struct marker *marker = context;
    return submission_run(&marker->class.submissions[index]);
}

static void finish(void *context, int index, int status, bool was_too_slow)
{
    struct marker *marker = context;
    const struct request *request = marker->class.request;
    struct submission *it = &marker->class.submissions[index];
    const char *page = class_output_path(request, option_text(&request->options, OPT_REPORT));
    submission_collect(it, status, was_too_slow);
    if (page && file_exists(path_join(it->folder, MARK_REPORT)))
        it->mark->link = path_between(path_folder(page), it->folder);
    count_as_done(marker, it->mark);
}

/* A testbench's checks are known only from the runs. They are added in the order of the
 * submissions, so that the columns do not depend on which ended first. */
static void add_testbench_columns(struct marks *marks)
{
    struct words *columns = &marks->columns;
    columns->items[--columns->count] = NULL; /* OTHER_CHECKS is put back as the last column */
    /* Each name of a check follows its + or -. */
    for (const struct mark *it = marks->items; it < marks->items + marks->count; it++)
        for (char **name = it->checks.items; name && *name && columns->count < MAX_COLUMNS; name++)
            if (strstr(*name, " $check") && !words_have(columns, *name + 1))
                WORDS_ADD(columns, *name + 1);
    WORDS_ADD(columns, OTHER_CHECKS);
}

/* Returns whether the submissions can be run. */
static bool run_reference(struct request *request, struct marks *marks, const char *plugin_folder,
                          const char *work)
{
    if (!option_given(&request->options, OPT_REFERENCE))
        return true;
    say(request, "running the reference, %s", option_text(&request->options, OPT_REFERENCE));
    request->reference = reference_run(request, plugin_folder, path_join(work, "reference"));
    if (!request->reference->problem)
        return true;
    struct text problem = {0};
    text_add(&problem, "%s", request->reference->problem);
    text_replace(&problem, PLUSARG_PREFIX, "--");
    text_replace(&problem, "\n", "\n  ");
    printf("gamevpi: ERROR: %s\n", problem.data);
    for (int i = 0; i < marks->count; i++)
        marks->items[i].reason = "it has not been marked, since the reference cannot be used";
    return false;
}

int class_mark(struct request *request, const char *plugin_folder, const char *work)
{
    struct marker marker = {{request}};
    struct class *class = &marker.class;
    struct error error;
    bool is_sound =
        roll_make(class, plugin_folder, work, &error) && class_write_files(class, true, &error);
    if (is_sound && run_reference(request, &class->marks, plugin_folder, work)) {
        int64_t limit = option_number(&request->options, OPT_TIME_LIMIT, 0);
        say(request, "marking %d submission%s", class->marks.count, plural(class->marks.count));
        pool_run(&(struct pool){.count = class->marks.count,
                                .most_seconds = limit ? (double)limit + SECONDS_PAST_LIMIT : 0,
                                .context = &marker,
                                .prepare = prepare,
                                .run = run,
                                .finish = finish});
        add_testbench_columns(&class->marks);
    }
    if (!is_sound || !class_write_files(class, false, &error)) {
        printf("gamevpi: ERROR: %s\n", error.message);
        return EXIT_FAILURE;
    }
    struct text summary = {0};
    marks_add_summary(&summary, &class->marks);
    if (marker.done)
        say(request, "each submission's report is in a folder under %s",
            path_folder(class->submissions[0].folder));
    class_name_files(class);
    printf("gamevpi: %d submission%s: %s\n", class->marks.count, plural(class->marks.count),
           summary.data);
    if (tool_signal())
        return 128 + tool_signal();
    return marks_count(&class->marks, VERDICT_PASS) < class->marks.count ? EXIT_FAILURE
                                                                         : EXIT_SUCCESS;
}
