#include "command/tiny_tapeout.h"

#include <string.h>

#include "command/vendor/stand_in.h"
#include "io/files/path.h"

/* Returns the Tiny Tapeout module that the scope is or lies in; or NULL. Inside another design,
 * such as the top of an FPGA board, that module is no chip, and the result is NULL too. */
static const struct module *chip_around(const struct plan *plan, const struct scope *scope)
{
    while (scope && !module_is_tiny_tapeout(scope->module))
        scope = scope->parent;
    return scope && (!scope->parent || plan->is_testbench) ? scope->module : NULL;
}

static bool is_listed(const struct plan *plan, const struct project_file *file,
                      const struct module *module)
{
    const struct source_file *source = &plan->project.sources[module->origin->source];
    return source->kind == SOURCE_LISTED || words_have(&file->sources, path_relative(source->path));
}

static bool refuse_unlisted(struct plan *plan, const struct project_file *file, const char *path,
                            const char *lacking, struct error *error)
{
    char *why = string_format(
        "%s does not list %s, so Tiny Tapeout's build will not find %s: add it to source_files",
        file->path, path, lacking);
    if (plan->has_checks)
        return FAIL(error, "%s", why);
    project_note(&plan->project, "%s", why);
    return true;
}

static bool check_list(struct plan *plan, const struct module *chip, const struct module *module,
                       struct error *error)
{
    struct project *project = &plan->project;
    project_read_project_files(project);
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        bool is_its_own = string_ends_with(file->path, "info.yaml") && file->top &&
                          strcmp(file->top, chip->name) == 0 &&
                          (file == project->own_file || is_listed(plan, file, chip));
        if (is_its_own && !is_listed(plan, file, module) &&
            !refuse_unlisted(plan, file, module->origin->path, module->name, error))
            return false;
    }
    return true;
}

/* Checks the files that were found for their macros or their package. They have no module in the
 * hierarchy, so check_list misses them. */
static bool check_other_files(struct plan *plan, struct error *error)
{
    struct project *project = &plan->project;
    const struct project_file *file = project->own_file;
    for (int i = 0; file && string_ends_with(file->path, "info.yaml") && i < project->source_count;
         i++) {
        const struct source_file *source = &project->sources[i];
        const struct outline *outline = &project_scan(project, source->path)->outline;
        if (source->kind == SOURCE_FOUND &&
            (!outline->module_count || outline->modules[0]->is_package) &&
            !refuse_unlisted(plan, file, source->path, "what it defines", error))
            return false;
    }
    return true;
}

static void note_dropped(struct project *project, const struct name_set *dropped)
{
    enum { MOST_NAMED = 4 };
    struct text names = {0};
    int count = 0;
    for (const struct name_entry *it = dropped->latest; it; it = it->earlier)
        if (count++ < MOST_NAMED)
            text_add_item(&names, it->name);
    if (count > MOST_NAMED)
        text_add(&names, " and %d more", count - MOST_NAMED);
    if (count)
        project_note(project,
                     "a chip has no first values, so only a reset sets %s; for an FPGA, add --zero "
                     "to keep first values",
                     names.data);
}

bool tiny_tapeout_adapt(struct plan *plan, struct adaptation *adaptation, struct error *error)
{
    struct name_set seen = {0}, dropped = {0};
    for (int i = 0; i < plan->scopes.count; i++) {
        const struct module *module = plan->scopes.items[i]->module,
                            *chip = chip_around(plan, plan->scopes.items[i]);
        /* The build has the process's own cells, so a project lists no model of them. */
        if (!chip || !name_set_add_new(&seen, module->name) ||
            plan_kind_of(plan, module) <= SOURCE_NETLIST || is_standard_cell(module->name))
            continue;
        if (!check_list(plan, chip, module, error))
            return false;
        if (!plan_starts_at_zero(plan))
            first_values_drop(adaptation, module, &dropped);
    }
    note_dropped(&plan->project, &dropped);
    return check_other_files(plan, error);
}
