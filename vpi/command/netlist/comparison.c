#include "command/netlist/comparison.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command/briefing.h"
#include "command/netlist/synthesis.h"
#include "command/tool.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

struct netlist_job {
    const struct attempt *source;
    const char *path, *work;
};

static void add_plusarg(struct request *request, const char *plusarg)
{
    WORDS_ADD(&request->plusargs, plusarg);
    if (string_starts_with(plusarg, PLUSARG_PREFIX))
        options_parse_one(&request->options, plusarg + strlen(PLUSARG_PREFIX),
                          option_set_of_plusargs(), &(struct error){""});
}

static bool is_among(const char *plusarg, option_set options)
{
    const char *name =
        string_starts_with(plusarg, PLUSARG_PREFIX) ? plusarg + strlen(PLUSARG_PREFIX) : "";
    return option_set_has(options, option_named(name, strcspn(name, "=")));
}

/* The netlist starts from zeros: gates would never lose an X, and the source's run tries the other
 * power-up states. The exception is yosys's netlist under a testbench, which may act on a signal's
 * first value, and so must see the same X as with the source. */
static struct request request_for(const struct netlist_job *job)
{
    const struct plan *source = &job->source->plan;
    const struct words *plusargs = &source->request->plusargs;
    bool starts_at_zero =
        !source->is_testbench || option_given(&source->request->options, OPT_NETLIST);
    struct request request = *source->request;
    request.netlist = job->path;
    request.is_verbose = false;
    request.plusargs = (struct words){0};
    request.options = (struct options){0};
    for (int i = 0; i < plusargs->count; i++)
        if (!is_among(plusargs->items[i],
                      OPTIONS(OPT_EXPLAIN, OPT_PAINT, OPT_DUMP, OPT_REFERENCE)) &&
            !(starts_at_zero && is_among(plusargs->items[i], OPTIONS(OPT_ZERO))))
            add_plusarg(&request, plusargs->items[i]);
    if (starts_at_zero)
        add_plusarg(&request, PLUSARG_PREFIX "zero");
    return request;
}

/* Verilator settles all logic before a clock that the design makes, as gates would. It is also much
 * faster on a netlist. A testbench stays on its engine. */
static struct attempt *compile(const struct netlist_job *job, const struct request *request)
{
    const struct attempt *source = job->source;
    const struct engine *first =
        source->plan.is_testbench || !tool_exists("verilator") ? source->engine : &verilator_engine;
    struct attempt *attempt = attempt_with(first, request, source->build.plugin_folder, job->work);
    if (attempt->outcome == IS_COMPILED || first == &icarus_engine || tool_signal())
        return attempt;
    struct attempt *second =
        attempt_with(&icarus_engine, request, source->build.plugin_folder, job->work);
    return second->outcome == IS_REFUSED ? attempt : second;
}

/* Returns why the netlist cannot be run, or NULL. It must replace at least one of the design's
 * modules, or the source would be compared with itself. */
static const char *find_obstacle(struct attempt *attempt, const char *path)
{
    if (attempt->outcome != IS_COMPILED)
        return string_format("the netlist cannot be simulated: %s",
                             attempt->outcome == IS_REFUSED ? attempt->error.message
                                                            : attempt_explain_errors(attempt));
    struct words designs = synthesis_list_designs(&attempt->plan);
    for (int i = 0; i < designs.count; i++)
        if (plan_kind_of(&attempt->plan, plan_module(&attempt->plan, designs.items[i])) ==
            SOURCE_NETLIST)
            return NULL;
    return string_format("%s has no module %s", path,
                         designs.count ? designs.items[0] : "of the design's");
}

static char *brief_path(const struct netlist_job *job)
{
    return path_join(job->work, "brief");
}

/* This is a process of its own, with a brief of its own. */
static int run_netlist(void *context)
{
    const struct netlist_job *job = context;
    struct request request = request_for(job);
    struct error error;
    if (!brief_start(brief_path(job), &error))
        return EXIT_FAILURE;
    struct attempt *attempt = compile(job, &request);
    const char *obstacle = find_obstacle(attempt, job->path);
    if (!obstacle) {
        brief_add(BRIEF_COMMAND, request.line.data);
        brief_add(BRIEF_STORES_TAKES, job->work);
        attempt->plan.reset_pins = job->source->plan.reset_pins; /* gates do not show them */
        briefing_write(attempt);
        int status = attempt->engine->run(&attempt->build, &error);
        if (status >= 0)
            return status;
        obstacle = error.message;
    }
    brief_add(BRIEF_NETLIST_ERROR, obstacle);
    return EXIT_FAILURE;
}

static bool check_given_netlist(const struct netlist_job *job, struct error *error)
{
    if (words_have(&job->source->plan.project.finder.sources, path_relative(job->path)))
        return FAIL(
            error,
            "%s is one of the design's sources: give --netlist the file that synthesis wrote",
            job->path);
    if (!file_is_readable(job->path))
        return FAIL(error, "cannot read %s: %s", job->path, strerror(errno));
    return true;
}

static bool run(struct netlist_job *job, const struct attempt *elaborated, struct error *error)
{
    const struct request *request = job->source->plan.request;
    if (option_is_on(&request->options, OPT_SHOW))
        return FAIL(error, "a netlist cannot follow the keys of a window: save them with "
                           "--save_input, and give them with --input");
    if (job->path) {
        brief_add(BRIEF_INPUT, job->path);
        if (!check_given_netlist(job, error))
            return false;
    } else {
        job->path = synthesis_run(job->source, elaborated, job->work, error);
        if (!job->path)
            return false;
    }
    int status = tool_call(run_netlist, job);
    struct words obstacles = brief_read_file(brief_path(job), BRIEF_NETLIST_ERROR),
                 failures = brief_read_file(brief_path(job), BRIEF_FAILURE);
    if (obstacles.count)
        return FAIL(error, "%s", obstacles.items[0]);
    if (failures.count)
        brief_add(BRIEF_NETLIST_FAILURE, failures.items[failures.count - 1]);
    return status <= 1 || FAIL(error, "the netlist's simulation ended with status %d", status);
}

void comparison_prepare(const struct attempt *source, const struct attempt *elaborated,
                        const char *work)
{
    const struct options *options = &source->plan.request->options;
    struct netlist_job job = {source, option_text(options, OPT_NETLIST),
                              path_join(work, "netlist")};
    struct error error;
    if (!job.path && !option_is_on(options, OPT_CHECK_HARDWARE))
        return;
    if (run(&job, elaborated, &error))
        brief_add(BRIEF_NETLIST, job.work);
    else
        brief_add(BRIEF_NETLIST_ERROR, error.message);
}
