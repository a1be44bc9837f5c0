#include "command/attempt.h"

#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "command/project/top.h"
#include "command/tiny_tapeout.h"
#include "command/vendor/stand_in.h"

/* If no input is named like a clock, returns the input that is used as one. Otherwise returns
 * NULL. */
static const char *unnamed_clock(const struct module *top)
{
    bool is_unnamed = top->clock && !name_fit(top->clock, &clock_vocabulary);
    return is_unnamed && module_has_clock_pin(top, top->clock) ? top->clock : NULL;
}

/* A design with no testbench needs auto. So does a testbench that has video and calls no task of
 * gamevpi's. */
static bool needs_auto(struct plan *plan)
{
    bool has_video = false;
    for (int i = 0; i < plan->roots.count && plan->is_testbench && !plan->calls_tasks; i++)
        has_video |= top_has_video(&plan->project, &plan->design.outline,
                                   plan_module(plan, plan->roots.items[i]));
    if (plan->project.top_path && plan->is_testbench && !plan->calls_tasks && !has_video)
        project_note(&plan->project, "no design has a port named like hsync, so there is no "
                                     "picture; name one with --top= and --hsync=");
    return !plan->is_testbench || has_video;
}

static struct words choose_plusargs(struct plan *plan)
{
    const struct options *given = &plan->request->options;
    struct words plusargs = {0};
    words_add_all(&plusargs, &plan->request->plusargs);
    if (!option_given(given, OPT_AUTO) && needs_auto(plan))
        WORDS_ADD(&plusargs, PLUSARG_PREFIX "auto");
    if (plan_guesses_zeros(plan))
        WORDS_ADD(&plusargs, PLUSARG_PREFIX "zero");
    if (!option_given(given, OPT_CLK) && unnamed_clock(plan->top))
        words_add(&plusargs, string_format(PLUSARG_PREFIX "clk=%s", unnamed_clock(plan->top)));
    if (plan->request->is_watching && !option_given(given, OPT_HOLD))
        WORDS_ADD(&plusargs, PLUSARG_PREFIX "hold=0");
    return plusargs;
}

static char *advise_icarus(const struct request *request)
{
    struct text line = {0};
    text_add(&line, "run it on Icarus: %s", request->line.data);
    for (int i = 0; i < request->plusargs.count; i++) {
        if (option_is_left_out_of_replays(request->plusargs.items[i])) {
            text_add(&line, " --");
            text_add_shell_word(&line, request->plusargs.items[i] + strlen(PLUSARG_PREFIX));
        }
    }
    return line.data;
}

/* With `may_fix`, it compiles again for as long as the errors lead to further changes. */
static void compile(struct attempt *attempt, bool may_fix)
{
    struct plan *plan = &attempt->plan;
    attempt->outcome = IS_REFUSED;
    if (!plan_adapt(plan, &attempt->adaptation, &attempt->error) ||
        !tiny_tapeout_adapt(plan, &attempt->adaptation, &attempt->error) ||
        !stand_ins_adapt(plan, &attempt->adaptation, &attempt->error))
        return;
    attempt->build.clocks = clock_paths_trace(plan);
    /* A clock's period is a whole number of ticks, so the ticks must be fine. */
    if (!plan->is_testbench && !plan->request->is_for_synthesis && plan_has_timescale(plan)) {
        adapt_propose(&attempt->adaptation, IF_ACCEPTED, "%s", "");
        adapt_insert_after(&attempt->adaptation, plan->top->header_end,
                           strstr(plan->design.text.data, "1fs") ? "" : "timeprecision 1ps;");
    }
    if (!attempt->engine->adapt(&attempt->build, &attempt->adaptation, &attempt->error)) {
        error_format(&attempt->error, "%s\n%s", attempt->error.message,
                     advise_icarus(plan->request));
        return;
    }
    attempt->build.plusargs = choose_plusargs(plan);
    do {
        struct text text = adapt_apply(&attempt->adaptation);
        text_free(&attempt->build.said);
        attempt->outcome =
            attempt->engine->compile(&attempt->build, &text) ? IS_COMPILED : DOES_NOT_COMPILE;
    } while (attempt->outcome != IS_COMPILED && may_fix &&
             adapt_answer(&attempt->adaptation, text_string(&attempt->build.said)));
}

/* A testbench is first compiled from the named files alone. Missing files are looked for only if
 * that fails. */
struct attempt *attempt_with(const struct engine *engine, const struct request *request,
                             const char *plugin_folder, const char *work)
{
    struct attempt *attempt = NEW(struct attempt);
    struct plan *plan = &attempt->plan;
    *attempt = (struct attempt){engine, .build = {plan, plugin_folder}};
    if (!plan_open(plan, request, work, engine->macros, &attempt->error))
        return attempt;
    if (plan->is_testbench && !plan->project.top_path && !request->stubs.count &&
        !request->clock_wrappers.count)
        compile(attempt, false);
    if (attempt->outcome == IS_COMPILED)
        return attempt;
    attempt->outcome = IS_REFUSED;
    if (plan_complete(plan, &attempt->error))
        compile(attempt, true);
    return attempt;
}

char *attempt_explain_errors(struct attempt *attempt)
{
    enum { MOST_LINES = 30 };
    struct plan *plan = &attempt->plan;
    struct words lines = {0}, ambiguities = {0};
    struct text why = {0};
    text_add(&why, "%s does not compile", plan->top->name);
    words_add_split(&lines, text_string(&attempt->build.said), "\n");
    for (int i = 0, shown = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        bool is_new_error =
            !strstr(line, ": warning: ") && !strstr(line, ":        : ") && !strstr(why.data, line);
        if (plan->request->is_verbose || (is_new_error && shown < MOST_LINES)) {
            text_add(&why, "\n%s", line);
            shown++;
        }
    }
    adapt_list(&attempt->adaptation, NEVER, &ambiguities);
    for (int i = 0; i < ambiguities.count; i++)
        text_add(&why, "\n%s", ambiguities.items[i]);
    for (const struct name_entry *it = plan->missing.latest; it; it = it->earlier) {
        if (plan_module(plan, it->name) && !plan_module(plan, it->name)->is_package)
            continue;
        const char *macro = plan_find_macro_avoiding(plan, it->name);
        if (macro)
            text_add(&why, "\nthe module %s is missing, and is not needed with -D %s", it->name,
                     macro);
        else
            text_add(&why, "\n%s", (const char *)it->value);
    }
    if (plan->is_testbench && plan->request->engine == ENGINE_VERILATOR)
        text_add(&why, "\n%s", advise_icarus(plan->request));
    return why.data;
}
