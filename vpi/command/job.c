#include "command/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "command/engines/engine.h"
#include "command/project/top.h"
#include "command/tool.h"
#include "command/vendor/stand_in.h"
#include "io/files/path.h"
#include "io/programs/brief.h"
#include "run/lifecycle.h"

/* The design on its way through one engine. */
struct attempt {
    const struct engine *engine;
    struct plan plan;
    struct adaptation adaptation;
    struct build build;
    enum { IS_REFUSED, DOES_NOT_COMPILE, IS_COMPILED } outcome;
    struct error error;
};

/* If no input is named like a clock, returns the input that is used as one. Otherwise returns
 * NULL. */
static const char *unnamed_clock(const struct module *top)
{
    for (int i = 0; i < top->port_count; i++)
        if (top->ports[i].direction == DIRECTION_IN &&
            name_fit(top->ports[i].name, &clock_vocabulary))
            return NULL;
    return top->clock;
}

/* Passes on the clock rates that project files state. Under a testbench only audio needs them, and
 * they are those of its Tiny Tapeout designs. */
static void brief_rates(struct plan *plan)
{
    const struct outline *outline = &plan->design.outline;
    bool has_sound = option_given(&plan->request->options, OPT_AUDIO);
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        bool is_design = plan->is_testbench ? has_sound && module->is_needed &&
                                                  string_starts_with(module->name, "tt_um_")
                                            : module == plan->top;
        for (const struct port *it = module->ports;
             is_design && it < module->ports + module->port_count; it++) {
            int64_t hz;
            const struct project_file *file =
                it->direction == DIRECTION_IN
                    ? project_rate_of(&plan->project, module, it->name, &hz)
                    : NULL;
            if (file)
                brief_add(BRIEF_RATE,
                          string_format("%s %lld %s", it->name, (long long)hz, file->path));
        }
    }
}

/* Icarus does not tell a simulation how many dimensions a memory has. */
static void brief_readers_of_rows(const struct module *module)
{
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        const struct token *name =
            token_is_any(at, "$readmemh $readmemb") ? token_next_item(at + 2) : NULL;
        const struct declaration *memory =
            name && token_is_any(name + 1, ", )") ? module_declaration(module, name->text) : NULL;
        if (memory && memory->is_memory && token_is(token_after(memory->at + 1), "["))
            brief_add(BRIEF_READS_ROWS, string_format("%s:%d", at->origin->path, at->line));
    }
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

/* The caller frees it. */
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

/* With `may_mend`, it compiles again for as long as the errors lead to further changes. */
static void compile(struct attempt *attempt, bool may_mend)
{
    struct plan *plan = &attempt->plan;
    attempt->outcome = IS_REFUSED;
    if (!plan_adapt(plan, &attempt->adaptation, &attempt->error) ||
        !stand_ins_adapt(plan, &attempt->adaptation, &attempt->error))
        return;
    attempt->build.clocks = clock_paths_trace(plan);
    /* A clock's period is a whole number of ticks, so the ticks must be fine. */
    if (!plan->is_testbench && plan_has_timescale(plan)) {
        adapt_propose(&attempt->adaptation, IF_ACCEPTED, "%s", "");
        adapt_insert_after(
            &attempt->adaptation, plan->top->header_end,
            memory_copy_string(strstr(plan->design.text.data, "1fs") ? "" : "timeprecision 1ps;"));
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
    } while (attempt->outcome != IS_COMPILED && may_mend &&
             adapt_answer(&attempt->adaptation, text_string(&attempt->build.said)));
}

/* A testbench is first compiled from the named files alone. Missing files are looked for only if
 * that fails. */
