#include "command/job.h"

#include <stdio.h>

#include "command/briefing.h"
#include "command/engines/choice.h"
#include "command/hardware/warnings.h"
#include "command/marking/flags.h"
#include "command/marking/reference_run.h"
#include "command/marking/submission.h"
#include "command/netlist/comparison.h"
#include "command/schematic/drafting.h"
#include "command/tool.h"
#include "io/files/path.h"
#include "io/programs/brief.h"
#include "run/lifecycle.h"
#include "run/signals.h"

char *job_brief_path(const char *work)
{
    return path_join(work, "job/brief");
}

bool job_prepare(const char *work)
{
    struct error error;
    folder_remove(path_join(work, "job"));
    if (brief_start(job_brief_path(work), &error))
        return true;
    printf("gamevpi: ERROR: %s\n", error.message);
    return false;
}

static struct launch launch_for(const struct request *request, const char *plugin_folder)
{
    return (struct launch){"gamevpi", plugin_folder, 0, request->plusargs.items,
                           request->plusargs.count};
}

int job_refuse(const struct request *request, const char *plugin_folder, const char *why)
{
    struct launch launch = launch_for(request, plugin_folder);
    brief_add(BRIEF_COMMAND, request->line.data);
    int status = why ? lifecycle_refuse(&launch, why) : lifecycle_refuse_as_late(&launch);
    return tool_signal() ? 128 + tool_signal() : status;
}

static int run_design(const struct request *request, const char *plugin_folder, const char *work)
{
    struct launch launch = launch_for(request, plugin_folder);
    brief_add_all(BRIEF_INPUT, &request->lists);
    if (request->own_list)
        brief_add(BRIEF_OWN_LIST, request->own_list);
    if (request->problem)
        return job_refuse(request, plugin_folder, request->problem);
    signals_start_time_limit(&request->options);
    struct attempt *attempt = engine_choose(request, plugin_folder, path_join(work, "job"));
    brief_add(BRIEF_COMMAND,
              string_format("%s%s", request->line.data,
                            attempt->engine == &verilator_engine ? " --engine=verilator" : ""));
    if (attempt->outcome == IS_COMPILED && request->is_submission &&
        !(flags_check_own_names(&attempt->plan, &attempt->error) &&
          submission_check_use(&attempt->plan, &attempt->error)))
        attempt->outcome = IS_REFUSED;
    if (attempt->outcome == IS_COMPILED) {
        const struct attempt *elaborated = warnings_brief(attempt, path_join(work, "job"));
        drafting_brief(attempt, elaborated, path_join(work, "job"));
        comparison_prepare(attempt, elaborated, path_join(work, "job"));
    }
    briefing_write(attempt);
    int status = attempt->outcome == IS_COMPILED && !tool_signal()
                     ? attempt->engine->run(&attempt->build, &attempt->error)
                     : -1;
    if (attempt->plan.project.top)
        launch.title = attempt->plan.project.top;
    if (tool_signal() == SIGALRM && option_given(&request->options, OPT_TIME_LIMIT))
        return status == 0 || status == 1 ? status : lifecycle_refuse_as_late(&launch);
    if (status < 0 && tool_signal())
        status = lifecycle_refuse(&launch, "interrupted before the simulation");
    else if (status < 0)
        status = lifecycle_refuse(&launch, attempt->outcome == DOES_NOT_COMPILE
                                               ? attempt_explain_errors(attempt)
                                               : attempt->error.message);
    return tool_signal() && status <= 1 ? 128 + tool_signal() : status;
}

int job_run(const struct request *request, const char *plugin_folder, const char *work)
{
    if (request->problem || !option_given(&request->options, OPT_REFERENCE) ||
        reference_is_this_run())
        return run_design(request, plugin_folder, work);
    struct request compared = *request;
    if (!compared.reference)
        compared.reference =
            reference_run(request, plugin_folder, path_join(work, "job/reference"));
    reference_attach(&compared);
    return run_design(&compared, plugin_folder, work);
}
