#include "command/marking/reference_run.h"

#include <stdlib.h>
#include <string.h>

#include "auto/compare/takes.h"
#include "base/memory.h"
#include "command/job.h"
#include "command/marking/flags.h"
#include "command/tool.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

/* The reference only draws. It makes no check of its own, and writes nothing. */
#define NOT_FOR_REFERENCE                                                                          \
    OPT_GOLDEN, OPT_UPDATE, OPT_CHECK_TIMING, OPT_CHECK_HARDWARE, OPT_NETLIST, OPT_CHECK_RULES,    \
        OPT_EXCEPT, OPT_POKES, OPT_EXPLAIN, OPT_PAINT, OPT_DUMP, OPT_RECORD, OPT_AUDIO,            \
        OPT_REPORT, OPT_JUNIT, OPT_SAVE_INPUT, OPT_STRIP

struct launcher {
    const struct request *base;
    struct reference_run *run;
    struct words flags;
    const char *plugin_folder;
};

/* Keeps the other design's files out of the search, unless this design is among them. Otherwise one
 * design could take the other's modules, and be compared with itself. */
static void leave_out(struct request *request, const char *other)
{
    for (int i = 0; i < request->paths.count; i++)
        if (path_is_within(request->paths.items[i], other))
            return;
    WORDS_ADD(&request->left_out, other);
}

static bool may_change_engine(const struct launcher *it)
{
    return !it->run->is_long && it->base->engine == ENGINE_ANY && tool_exists("verilator");
}

static int run_in_child(void *context)
{
    const struct launcher *it = context;
    struct request request =
        flags_make_request(it->base, &it->flags, it->run->project, "reference");
    request.is_long = it->run->is_long;
    request.is_in_class = it->base->is_each;
    for (int i = 0; i < it->base->paths.count; i++)
        leave_out(&request, it->base->paths.items[i]);
    if (!job_prepare(it->run->folder))
        return EXIT_FAILURE;
    brief_add(BRIEF_STORES_TAKES, it->run->folder);
    if (may_change_engine(it))
        brief_add(BRIEF_LEAVES_IF_LONG, "");
    return job_run(&request, it->plugin_folder, it->run->folder);
}

static struct words read_brief(const struct reference_run *run, enum brief_part part)
{
    return brief_read_file(job_brief_path(run->folder), part);
}

/* Returns why the run has failed, or NULL. */
static const char *run_once(struct launcher *it)
{
    folder_remove(it->run->folder);
    int status = tool_call(run_in_child, it);
    struct words failures = read_brief(it->run, BRIEF_FAILURE);
    if (tool_signal())
        return "its run was interrupted";
    if (failures.count)
        return failures.items[failures.count - 1];
    if (status)
        return string_format("its run ended with status %d", status);
    return takes_count(it->run->folder) ? NULL : "it gives no frame";
}

/* Icarus comes first, as for any run with checks. If the run turns out to be long, it stops early,
 * and starts again on Verilator. */
static const char *run_on_best_engine(struct launcher *it)
{
    const char *failure = run_once(it);
    struct words is_long = read_brief(it->run, BRIEF_IS_LONG);
    bool has_stopped_early = is_long.count && *is_long.items[0];
    bool starts_again = has_stopped_early && may_change_engine(it);
    it->run->is_long |= is_long.count > 0;
    return starts_again ? run_once(it) : failure;
}

/* Tries a failed run again without the flags that name the top and the pins, since those may be
 * meant for the other design alone. Returns NULL if that works, and else the first failure. */
static const char *run_with_own_names(struct launcher *it, const char *failure)
{
    struct words names = flags_take_names(&it->flags);
    struct text note = {0};
    text_add(&note, "the reference has other names, and so runs without");
    for (int i = 0; i < names.count; i++)
        text_add(&note, " %s", names.items[i]);
    if (!names.count || takes_count(it->run->folder))
        return failure;
    if (run_on_best_engine(it) != NULL)
        return failure;
    it->run->note = note.data;
    return NULL;
}

const struct reference_run *reference_run(const struct request *request, const char *plugin_folder,
                                          const char *work)
{
    struct reference_run *run = NEW(struct reference_run);
    *run = (struct reference_run){.project = option_text(&request->options, OPT_REFERENCE),
                                  .folder = work};
    struct launcher launcher = {request, run, flags_without(request, OPTIONS(NOT_FOR_REFERENCE)),
                                plugin_folder};
    if (option_is_on(&request->options, OPT_SHOW)) {
        run->problem = "a reference cannot follow the keys of a window: save them with "
                       "--save_input, and give them with --input";
        return run;
    }
    const char *failure = run_on_best_engine(&launcher);
    if (failure)
        failure = run_with_own_names(&launcher, failure);
    if (failure && string_starts_with(failure, "ERROR: "))
        failure += strlen("ERROR: ");
    if (failure)
        run->problem = string_format("the reference %s cannot be used: %s", run->project, failure);
    struct words inputs = read_brief(run, BRIEF_INPUT);
    for (int i = 0; i < inputs.count; i++)
        words_add(&run->inputs, path_resolve(inputs.items[i]));
    run->project = path_resolve(run->project);
    return run;
}

bool reference_is_this_run(void)
{
    return brief_read(BRIEF_STORES_TAKES).count > 0;
}

void reference_attach(struct request *request)
{
    const struct reference_run *run = request->reference;
    request->problem = run->problem;
    request->is_long = run->is_long;
    leave_out(request, run->project);
    brief_add(BRIEF_REFERENCE, run->folder);
    brief_add_all(BRIEF_INPUT, &run->inputs);
    if (run->note)
        brief_add(BRIEF_NOTE, run->note);
}