static struct attempt *attempt_with(const struct engine *engine, const struct request *request,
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

static struct attempt *prefer_verilator(struct attempt *icarus, const char *plugin_folder,
                                        const char *work, const char *why)
{
    struct attempt *verilator =
        attempt_with(&verilator_engine, icarus->plan.request, plugin_folder, work);
    struct attempt *chosen = verilator->outcome == IS_COMPILED ? verilator : icarus;
    if (chosen == verilator)
        project_note(&chosen->plan.project, "using Verilator, %s; --engine=icarus is the other",
                     why);
    else
        project_note(&chosen->plan.project,
                     "using Icarus, since Verilator cannot compile these sources");
    icarus->build.is_only_engine = true;
    return chosen;
}

/* The line at which a testbench's clock becomes X for good on Icarus, or NULL. */
static const struct token *find_unknown_clock(const struct plan *plan)
{
    for (int i = 0; plan->is_testbench && i < plan->top->process_count; i++)
        if (process_keeps_clock_unknown(plan->top, plan->top->processes[i]))
            return plan->top->processes[i].first;
    return NULL;
}

/* Icarus comes first, so that a verdict does not depend on what is installed. */
static struct attempt *choose_engine(const struct request *request, const char *plugin_folder,
                                     const char *work)
{
    bool may_choose = request->engine == ENGINE_ANY && tool_exists("verilator");
    bool is_for_window = may_choose && option_is_on(&request->options, OPT_SHOW);
    bool is_verilator_first = request->engine == ENGINE_VERILATOR || is_for_window;
    struct attempt *first = attempt_with(is_verilator_first ? &verilator_engine : &icarus_engine,
                                         request, plugin_folder, work);
    if (first->outcome == IS_COMPILED && is_for_window)
        project_note(&first->plan.project,
                     "using Verilator, for the window's sake; --engine=icarus is the other");
    /* A design that starts at zero has no X for Icarus to show, and is often too slow on it. */
    if (first->outcome == IS_COMPILED && may_choose && !is_for_window && !first->plan.judges &&
        plan_starts_at_zero(&first->plan))
        return prefer_verilator(first, plugin_folder, work, "for speed");
    const struct token *clock = first->outcome == IS_COMPILED && may_choose && !is_for_window &&
                                        !plan_starts_at_zero(&first->plan)
                                    ? find_unknown_clock(&first->plan)
                                    : NULL;
    if (clock)
        return prefer_verilator(
            first, plugin_folder, work,
            string_format(
                "since Icarus would read the clock at %s:%d before it has a value, and keep it X",
                clock->origin->path, clock->line));
    if (first->outcome == IS_COMPILED || !may_choose ||
        (first->outcome == IS_REFUSED && !is_for_window))
        return first;
    struct attempt *second = attempt_with(is_verilator_first ? &icarus_engine : &verilator_engine,
                                          request, plugin_folder, work);
    if (is_for_window)
        return second;
    if (second->outcome == IS_COMPILED)
        project_note(&second->plan.project,
                     "using Verilator, since Icarus cannot compile these sources");
    /* Icarus's errors are reported, unless they show that it only lacks a feature. */
    const char *said = text_string(&first->build.said);
    if (second->outcome == DOES_NOT_COMPILE && !strstr(said, "sorry:") && !strstr(said, "assert")) {
        if (strstr(said, "syntax error"))
            text_add(&first->build.said, "Verilator does not take it either:\n%s",
                     text_string(&second->build.said));
        return first;
    }
    return second->outcome == IS_REFUSED ? first : second;
}

static void note_changes(struct attempt *attempt)
{
    struct project *project = &attempt->plan.project;
    struct words changes = {0};
    adapt_list(&attempt->adaptation, IF_REJECTED, &changes);
    if (changes.count > 1 && !project->request->is_verbose)
        project_note(project, "%s; --verbose lists that and %d more mend%s", changes.items[0],
                     changes.count - 1, plural(changes.count - 1));
    if (project->request->is_verbose) {
        adapt_list(&attempt->adaptation, ALWAYS, &changes);
        adapt_list(&attempt->adaptation, IF_ACCEPTED, &changes);
    }
    for (int i = 0; i < changes.count && (changes.count == 1 || project->request->is_verbose); i++)
        project_note(project, "%s", changes.items[i]);
}

static void write_brief(struct attempt *attempt)
{
    struct plan *plan = &attempt->plan;
    struct project *project = &plan->project;
    const struct tokens *tokens = &plan->design.tokens;
    for (int i = 0; i < tokens->origin_count && project->found_headers.latest; i++) {
        const char *path = path_relative(tokens->origins[i]->path);
        if (name_set_find(&project->found_headers, path))
            project_note(project, "found %s to include", path);
    }
    if (plan->stand_ins.length)
        project_note(project, "stand-ins for: %s", plan->stand_ins.data);
    if (attempt->outcome == IS_COMPILED && plan_guesses_zeros(plan))
        project_note(project,
                     "it is for an FPGA, so registers start at 0; --zero=no keeps their X");
    note_changes(attempt);
    words_add_split(&project->notes, plan->top ? text_string(&plan->design.warnings) : "", "\n");
    brief_add_all(BRIEF_NOTE, &project->notes);
    brief_add_all(BRIEF_DECLARED, &project->finder.declared);
    brief_add_all(BRIEF_ROOT, &project->finder.roots);
    brief_add_all(BRIEF_HOME, &project->finder.homes);
    brief_add_all(BRIEF_SOURCE, &project->finder.sources);
    brief_add_all(BRIEF_CLOCK, &attempt->build.clocks.lines);
    if (attempt->outcome == IS_COMPILED)
        brief_rates(plan);
    for (int i = 0; attempt->outcome == IS_COMPILED && i < plan->design.outline.module_count; i++)
        brief_readers_of_rows(plan->design.outline.modules[i]);
    if (attempt->outcome == IS_COMPILED && !plan_has_timescale(plan))
        brief_add(BRIEF_NO_TIMESCALE, "");
    if (!plan->is_testbench)
        brief_add(BRIEF_NO_TESTBENCH, "");
    for (int i = 0; attempt->outcome == IS_COMPILED && plan->is_testbench && i < plan->roots.count;
         i++) {
        const struct module *root = plan_module(plan, plan->roots.items[i]);
        struct words scripted =
            root ? testbench_list_scripted(&plan->design.outline, root) : (struct words){0};
        brief_add_all(BRIEF_SCRIPTED, &scripted);
    }
    if (plan->judges)
        brief_add(BRIEF_JUDGES, "");
}

/* The compiler's errors, and then what is known of their causes. */
static char *explain_errors(struct attempt *attempt)
{
    enum { MOST_LINES = 30 };
    struct plan *plan = &attempt->plan;
    struct words lines = {0}, ambiguities = {0};
    struct text why = {0};
    text_add(&why, "%s does not compile", plan->top->name);
    words_add_split(&lines, text_string(&attempt->build.said), "\n");
    for (int i = 0, told = 0; i < lines.count; i++)
        if (plan->request->is_verbose ||
            (!strstr(lines.items[i], ": warning: ") && !strstr(lines.items[i], ":        : ") &&
             !strstr(why.data, lines.items[i]) && told++ < MOST_LINES))
            text_add(&why, "\n%s", lines.items[i]);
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
            text_add(&why, "\n%s", plan->advice.items[it->number - 1]);
    }
    if (plan->is_testbench && plan->request->engine == ENGINE_VERILATOR)
        text_add(&why, "\n%s", advise_icarus(plan->request));
    return why.data;
}

