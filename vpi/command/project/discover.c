/* Makes the first list of sources: the named files, a project file's list, or the top's own file.
 */
#include <errno.h>
#include <string.h>

#include "command/project/foreign.h"
#include "command/project/top.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

static bool lists(const struct project_file *file, const char *source)
{
    return words_have(&file->sources, source);
}

static bool may_be_about(const struct project_file *file, const char *source)
{
    return lists(file, source) || path_is_within(source, file->folder);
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
    enum { IS_POINTED_TO = 1, LISTS_SOURCE = 2, NAMES_TOP = 4 };
    const struct project_file *best = NULL;
    int best_rank = 0;
    bool is_tied = false;
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        int rank = lists(file, top->origin->path) ? LISTS_SOURCE : 0;
        if (names_top(file, top) && may_be_about(file, top->origin->path))
            rank += NAMES_TOP;
        if (rank && is_pointed_to(project, file))
            rank += IS_POINTED_TO;
        if (rank > best_rank) {
            best = file;
            best_rank = rank;
            is_tied = false;
        } else if (rank == best_rank) {
            is_tied = true;
        }
    }
    return is_tied && best_rank < NAMES_TOP ? NULL : best;
}

/* With no top, the file may be about any of the tops that the user has to choose among. */
static bool may_belong_to_top(const struct project *project, const struct project_file *file,
                              const struct module *top)
{
    if (top)
        return may_be_about(file, top->origin->path);
    for (int i = 0; i < project->rival_tops.count; i++)
        if (may_be_about(file, project->rival_tops.items[i]))
            return true;
    return project->rival_tops.count == 0;
}

/* A project file that could be this top's must be readable, and the top that it names must exist.
 * Otherwise only a part of the design would run. */
static bool check_project_files(struct project *project, const struct module *top,
                                struct error *error)
{
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        if (!may_belong_to_top(project, file, top))
            continue;
        if (file->problem)
            return FAIL(error, "%s", file->problem);
        bool has_found_own = top && project->own_file && names_top(project->own_file, top);
        if (!file->top || project->request->tops.count || has_found_own ||
            catalogue_choose(project, (struct wanted){file->top, file->path}).module)
            continue;
        /* If the real top is in another language, what is there is only a part of it. */
        const char *advice = top && !foreign_definition_of(project, file->top)
                                 ? string_format("\nto run what is there, add --top=%s", top->name)
                                 : "";
        return FAIL(error, "%s names the top %s, which is %s%s", file->path, file->top,
                    foreign_whereabouts(project, file->top), advice);
    }
    return true;
}

/* A source's path may lead outside the project, to where its author kept the original.
 * Quartus only warns of a source that is missing, so lists go stale. */
static bool add_listed(struct project *project, const struct words *paths, struct error *error)
{
    const struct project_file *file = project->own_file;
    for (int i = 0; i < paths->count; i++) {
        char *path;
        enum search_result result =
            finder_find(&project->finder, file->path, paths->items[i], &path, error);
        if (result == FOUND_NOWHERE || result == FOUND_IN_DOUBT) {
            brief_add(BRIEF_INPUT, paths->items[i]);
            project->list_fault = string_format(
                "%s lists a source, but %s\nif it is no longer needed, take it off that list",
                file->path, error->message);
            if (result == FOUND_IN_DOUBT)
                return FAIL(error, "%s", project->list_fault);
            project_note(project, "%s lists \"%s\", which is not in the project and is left out",
                         file->path, paths->items[i]);
            continue;
        }
        if (result == FOUND_BY_SEARCH)
            project_note(project, "found \"%s\" as %s", paths->items[i], path);
        project_insert(project, path, SOURCE_LISTED, project->source_count);
    }
    return true;
}

static const char *macros_of(const struct project_file *file)
{
    struct text macros = {0};
    for (int i = 0; i < file->defines.count; i++)
        text_add(&macros, " -D%s", file->defines.items[i]);
    return text_string(&macros);
}

static void take_settings(struct project *project, const struct project_file *file)
{
    brief_add(BRIEF_INPUT, file->path);
    words_add_all(&project->defines, &file->defines);
    WORDS_ADD(&project->finder.homes, file->folder);
    words_add_all(&project->finder.declared, &file->include_folders);
    project_note(project, "the project file is %s%s%s", file->path,
                 file->defines.count ? ", with" : "", macros_of(file));
}

/* A project file that lists the source is nearest. Then comes the deepest one above the source. */
static size_t nearness(const struct project_file *file, const char *source)
{
    if (lists(file, source) || words_have(&file->others, source))
        return SIZE_MAX;
    bool is_above = (file->top || file->sources.count) && path_is_within(source, file->folder);
    return is_above ? strlen(path_resolve(file->folder)) : 0;
}

/* A top that --top chooses may be in no list of sources, or in several. It still gets the macros of
 * the nearest project file. It is an error if two are equally near, and their macros differ. */
static bool take_nearest_settings(struct project *project, const struct module *top,
                                  struct error *error)
{
    const struct project_file *nearest = NULL, *rival = NULL;
    size_t best_rank = 0;
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        size_t rank = nearness(file, top->origin->path);
        if (rank > best_rank) {
            nearest = file;
            rival = NULL;
            best_rank = rank;
        } else if (nearest && rank == best_rank &&
                   strcmp(macros_of(file), macros_of(nearest)) != 0) {
            rival = file;
        }
    }
    if (rival) {
        struct text line = request_retype(project->request);
        text_add(&line, " ");
        text_add_shell_word(&line, nearest->path);
        return FAIL(error, "%s and %s define different macros; for those of the first: %s",
                    nearest->path, rival->path, line.data);
    }
    if (nearest && nearest->defines.count)
        take_settings(project, nearest);
    return true;
}

static bool follow_project_file(struct project *project, const struct module *top,
                                struct error *error)
{
    const struct project_file *file = project->own_file;
    if (!file)
        return !project->request->tops.count || take_nearest_settings(project, top, error);
    take_settings(project, file);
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
    const char *choice = project->rival_tops.count ? string_format("\n%s", error->message) : "";
    if (!check_project_files(project, top, error))
        return FAIL(error, "%s%s", error->message, choice);
    if (!top)
        return false;
    project->top = top->name;
    project->top_path = top->origin->path;
    project_note(project, "the top is %s, in %s", top->name, top->origin->path);
    if (!follow_project_file(project, top, error))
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
    if (path_is_folder(path) || path_is_project_file(path)) {
        project->has_folder = true;
        return true;
    }
    if (string_ends_with(path, ".vhd") || string_ends_with(path, ".vhdl") ||
        string_ends_with(path, ".vvp"))
        return FAIL(error, "%s is not Verilog", path);
    if (strrchr(path, '.') && words_include(".zip .rar .7z .tar .gz .tgz", strrchr(path, '.')))
        return FAIL(error, "%s is an archive: unpack it, and name its folder", path);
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
    if (!project->has_folder || (names_testbench(project) && !request->tops.count))
        return true;
    return discover_in_folders(project, error);
}
