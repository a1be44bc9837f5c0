/* Every module that a plan could use, and which of several with one name is meant. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "command/embedded.h"
#include "command/plan.h"
#include "io/path.h"

void plan_add_modules(struct plan *plan, const struct verilog *source)
{
    for (int i = 0; i < source->module_count; i++) {
        GROW(plan->modules, plan->module_count);
        plan->modules[plan->module_count++] = source->modules[i];
    }
}

/* Headers are read too, for their macros, and whatever is included for its modules. */
static void read_files(struct plan *plan, bool are_nearby)
{
    struct project *project = plan->project;
    for (struct project_file *file = project->files; file < project->files + project->file_count;
         file++)
        if ((file->origin == FILE_NEARBY) == are_nearby &&
            (file->origin == FILE_NAMED || path_is_verilog(file->path) ||
             string_ends_with(file->path, ".vh") || string_ends_with(file->path, ".svh")))
            project_source(project, file);
    for (; plan->sources_catalogued < project->source_count; plan->sources_catalogued++)
        plan_add_modules(plan, project->sources[plan->sources_catalogued]);
}

void plan_read_sources(struct plan *plan)
{
    read_files(plan, false);
    for (const struct embedded *file = embedded_files; file->name; file++) {
        if (!path_is_verilog(file->name))
            continue;
        struct text text = {0};
        text_add(&text, "%s", file->text);
        plan_add_modules(plan, project_source_from(plan->project,
                                                   string_format(STAND_IN_FOLDER "%s", file->name),
                                                   text));
    }
}

static int score_of(const struct plan *plan, const struct module *module,
                    const struct verilog *from)
{
    const struct verilog *source = module->source;
    const char *name = path_name(source->path);
    char *stem = path_stem(source->path);
    int score = 2000000 * module->is_needed + 400000 * module->has_body +
                100000 * (source == from) + 50000 * (source->origin == SOURCE_GIVEN) -
                50000 * (source->origin == SOURCE_STAND_IN) +
                path_closeness(source->path, from->path) +
                40 * (strstr(text_string(&plan->project->listings), name) != NULL) +
                20 * (strcmp(stem, module->name) == 0) +
                30 * (strstr(text_string(&plan->project->listings), source->path) != NULL);
    free(stem);
    return score;
}

static bool has_ports_for(const struct module *module, const struct verilog *from,
                          const struct instance *use)
{
    bool has_all = true;
    for (int token = use->connections;
         has_all && token_is_among(from, token, "( ,") && token_is(from, token + 1, ".");
         token = token_end_of_item(from, token + 1)) {
        char *name = token_text(from, token + 2);
        has_all =
            module_port(module, name) || *name == '*' || module->source->origin == SOURCE_STAND_IN;
        free(name);
    }
    return has_all;
}

static struct module *likeliest(const struct plan *plan, const char *name,
                                const struct verilog *from, const struct instance *use)
{
    struct module *best = NULL;
    int best_score = 0;
    for (int i = 0; i < plan->module_count; i++) {
        struct module *module = plan->modules[i];
        if (strcmp(module->name, name) != 0)
            continue;
        int score =
            score_of(plan, module, from) + 200000 * (use && has_ports_for(module, from, use));
        if (!best || score > best_score) {
            best = module;
            best_score = score;
        }
    }
    return best;
}

const char *plan_whereabouts(const struct plan *plan, const char *name)
{
    for (int i = 0; i < plan->project->file_count; i++) {
        const char *path = plan->project->files[i].path, *file = path_name(path);
        if (strncasecmp(file, name, strlen(name)) == 0 &&
            words_include(".vhd .vhdl .bdf .sch .bd .qsys .xci .xco .ngc .edf .vqm",
                          file + strlen(name)))
            return string_format("in %s, which is not Verilog", path);
    }
    return "not in the project";
}

static struct module *find(struct plan *plan, const char *name, const struct verilog *from,
                           const struct instance *use)
{
    struct module *module = likeliest(plan, name, from, use);
    if (module || plan->has_read_nearby)
        return module;
    plan->has_read_nearby = true;
    read_files(plan, true);
    return likeliest(plan, name, from, use);
}

struct module *plan_find_module(struct plan *plan, const char *name, const struct verilog *from)
{
    return find(plan, name, from, NULL);
}

struct module *plan_find_instantiated(struct plan *plan, const struct module *parent,
                                      const struct instance *instance)
{
    return find(plan, instance->type, parent->source, instance);
}
