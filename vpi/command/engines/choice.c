/* Icarus comes first, so that a verdict does not depend on what is installed. A table lists the
 * reasons to try Verilator after it. Verilator is tried first only for a run with a window. */
#include "command/engines/choice.h"

#include "base/memory.h"
#include "command/tool.h"
#include "command/verilog/complaints.h"

/* Each returns the words that follow "using Verilator, ", or NULL if its reason does not hold. */

static const char *for_sources(struct plan *plan)
{
    (void)plan;
    return "since Icarus cannot compile these sources";
}

/* A design that starts at zero has no X for Icarus to show, and is often too slow on it. */
static const char *for_speed(struct plan *plan)
{
    return !plan->has_checks && plan_starts_at_zero(plan)
               ? "for speed; for Icarus, give --engine=icarus"
               : NULL;
}

static const char *for_long_run(struct plan *plan)
{
    return plan->request->is_long ? "since the run is long; for Icarus, give --engine=icarus"
                                  : NULL;
}

static const char *for_unknown_clock(struct plan *plan)
{
    const struct module *top = plan->top;
    if (!plan->is_testbench || plan_starts_at_zero(plan))
        return NULL;
    for (const struct span *it = top->processes; it < top->processes + top->process_count; it++)
        if (process_keeps_clock_unknown(top, *it))
            return string_format(
                "since Icarus would read the clock at %s:%d before it has a value, and "
                "keep it X; for Icarus, give --engine=icarus",
                it->first->origin->path, it->first->line);
    return NULL;
}

/* The first row that holds decides. With none, Icarus runs the design or refuses it. */
static const struct {
    enum attempt_outcome on_icarus;
    const char *(*reason)(struct plan *plan);
} reasons_for_verilator[] = {
    {DOES_NOT_COMPILE, for_sources},
    {IS_COMPILED, for_speed},
    {IS_COMPILED, for_long_run},
    {IS_COMPILED, for_unknown_clock},
};

static const char *find_reason(struct attempt *icarus)
{
    const char *reason = NULL;
    for (int i = 0; i < COUNT_OF(reasons_for_verilator) && !reason; i++)
        if (reasons_for_verilator[i].on_icarus == icarus->outcome)
            reason = reasons_for_verilator[i].reason(&icarus->plan);
    return reason;
}

/* What Icarus rejects may be a real mistake, which a vendor's tool would reject too. */
static const char *quote_first_error(const struct attempt *icarus)
{
    struct complaints errors = complaints_read(text_string(&icarus->build.said));
    if (icarus->outcome != DOES_NOT_COMPILE || !errors.count)
        return "";
    return string_format("\nIcarus says of %s:%d: %s", errors.items->path, errors.items->line,
                         errors.items->words);
}

static struct attempt *choose_errors(struct attempt *icarus, struct attempt *verilator)
{
    if (verilator->outcome == IS_REFUSED)
        return icarus;
    const char *of_icarus = text_string(&icarus->build.said),
               *of_verilator = text_string(&verilator->build.said);
    bool is_from_verilator = false;
    char *chosen = complaints_choose(of_icarus, of_verilator, &is_from_verilator);
    struct attempt *attempt = is_from_verilator ? verilator : icarus;
    struct text said = {0};
    if (chosen && !attempt->plan.request->is_verbose)
        text_add(&said, "%s\n--verbose shows the full output of both compilers", chosen);
    else
        text_add(&said, "Icarus says:\n%sVerilator says:\n%s", of_icarus, of_verilator);
    attempt->build.said = said;
    return attempt;
}

static struct attempt *choose_for_window(const struct request *request, const char *plugin_folder,
                                         const char *work)
{
    struct attempt *verilator = attempt_with(&verilator_engine, request, plugin_folder, work);
    if (tool_signal())
        return verilator;
    if (verilator->outcome != IS_COMPILED)
        return attempt_with(&icarus_engine, request, plugin_folder, work);
    project_note(
        &verilator->plan.project,
        "using Verilator, since a window needs its speed; for Icarus, give --engine=icarus");
    return verilator;
}

struct attempt *engine_choose(const struct request *request, const char *plugin_folder,
                              const char *work)
{
    if (request->engine == ENGINE_VERILATOR)
        return attempt_with(&verilator_engine, request, plugin_folder, work);
    if (request->engine != ENGINE_ANY || !tool_exists("verilator"))
        return attempt_with(&icarus_engine, request, plugin_folder, work);
    if (option_is_on(&request->options, OPT_SHOW))
        return choose_for_window(request, plugin_folder, work);
    struct attempt *icarus = attempt_with(&icarus_engine, request, plugin_folder, work);
    const char *reason = find_reason(icarus);
    if (!reason || tool_signal())
        return icarus;
    struct attempt *verilator = attempt_with(&verilator_engine, request, plugin_folder, work);
    if (verilator->outcome == IS_COMPILED) {
        project_note(&verilator->plan.project, "using Verilator, %s%s", reason,
                     quote_first_error(icarus));
        return verilator;
    }
    if (tool_signal())
        return verilator;
    if (icarus->outcome != IS_COMPILED)
        return choose_errors(icarus, verilator);
    project_note(&icarus->plan.project,
                 "using Icarus, since Verilator cannot compile these sources");
    icarus->build.is_only_engine = true;
    return icarus;
}
