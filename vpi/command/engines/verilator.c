/* The Verilator engine turns a plan into C++, builds that, and simulates it in this process. */
#include <string.h>

#include "command/embedded.h"
#include "command/engines/cache.h"
#include "command/engines/declarations.h"
#include "command/engines/in_view.h"
#include "command/engines/verilate.h"
#include "command/guards/guards.h"
#include "command/schematic/drafting.h"
#include "command/tool.h"
#include "io/files/path.h"
#include "verilator/simulation.h"

/* An X shows only in a twin. A design that starts at zero has twins only in a run with checks. */
static bool needs_guards(struct plan *plan)
{
    return plan->has_checks || !plan_starts_at_zero(plan);
}

static bool adapt_for_tree(struct build *build, struct adaptation *adaptation, struct error *error)
{
    (void)error;
    struct plan *plan = build->plan;
    copies_skip_writes(adaptation, &plan->design.tokens, "$c1(\"gamevpi_is_copy()\")");
    calls_adapt(&build->calls, plan, adaptation);
    for_verilator_propose(adaptation, &plan->design.tokens, &plan->design.outline,
                          plan->is_testbench);
    if (drafting_is_wanted(plan))
        statements_keep_apart(adaptation, &plan->design.tokens);
    if (plan_has_timescale(plan))
        for (int i = 0; i < plan->design.outline.module_count; i++)
            for_verilator_scale_delays(adaptation, plan->design.outline.modules[i],
                                       plan->is_testbench);
    if (!plan->is_testbench)
        first_edges_skip_time_zero(adaptation, &plan->scopes);
    struct words unwatched = in_view_list_unwatched(plan);
    unwatched_cut_off(adaptation, plan->top, &unwatched);
    return true;
}

static bool adapt(struct build *build, struct adaptation *adaptation, struct error *error)
{
    const struct outline *outline = &build->plan->design.outline;
    for (int i = 0; i < outline->module_count; i++)
        if (outline->modules[i]->is_needed &&
            !limits_check(build->plan, outline->modules[i], error))
            return false;
    return adapt_for_tree(build, adaptation, error);
}

/* Verilator takes one top, so several roots are wrapped in one module. A root that has ports and
 * calls no system task has no visible effect, and is left out. Returns whether there are
 * several. */
static bool gather_roots(struct text *text, const struct plan *plan)
{
    struct text roots = {0};
    int count = 0;
    for (int i = 0; i < plan->roots.count; i++) {
        const struct module *root = plan_module(plan, plan->roots.items[i]);
        struct text settings = {0};
        if (!root || (root != plan->top && root->port_count && !root->tasks.latest))
            continue;
        for (int j = 0; j < plan->parameters.count; j++) {
            const char *name = strchr(plan->parameters.items[j], '.'), *value = strchr(name, '=');
            if (string_starts_with(plan->parameters.items[j], string_format("%s.", root->name)))
                text_add_item(&settings,
                              string_format("%.*s(%s)", (int)(value - name), name, value + 1));
        }
        text_add(&roots, "%s #(%s) %s ();\n", name_for_verilator(root->name),
                 text_string(&settings), root->name);
        count++;
    }
    if (count > 1)
        text_add(text, "\nmodule " ROOTS_MODULE ";\n%sendmodule\n", roots.data);
    return count > 1;
}

/* Changes the paths in the `line marks, each of which ends in a level from 0 to 2. See OPEN_BOX. */
static void hide_spaces_in_paths(struct text *text, const struct tokens *tokens)
{
    struct name_set seen = {0};
    for (int i = 0; i < tokens->origin_count; i++) {
        const char *path = tokens->origins[i]->path;
        struct text hidden = {0};
        if (!strchr(path, ' ') || !name_set_add_new(&seen, path))
            continue;
        text_add(&hidden, "%s", path);
        text_replace(&hidden, " ", OPEN_BOX);
        for (int level = 0; level <= 2; level++)
            text_replace(text, string_format("\"%s\" %d\n", path, level),
                         string_format("\"%s\" %d\n", hidden.data, level));
    }
}

static char *build_model(struct compilation *compilation, const struct text *text)
{
    struct text recipe = {0};
    in_view_configure(&recipe, compilation->build);
    text_add(&recipe, "%d\n%s", compilation->may_divide_by_zero, text->data);
    char *cached = verilate_cache_path(compilation, recipe.data, ".so");
    if (cached && cache_read(cached, NULL))
        return cached;
    char *built = verilate_model(compilation, text) ? compilation_build(compilation) : NULL;
    if (!built)
        return NULL;
    /* A plain model is not cached by its Verilog, so that each run prints this note. It is still
     * cached by its C++. */
    if (compilation->why_plain)
        project_note(&compilation->build->plan->project,
                     "this design runs several times slower than most, on Verilator's plain "
                     "eval(), since %s",
                     compilation->why_plain);
    else if (cached)
        cache_copy(cached, built, &(struct error){""});
    return built;
}

static bool has_divisor_that_varies(const struct design_tree *tree)
{
    FOR_EACH_NODE (it, tree->root) {
        if (it->kind == NODE_OPERATOR &&
            words_find("div divs moddiv moddivs", " ", it->what, strlen(it->what)) >= 0 &&
            it->first->next->kind != NODE_CONSTANT)
            return true;
    }
    return false;
}

