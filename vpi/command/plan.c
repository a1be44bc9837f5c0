#include "command/plan.h"

#include <string.h>

#include "base/memory.h"
#include "command/project/top.h"
#include "command/verilog/changes/event_lists.h"
#include "command/verilog/reset_pins.h"
#include "io/files/path.h"

const struct module *plan_module(const struct plan *plan, const char *name)
{
    const struct name_entry *entry = name_set_find(&plan->modules, name);
    return entry ? entry->value : NULL;
}

enum provenance plan_kind_of(const struct plan *plan, const struct module *module)
{
    return plan->kinds[module->origin->source];
}

static bool preprocess_sources(struct plan *plan, struct error *error)
{
    struct project *project = &plan->project;
    struct preprocessing input = {.include_folders = &project->finder.declared,
                                  .work = project->work,
                                  .originals = &project->originals};
    plan->kinds = memory_zeroed((size_t)project->source_count, sizeof *plan->kinds);
    for (int i = 0; i < project->source_count; i++)
        plan->kinds[i] = project->sources[i].kind;
    words_add_copies(&input.defines, plan->engine_macros);
    words_add_all(&input.defines, &project->defines);
    words_add_all(&input.defines, &plan->request->defines);
    if (!project->nettype_reset)
        project->nettype_reset =
            project_write_copy(project, NETTYPE_RESET_NAME, "`default_nettype wire\n");
    for (int i = 0; i < project->source_count; i++) {
        const char *path = project->sources[i].path;
        if (project_scan(project, path)->problem)
            return FAIL(error, "%s", project_scan(project, path)->problem);
        /* Where gamevpi has put two files side by side, one's `default_nettype must not reach the
         * other. */
        if (i > 0 && (project->sources[i].kind != SOURCE_NAMED ||
                      project->sources[i - 1].kind != SOURCE_NAMED))
            WORDS_ADD(&input.files, project->nettype_reset);
        WORDS_ADD(&input.paths, path);
        WORDS_ADD(&input.files, project_prepare(project, path));
    }
    bool is_done = preprocess(&plan->design, &input, plan->request, error);
    if (!is_done)
        project_explain_include(project, error);
    return is_done;
}

/* Of two modules with one name, a stand-in wins, then one with a body, then the earlier
 * provenance. */
static bool outranks(const struct plan *plan, const struct module *module,
                     const struct module *other)
{
    enum provenance kind = plan_kind_of(plan, module), other_kind = plan_kind_of(plan, other);
    if (kind == SOURCE_STAND_IN || other_kind == SOURCE_STAND_IN ||
        module->has_body == other->has_body)
        return kind < other_kind;
    return module->has_body;
}

static void index_modules(struct plan *plan)
{
    const struct outline *outline = &plan->design.outline;
    name_set_free(&plan->modules);
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i], *other = plan_module(plan, module->name);
        if (!other || outranks(plan, module, other))
            name_set_add(&plan->modules, module->name)->value = outline->modules[i];
    }
}

/* A student's own testbench does not run beside the teacher's. */
static bool may_be_root(const struct plan *plan, const struct module *module)
{
    const struct words *shared = &plan->request->shared_files;
    const char *source = plan->project.sources[module->origin->source].path;
    for (int i = 0; i < shared->count; i++)
        if (path_is_within(source, shared->items[i]))
            return true;
    return shared->count == 0;
}

/* As under iverilog, a testbench runs beside every other root of the named files. */
static void list_roots(struct plan *plan)
{
    const struct outline *outline = &plan->design.outline;
    struct name_set used = {0};
    words_free(&plan->roots);
    const struct words *tops = &plan->request->tops;
    if (tops->count)
        words_add_all(&plan->roots, tops);
    else
        WORDS_ADD(&plan->roots, plan->top->name);
    for (int i = 0; i < outline->module_count; i++)
        for (int j = 0; j < outline->modules[i]->instance_count; j++)
            name_set_add(&used, outline->modules[i]->instances[j].type);
    for (int i = 0; i < outline->module_count && plan->is_testbench && !tops->count; i++) {
        const struct module *module = outline->modules[i];
        if (plan_kind_of(plan, module) == SOURCE_NAMED && may_be_root(plan, module) &&
            !module->is_package && !token_is(module->whole.first, "primitive") &&
            !name_set_find(&used, module->name) && !words_have(&plan->roots, module->name))
            WORDS_ADD(&plan->roots, module->name);
    }
}

