/* Makes the first list of sources: the named files, a project file's list, or the top's own file.
 */
#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "command/project/foreign.h"
#include "command/project/top.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

/* A pin file belongs to the nearest Verilog. It is another project's if its own branch of the tree
 * holds other Verilog, and not this source. */
static bool is_near(struct project *project, const struct project_file *file, const char *source)
{
    const struct words *paths = finder_files(&project->finder);
    char *branch = NULL;
    for (char *folder = path_resolve(file->folder); !path_is_within(source, folder);
         folder = path_folder(folder))
        branch = folder;
    branch = branch ? string_format("%s/", path_relative(branch)) : NULL;
    for (int i = 0; branch && i < paths->count; i++)
        if (string_starts_with(paths->items[i], branch) && path_is_verilog(paths->items[i]) &&
            !path_is_by_product(paths->items[i]) && project_position(project, paths->items[i]) < 0)
            return false;
    return true;
}

static int count_pins(const struct project_file *file)
{
    int pins = 0;
    for (const struct name_entry *pin = file->pins.latest; pin; pin = pin->earlier)
        pins++;
    return pins;
}

static int count_placed(const struct project_file *file, const struct module *top)
{
    int placed = 0;
    for (int i = 0; i < top->port_count; i++) {
        char *port = string_lower_case(memory_copy_string(top->ports[i].name));
        placed += name_set_find(&file->pins, port) != NULL;
    }
    return placed;
}

/* Any two video designs share a clock and syncs, so a file that places few ports is for another
 * top. */
static bool is_for_another_top(const struct project_file *file, const struct module *top)
{
    int placed = count_placed(file, top);
    return 2 * placed < count_pins(file) && 4 * placed < 3 * top->port_count;
}

/* Returns whether the pin file is this top's. Either all of its pins are ports, or it is a nearby
 * board's file that places at least half of the ports. */
static bool places_ports_of(struct project *project, const struct project_file *file,
                            const struct module *top)
{
    int placed = count_placed(file, top), pins = count_pins(file);
    if (string_ends_with(file->path, ".sdc")) /* a design for a chip has one too */
        return false;
    if (placed == 0 || file->top)
        return placed > 0 && strcmp(file->top, top->name) == 0;
    const struct project_file *own = project->own_file;
    if (own && (words_have(&own->disabled, file->path) || words_have(&own->others, file->path)))
        return words_have(&own->others, file->path);
    return (placed == pins && path_is_within(top->origin->path, file->folder)) ||
           (placed > 1 && 2 * placed >= top->port_count && !is_for_another_top(file, top) &&
            is_near(project, file, top->origin->path));
}

/* A timing file may name only the clock, so it is enough for it to lie near the top. */
static int rank_for_rates(struct project *project, const struct project_file *file,
                          const struct module *top)
{
    if (project->own_file && words_have(&project->own_file->disabled, file->path))
        return 0;
    if (file->top)
        return strcmp(file->top, top->name) == 0;
    if (places_ports_of(project, file, top))
        return 3;
    bool has_only_clocks = count_pins(file) <= file->constraints.rate_count;
    return is_near(project, file, top->origin->path) &&
                   (has_only_clocks || !is_for_another_top(file, top))
               ? 2
               : 0;
}

const struct project_file *project_rate_of(struct project *project, const struct module *top,
                                           const char *pin, const struct clock_rate **rate)
{
    enum { IS_READ = 4 };
    const struct project_file *best = NULL;
    int best_rank = 0;
    project_read_project_files(project);
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        const struct clock_rate *stated = constraints_rate_of(&file->constraints, pin);
        int rank = stated ? rank_for_rates(project, file, top) : 0;
        rank += rank && stated->hz ? IS_READ : 0;
        if (rank > best_rank) {
            best = file;
            best_rank = rank;
            *rate = stated;
        }
    }
    return best;
}

const struct project_file *project_pin_file(struct project *project, const struct module *top)
{
    const struct project_file *best = NULL;
    project_read_project_files(project);
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        if (places_ports_of(project, file, top) &&
            (!best || count_placed(file, top) > count_placed(best, top)))
            best = file;
    }
    return best;
}

static bool lists(const struct project_file *file, const char *source)
{
    return words_have(&file->sources, source);
}

static bool names_top(const struct project_file *file, const struct module *top)
{
    return file->top && strcmp(file->top, top->name) == 0;
}

/* One project file may refer to another, as a .qpf does to the .qsf of its current revision. */
static bool is_pointed_to(const struct project *project, const struct project_file *file)
{
    for (int i = 0; i < project->project_file_count; i++)
        if (words_have(&project->project_files[i]->others, file->path))
            return true;
    return false;
}

/* Prefers a project file that names the top and lists its source, then one that does either. If
 * several only list it, they are for different boards, and none is chosen. */
static const struct project_file *find_own_file(const struct project *project,
                                                const struct module *top)
{
    const struct project_file *best = NULL;
    int best_rank = 0, ties = 0;
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        bool is_listed = lists(file, top->origin->path);
        int rank = 2 * (names_top(file, top) &&
                        (is_listed || path_is_within(top->origin->path, file->folder))) +
                   is_listed;
        rank = 2 * rank + (rank && is_pointed_to(project, file));
        ties = rank > best_rank ? 0 : ties + (rank == best_rank);
        best = rank > best_rank ? file : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    return best_rank < 4 && ties ? NULL : best;
}