/* If the design compiles only without its guards, the guards are at fault. A run with no checks
 * then goes on without them, and a run with checks stops. */
static char *build_guarded_model(struct compilation *compilation, const struct text *text)
{
    struct build *build = compilation->build;
    struct adaptation guards = {text->data};
    struct words unguarded = guard_drivers(&guards, &build->tree);
    guard_indices(&guards, &build->tree);
    compilation->may_divide_by_zero = has_divisor_that_varies(&build->tree);
    struct text guarded = {0}, edited = adapt_apply(&guards);
    bool has_guards = edited.length != text->length;
    text_add(&guarded, "%s%s", has_guards ? embedded_text("guards.vh") : "", edited.data);
    char *library = build_model(compilation, &guarded);
    if (library)
        words_add_all(&build->plan->project.notes, &unguarded);
    if (library || !has_guards || tool_signal() || *compilation->error.message)
        return library;
    const char *said = text_string(&build->said);
    char *why =
        string_format("Verilator cannot compile the tests that gamevpi adds for an index out of "
                      "range and for a net's drivers\n%.*s",
                      (int)strcspn(said, "\n"), said);
    build->said = (struct text){0};
    library = build_model(compilation, text);
    if (library && build->plan->has_checks) {
        error_format(&compilation->error, "%s", why);
        return NULL;
    }
    if (library)
        project_note(&build->plan->project, "%s\nso this run will not notice those faults", why);
    return library;
}

/* The tree is made from a text with no `line marks, so its errors would name no line of the user's.
 * Asking for the model gives the same errors with their lines. */
static void explain_missing_tree(struct compilation *compilation, const struct text *text)
{
    struct text of_tree = compilation->build->said;
    compilation->build->said = (struct text){0};
    if (!tool_signal() && !*compilation->error.message && verilate_model(compilation, text))
        text_add(&compilation->build->said, "Verilator cannot write the design's tree\n%s",
                 text_string(&of_tree));
}

/* Verilator accepts an output that is connected to an expression, and then writes C++ that does not
 * compile. */
static bool outputs_have_nets(struct build *build)
{
    FOR_EACH_NODE (it, build->tree.root) {
        if (it->kind == NODE_CONNECTION && it->at && it->target &&
            it->target->port == PORT_OUTPUT && it->first && it->first->kind == NODE_OPERATOR &&
            !string_starts_with(it->first->what, "extend") &&
            !string_starts_with(it->first->what, "stream")) {
            text_add(&build->said,
                     "%s:%d: the output %s of %s is connected to an expression, and needs a wire\n",
                     it->at->origin->path, it->at->line, it->target->name, it->parent->name);
            return false;
        }
    }
    return true;
}

static struct compilation open_compilation(struct build *build, struct text *text)
{
    struct compilation compilation = {build, path_join(build->plan->project.work, "model")};
    compilation.has_several_roots = gather_roots(text, build->plan);
    compilation.has_delays = build->plan->is_testbench || strstr(text->data, TIMING_ON) != NULL;
    hide_spaces_in_paths(text, &build->plan->design.tokens);
    return compilation;
}

static bool elaborate(struct build *build, struct text *text)
{
    struct compilation compilation = open_compilation(build, text);
    if (verilate_tree(&compilation, text))
        return true;
    explain_missing_tree(&compilation, text);
    text_replace(&build->said, OPEN_BOX, " ");
    return false;
}

static bool compile(struct build *build, struct text *text)
{
    struct compilation compilation = open_compilation(build, text);
    if (!verilate_tree(&compilation, text))
        explain_missing_tree(&compilation, text);
    else if (outputs_have_nets(build))
        build->program = needs_guards(build->plan) ? build_guarded_model(&compilation, text)
                                                   : build_model(&compilation, text);
    if (*compilation.error.message)
        text_add(&build->said, "%s\n", compilation.error.message);
    text_replace(&build->said, OPEN_BOX, " ");
    return build->program != NULL;
}

static bool has_lasting_effects(const struct plan *plan)
{
    for (const struct token *at = tokens_first(&plan->design.tokens); at->kind != TOKEN_END; at++)
        if (token_is_any(at, "final $fopen $writememh $writememb"))
            return true;
    return false;
}

static int run(struct build *build, struct error *error)
{
    (void)error;
    struct plan *plan = build->plan;
    const struct simulation_setting setting = {.library = build->program,
                                               .calls = build->calls.items,
                                               .has_timescale = plan_has_timescale(plan),
                                               .is_testbench = plan->is_testbench,
                                               .has_lasting_effects = has_lasting_effects(plan),
                                               .look_up = declarations_look_up,
                                               .find_constant = declarations_find_constant,
                                               .context = build};
    const struct launch launch = {.title = plan->top->name,
                                  .folder = build->plugin_folder,
                                  .arguments = build->plusargs.items,
                                  .argument_count = build->plusargs.count};
    return simulation_run(&setting, &launch);
}

#define MACROS "VERILATOR=1", "verilator=1", "verilator3=1", "SYSTEMVERILOG=1"

const struct engine verilator_engine = {
    .macros = {MACROS}, .adapt = adapt, .compile = compile, .run = run};
const struct engine tree_engine = {
    .macros = {MACROS}, .adapt = adapt_for_tree, .compile = elaborate};
