#include "command/hardware/warnings.h"

#include "command/hardware/hazards.h"
#include "command/schematic/drafting.h"
#include "command/tool.h"
#include "io/programs/brief.h"

enum { MOST_SHOWN = 5 };

static void brief_hazards(const struct attempt *attempt)
{
    const struct plan *plan = &attempt->plan;
    struct words lines = hazards_list(plan, &attempt->build.tree);
    int shown = plan->request->is_verbose || lines.count < MOST_SHOWN ? lines.count : MOST_SHOWN;
    for (int i = 0; i < shown; i++)
        brief_add(BRIEF_WARNING, lines.items[i]);
    if (shown < lines.count)
        brief_add(BRIEF_MORE_WARNINGS, string_format("%d", lines.count - shown));
}

static bool has_hardware(const struct plan *plan)
{
    for (int i = 0; i < plan->scopes.count; i++)
        if (plan->scopes.items[i]->module->port_count)
            return true;
    return false;
}

/* With no tree, no hazards can be found, so Icarus's own warnings are shown instead. */
static void do_without_tree(struct attempt *attempt, const char *why)
{
    attempt->build.shows_warnings = true;
    if (option_is_on(&attempt->plan.request->options, OPT_CHECK_HARDWARE))
        brief_add(
            BRIEF_HARDWARE_ERROR,
            string_format("%s, so gamevpi cannot look for faults that would show on a board", why));
    else
        project_note(&attempt->plan.project, "%s, so there are fewer warnings about hardware", why);
}

const struct attempt *warnings_brief(struct attempt *attempt, const char *work)
{
    const struct attempt *elaborated = attempt;
    if (!has_hardware(&attempt->plan) && !drafting_is_wanted(&attempt->plan))
        return NULL;
    if (!attempt->build.tree.root && !tool_exists("verilator")) {
        do_without_tree(attempt, "Verilator is not installed");
        return NULL;
    }
    if (!attempt->build.tree.root)
        elaborated =
            attempt_with(&tree_engine, attempt->plan.request, attempt->build.plugin_folder, work);
    if (elaborated->outcome != IS_COMPILED) {
        do_without_tree(attempt, "Verilator cannot read the design (--engine=verilator says why)");
        return NULL;
    }
    brief_hazards(elaborated);
    return elaborated;
}