bool job_prepare(const char *work)
{
    struct error error;
    folder_remove(path_join(work, "job"));
    if (brief_start(path_join(work, "job/brief"), &error))
        return true;
    printf("gamevpi: ERROR: %s\n", error.message);
    return false;
}

int job_run(const struct request *request, const char *plugin_folder, const char *work)
{
    struct launch launch = {"gamevpi", plugin_folder, 0, request->plusargs.items,
                            request->plusargs.count};
    brief_add_all(BRIEF_INPUT, &request->lists);
    struct attempt *attempt =
        request->problem ? NULL : choose_engine(request, plugin_folder, path_join(work, "job"));
    bool is_on_verilator = attempt && attempt->engine == &verilator_engine;
    brief_add(BRIEF_COMMAND, string_format("%s%s", request->line.data,
                                           is_on_verilator ? " --engine=verilator" : ""));
    if (!attempt)
        return lifecycle_refuse(&launch, request->problem);
    write_brief(attempt);
    int status = attempt->outcome == IS_COMPILED
                     ? attempt->engine->run(&attempt->build, &attempt->error)
                     : -1;
    if (status < 0) {
        launch.title = attempt->plan.project.top ? attempt->plan.project.top : launch.title;
        status = lifecycle_refuse(&launch, tool_signal() ? "interrupted before the simulation"
                                           : attempt->outcome == DOES_NOT_COMPILE
                                               ? explain_errors(attempt)
                                               : attempt->error.message);
    }
    return tool_signal() && status <= 1 ? 128 + tool_signal() : status;
}
