#include "command/project/catalogue.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>

#include "base/memory.h"
#include "io/files/path.h"

void candidates_add(struct candidates *candidates, const struct module *module)
{
    GROW(candidates->items, candidates->count);
    candidates->items[candidates->count++] = module;
}

bool prefer(struct candidates *candidates,
            bool (*passes)(const struct candidates *, const struct module *))
{
    struct candidates kept = {candidates->project, .context = candidates->context};
    for (int i = 0; i < candidates->count; i++)
        if (passes(candidates, candidates->items[i]))
            candidates_add(&kept, candidates->items[i]);
    if (kept.count) {
        free(candidates->items);
        *candidates = kept;
    }
    return kept.count > 0;
}

/* Before the top is known, a file counts as disabled if any project file says so. */
static bool is_disabled(const struct project *project, const char *path)
{
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        if ((!project->top || file == project->own_file) && words_have(&file->disabled, path))
            return true;
    }
    return false;
}

/* A macro's definition is ranked as a module. `has_body` then means that its file has no modules,
 * so that adding the file brings in nothing else. */
static void add_definition(struct candidates *candidates, const struct scan *scan, const char *name)
{
    const struct token *end = scan->tokens.directives + scan->tokens.directive_count,
                       *at = scan->tokens.directives;
    while (at < end && !(at->kind == TOKEN_DEFINED && token_is(at, name)))
        at++;
    if (at == end)
        return;
    struct module *definition = NEW(struct module);
    *definition = (struct module){at->text, scan->tokens.origins[0],
                                  .has_body = scan->outline.module_count == 0};
    for (at++; at < end && at->kind < TOKEN_DEFINED; at++)
        definition->fingerprint =
            crc32_z(definition->fingerprint, (const Bytef *)at->text, strlen(at->text));
    candidates_add(candidates, definition);
}

/* Lists each file's first definition of the wanted name, or every module if the name is NULL. */
static struct candidates list(struct project *project, const struct wanted *wanted)
{
    struct candidates found = {project, .context = wanted};
    project_scan_all(project);
    for (int i = 0; i < project->scan_count; i++) {
        const struct scan *scan = project->scans[i];
        int before = found.count;
        if (wanted->is_macro)
            add_definition(&found, scan, wanted->name);
        for (int j = 0; j < scan->outline.module_count && !wanted->is_macro; j++)
            if (!wanted->name || (found.count == before &&
                                  strcmp(scan->outline.modules[j]->name, wanted->name) == 0))
                candidates_add(&found, scan->outline.modules[j]);
        if (found.count > before &&
            (is_disabled(project, scan->path) ||
             (wanted->is_not_listed && project_position(project, scan->path) >= 0)))
            found.count = before;
    }
    return found;
}

struct candidates catalogue_list(struct project *project)
{
    static const struct wanted everything;
    return list(project, &everything);
}

bool is_listed(const struct candidates *candidates, const struct module *module)
{
    const struct project *project = candidates->project;
    for (int i = 0; i < project->project_file_count; i++)
        if (words_have(&project->project_files[i]->sources, module->origin->path))
            return true;
    return false;
}

bool is_in_project(const struct candidates *candidates, const struct module *module)
{
    return finder_owns(&candidates->project->finder, module->origin->path);
}

bool is_original(const struct candidates *candidates, const struct module *module)
{
    return module->has_body &&
           (!path_is_by_product(module->origin->path) || is_listed(candidates, module));
}

static bool has_body(const struct candidates *candidates, const struct module *module)
{
    (void)candidates;
    return module->has_body;
}

bool is_among_sources(const struct candidates *candidates, const struct module *module)
{
    return project_position(candidates->project, module->origin->path) >= 0;
}

int catalogue_library_of(const struct project *project, const struct module *module)
{
    const struct words *folders = &project->request->include_folders;
    for (int i = 0; i < folders->count; i++)
        if (path_is_within(module->origin->path, folders->items[i]))
            return i;
    return NO_LIBRARY;
}

static bool is_in_first_library(const struct candidates *candidates, const struct module *module)
{
    for (int i = 0; i < candidates->count; i++)
        if (catalogue_library_of(candidates->project, candidates->items[i]) <
            catalogue_library_of(candidates->project, module))
            return false;
    return true;
}

/* The project file knows a module through a .qip, one of its search folders, or the folder of a
 * core that it lists. */
static bool is_known_to_project_file(const struct candidates *candidates,
                                     const struct module *module)
{
    const struct project_file *file = candidates->project->own_file;
    for (int i = 0; file && i < file->include_folders.count; i++)
        if (path_is_within(module->origin->path, file->include_folders.items[i]))
            return true;
    for (int i = 0; file && i < file->others.count; i++)
        if (strcmp(path_name(file->others.items[i]), string_format("%s.xci", module->name)) == 0 &&
            path_is_within(module->origin->path, path_folder(file->others.items[i])))
            return true;
    return file && words_have(&file->others, module->origin->path);
}

static bool has_the_ports(const struct candidates *candidates, const struct module *module)
{
    const struct instance *instance = ((const struct wanted *)candidates->context)->instance;
    for (int i = 0; instance && i < instance->connection_count; i++) {
        const char *port = instance->connections[i].port;
        if (port ? *port != '*' && !module_port(module, port) : i >= module->port_count)
            return false;
    }
    return true;
}

/* Counts the folders between two files. A step up outweighs any number of steps down. */
static int distance(const char *from, const char *to)
{
    size_t shared = 0;
    int steps = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    for (from += shared; (from = strchr(from, '/')); from++)
        steps += 1000;
    for (to += shared; (to = strchr(to, '/')); to++)
        steps++;
    return steps;
}

static bool is_nearest(const struct candidates *candidates, const struct module *module)
{
    const char *from = ((const struct wanted *)candidates->context)->from;
    for (int i = 0; i < candidates->count; i++)
        if (distance(from, candidates->items[i]->origin->path) <
            distance(from, module->origin->path))
            return false;
    return true;
}

static bool names_its_file(const struct candidates *candidates, const struct module *module)
{
    (void)candidates;
    const char *name = path_name(module->origin->path);
    return strncasecmp(name, module->name, strlen(module->name)) == 0 &&
           name[strlen(module->name)] == '.';
}

static const struct module *find_rival(const struct candidates *candidates,
                                       const struct module *module)
{
    for (int i = 0; i < candidates->count; i++)
        if (is_original(candidates, candidates->items[i]) &&
            candidates->items[i]->fingerprint != module->fingerprint)
            return candidates->items[i];
    return NULL;
}

struct choice catalogue_choose(struct project *project, struct wanted wanted)
{
    struct candidates all = list(project, &wanted), best = {project, .context = &wanted};
    for (int i = 0; i < all.count; i++)
        candidates_add(&best, all.items[i]);
    struct choice choice = {0};
    if (all.count > 1) {
        prefer(&best, is_among_sources);
        if (project->finder.has_own_files_first)
            prefer(&best, is_in_project);
        prefer(&best, is_in_first_library);
        prefer(&best, has_body);
        prefer(&best, is_known_to_project_file);
        prefer(&best, has_the_ports);
        prefer(&best, is_original);
        prefer(&best, is_nearest);
        prefer(&best, names_its_file);
    }
    if (best.count) {
        choice.module = best.items[0];
        choice.is_tied = find_rival(&best, choice.module) != NULL;
        choice.rival = find_rival(choice.is_tied ? &best : &all, choice.module);
    }
    return choice;
}