static void mark_needed(struct plan *plan)
{
    const struct outline *outline = &plan->design.outline;
    struct words names = {0};
    words_add_all(&names, &plan->roots);
    for (int i = 0; i < outline->package_use_count; i++)
        WORDS_ADD(&names, outline->package_uses[i].name);
    bool has_checks = false;
    for (int i = 0; i < names.count; i++) {
        struct module *module = (struct module *)plan_module(plan, names.items[i]);
        if (!module || module->is_needed)
            continue;
        module->is_needed = true;
        plan->calls_tasks |= module_calls(module, "$");
        has_checks |= module_calls(module, "$check") || module->has_assertions;
        for (int j = 0; j < module->instance_count; j++)
            WORDS_ADD(&names, module->instances[j].type);
    }
    plan->has_checks =
        options_have_checks(&plan->request->options, plan->is_testbench || has_checks);
}

static bool read_sources(struct plan *plan, struct error *error)
{
    struct project *project = &plan->project;
    plan->top = NULL;
    if (!preprocess_sources(plan, error))
        return false;
    index_modules(plan);
    if (!project->top) {
        const struct module *top = top_choose(project, &plan->design.outline, error);
        if (!top)
            return false;
        project->top = memory_copy_string(top->name);
    }
    plan->top = plan_module(plan, project->top);
    if (!plan->top)
        return FAIL(error, "an `ifdef leaves out the module %s: define its macro with -D",
                    project->top);
    plan->is_testbench = module_is_testbench(plan->top);
    list_roots(plan);
    mark_needed(plan);
    return true;
}

/* A run with checks looks for includes more strictly. Only the preprocessed text shows whether it
 * has checks, so the sources may be read twice. */
bool plan_read(struct plan *plan, struct error *error)
{
    if (!read_sources(plan, error))
        return false;
    if (plan->has_checks && plan->project.list_fault)
        return FAIL(error, "%s", plan->project.list_fault);
    if (plan->has_checks && project_keep_includes_to_folders(&plan->project))
        return read_sources(plan, error);
    return true;
}

bool plan_sets_parameter(const struct plan *plan, const char *name)
{
    const struct words *settings = &plan->parameters;
    for (int i = 0; i < settings->count; i++)
        if (strstr(settings->items[i], string_format(".%s=", name)))
            return true;
    return false;
}

/* -P outranks the project file. iverilog would only warn of a parameter that it cannot set. */
static bool list_parameters(struct plan *plan, struct error *error)
{
    const struct project_file *file = plan->project.own_file;
    words_add_all(&plan->parameters, &plan->request->parameters);
    for (int i = 0; file && i < file->parameters.count; i++) {
        const char *setting = file->parameters.items[i],
                   *name = string_format("%.*s", (int)strcspn(setting, "="), setting);
        if (name_set_find(&plan->top->constants, name) && !plan_sets_parameter(plan, name)) {
            words_add(&plan->parameters, string_format("%s.%s", plan->top->name, setting));
            project_note(&plan->project, "%s sets the parameter %s", file->path, setting);
        }
    }
    for (int i = 0; i < plan->request->parameters.count; i++) {
        struct words parts = {0};
        words_add_split(&parts, plan->request->parameters.items[i], ".=");
        const struct module *root = parts.count > 2 && words_have(&plan->roots, parts.items[0])
                                        ? plan_module(plan, parts.items[0])
                                        : NULL;
        if (!root || !name_set_find(&root->constants, parts.items[1]) ||
            !strchr(plan->request->parameters.items[i], '.'))
            return FAIL(error, "-P %s names no parameter of a root module: write -P %s.NAME=VALUE",
                        plan->request->parameters.items[i], plan->top->name);
    }
    return true;
}