/* A project file that could be this top's must be readable, and the top that it names must exist.
 * Otherwise only a part of the design would run. */
static bool check_project_files(struct project *project, const struct module *top,
                                struct error *error)
{
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        if (top && !lists(file, top->origin->path) &&
            !path_is_within(top->origin->path, file->folder))
            continue;
        if (file->problem)
            return FAIL(error, "%s", file->problem);
        bool is_helper = !top || (file->top && foreign_definition_of(project, file->top));
        if (file->top && !project->request->tops.count &&
            !(top && project->own_file && names_top(project->own_file, top)) &&
            !catalogue_choose(project, (struct wanted){file->top, file->path}).module)
            return FAIL(
                error, "%s names the top %s, which is %s%s%s", file->path, file->top,
                foreign_whereabouts(project, file->top),
                is_helper ? "" : "\nto run what is there, add --top=", is_helper ? "" : top->name);
    }
    return true;
}

/* A source's path may lead outside the project, to where its author kept the original. */
static bool add_listed(struct project *project, const struct words *paths, struct error *error)
{
    const struct project_file *file = project->own_file;
    for (int i = 0; i < paths->count; i++) {
        char *path;
        enum search_result result =
            finder_find(&project->finder, file->path, paths->items[i], &path, error);
        if (result > FOUND_BY_SEARCH) {
            brief_add(BRIEF_INPUT, paths->items[i]);
            return FAIL(error,
                        "%s lists a source, but %s\nto do without that list, name the top's file: "
                        "gamevpi %s",
                        file->path, error->message, project->top_path);
        }
        if (result == FOUND_BY_SEARCH)
            project_note(project, "found \"%s\" as %s", paths->items[i], path);
        project_insert(project, path, SOURCE_LISTED, project->source_count);
    }
    return true;
}

static bool follow_own_file(struct project *project, struct error *error)
{
    const struct project_file *file = project->own_file;
    brief_add(BRIEF_INPUT, file->path);
    words_add_all(&project->defines, &file->defines);
    WORDS_ADD(&project->finder.homes, file->folder);
    for (int i = 0; i < file->include_folders.count; i++)
        WORDS_ADD(&project->finder.declared, file->include_folders.items[i]);
    struct text macros = {0};
    for (int i = 0; i < file->defines.count; i++)
        text_add(&macros, " -D%s", file->defines.items[i]);
    project_note(project, "the project file is %s%s%s", file->path, macros.length ? ", with" : "",
                 text_string(&macros));
    return add_listed(project, &file->global_headers, error) &&
           add_listed(project, &file->sources, error);
}

static bool discover_in_folders(struct project *project, struct error *error)
{
    project_read_project_files(project);
    if (project->finder.is_past_limit)
        return FAIL(error, "%s holds more than %d files: name the project's own folder",
                    project->finder.roots.items[0], FINDER_MAX_ENTRIES);
    const struct module *top = top_choose(project, NULL, error);
    project->own_file = top && !module_is_testbench(top) ? find_own_file(project, top) : NULL;
    if (!check_project_files(project, top, error) || !top)
        return false;
    project->top = top->name;
    project->top_path = top->origin->path;
    project_note(project, "the top is %s, in %s", top->name, top->origin->path);
    if (project->own_file && !follow_own_file(project, error))
        return false;
    if (project_position(project, top->origin->path) < 0)
        project_insert(project, top->origin->path,
                       module_is_testbench(top) ? SOURCE_NAMED : SOURCE_FOUND,
                       project->source_count);
    return true;
}

static bool add_named(struct project *project, const char *path, struct error *error)
{
    if (!file_exists(path)) {
        error_format(error, "cannot read %s: %s", path, strerror(errno));
        brief_add(BRIEF_INPUT, path);
        return false;
    }
    if (path_is_project_file(path) && !string_ends_with(path, ".qpf"))
        words_add(&project->named_project_files, path_relative(path));
    if (path_is_folder(path) || path_is_project_file(path))
        return project->has_folder = true;
    if (string_ends_with(path, ".vhd") || string_ends_with(path, ".vhdl") ||
        string_ends_with(path, ".vvp"))
        return FAIL(error, "%s is not Verilog", path);
    project_insert(project, path, SOURCE_NAMED, project->source_count);
    return true;
}

static bool names_testbench(struct project *project)
{
    for (int i = 0; i < project->source_count; i++) {
        const struct outline *outline = &project_scan(project, project->sources[i].path)->outline;
        for (int j = 0; j < outline->module_count; j++)
            if (module_is_testbench(outline->modules[j]))
                return true;
    }
    return false;
}

bool project_discover(struct project *project, const struct request *request, const char *work,
                      struct error *error)
{
    *project = (struct project){request, work, project_finder(request)};
    for (int i = 0; i < request->paths.count; i++)
        if (!add_named(project, request->paths.items[i], error))
            return false;
    return !project->has_folder || (names_testbench(project) && !request->tops.count) ||
           discover_in_folders(project, error);
}