bool plan_open(struct plan *plan, const struct request *request, const char *work,
               const char *const *engine_macros, struct error *error)
{
    *plan = (struct plan){request, .engine_macros = engine_macros};
    if (!project_discover(&plan->project, request, work, error) || !plan_read(plan, error))
        return false;
    /* A netlist is added only now, so that the top is chosen among the sources alone. */
    if (request->netlist) {
        project_insert(&plan->project, request->netlist, SOURCE_NETLIST,
                       plan->project.source_count);
        if (!plan_read(plan, error))
            return false;
    }
    if (request->tops.count > 1 && !plan->is_testbench)
        return FAIL(error,
                    "several tops run together only if the first is a testbench, and %s is not",
                    plan->top->name);
    return list_parameters(plan, error);
}

bool plan_guesses_zeros(struct plan *plan)
{
    return !plan->is_testbench && !option_given(&plan->request->options, OPT_ZERO) &&
           (plan->has_vendor_parts || (!module_is_tiny_tapeout(plan->top) &&
                                       project_pin_files(&plan->project, plan->top).count));
}

bool plan_starts_at_zero(struct plan *plan)
{
    return plan_guesses_zeros(plan) || option_is_on(&plan->request->options, OPT_ZERO);
}

bool plan_has_timescale(const struct plan *plan)
{
    for (const struct token *at = tokens_first(&plan->design.tokens); at->kind != TOKEN_END; at++)
        if (*at->text == 't' && token_is(at, "timeunit") &&
            plan->project.sources[at->origin->source].kind != SOURCE_STAND_IN)
            return true;
    return strstr(plan->design.text.data, "`timescale") != NULL;
}

static bool leave_out_duplicate(struct plan *plan, struct adaptation *adaptation,
                                const struct module *module, struct error *error)
{
    const struct module *kept = plan_module(plan, module->name);
    adapt_propose(adaptation, ALWAYS, "a second module %s is left out", module->name);
    adapt_remove(adaptation, module->whole.first, module->whole.last);
    if (!kept->is_needed || !module->has_body || module->fingerprint == kept->fingerprint ||
        plan_kind_of(plan, kept) == SOURCE_STAND_IN)
        return true;
    if (plan->has_checks && plan_kind_of(plan, kept) == plan_kind_of(plan, module))
        return FAIL(
            error,
            "%s:%d and %s:%d are two different modules %s, and a run with checks does not choose: "
            "remove or rename one of them",
            kept->origin->path, kept->line, module->origin->path, module->line, module->name);
    project_note(&plan->project, "%s is taken from %s, not from %s", kept->name, kept->origin->path,
                 module->origin->path);
    return true;
}

bool plan_adapt(struct plan *plan, struct adaptation *adaptation, struct error *error)
{
    const struct outline *outline = &plan->design.outline;
    *adaptation = (struct adaptation){plan->design.text.data};
    plan->scopes = scopes_list(outline, &plan->roots);
    plan->resets = edges_list_resets(&plan->scopes);
    plan->reset_pins = plan->is_testbench ? (struct words){0} : reset_pins_list(&plan->scopes);
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        if (module != plan_module(plan, module->name)) {
            if (!leave_out_duplicate(plan, adaptation, module, error))
                return false;
        } else if (module->is_needed) {
            if (plan_kind_of(plan, module) == SOURCE_STAND_IN)
                continue;
            fixes_propose(adaptation, outline, module);
            idioms_propose(adaptation, outline, module);
            types_propose(adaptation, module);
            if (plan->is_testbench || plan->request->is_for_synthesis)
                continue;
            chip_pass_hidden_inputs(adaptation, outline, module);
            event_lists_complete(adaptation, module);
            if (module == plan->top)
                open_drain_propose(adaptation, module,
                                   option_text(&plan->request->options, OPT_KEYBOARD));
        } else {
            adapt_propose(adaptation, IF_REJECTED,
                          "%s does not compile, and is left out since nothing needs it",
                          module->name);
            adapt_remove(adaptation, module->whole.first, module->whole.last);
        }
    }
    return true;
}
