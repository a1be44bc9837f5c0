#include "command/project/project.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

static bool has_project_file_for(const char *folder, const char *source)
{
    struct dirent **entries = NULL;
    bool is_listed = false;
    for (int i = scandir(folder, &entries, NULL, NULL) - 1; i >= 0; i--) {
        const struct project_file *file = project_file_read(path_join(folder, entries[i]->d_name));
        is_listed |= file && words_have(&file->sources, source);
        free(entries[i]);
    }
    free(entries);
    return is_listed;
}

/* Whether the folder is one part of a project, and not a whole one. */
static bool is_subfolder_of_project(const char *folder)
{
    return !file_exists(path_join(folder, ".git")) &&
           (strstr(string_format("%s/", folder), ".srcs/") ||
            words_include(
                "src source sources rtl hdl verilog lib ip tb test tests testbench bench sim",
                path_name(folder)));
}

/* A file's project is its folder. It is a folder further up if the file is in one such as src/, or
 * if a project file up there lists it. The search stops at the working directory and below the home
 * folder. */
static char *project_of(const char *path)
{
    char *source = path_relative(path), *here = path_resolve("."),
         *root = path_resolve(path_folder(path));
    const char *home = getenv("HOME") ? getenv("HOME") : "/";
    for (char *folder = root; strcmp(folder, here) != 0;) {
        char *parent = path_folder(folder);
        if (path_is_within(home, parent) || strcmp(parent, "/tmp") == 0 ||
            (path_is_within(here, parent) && strcmp(here, parent) != 0))
            break;
        if ((folder == root && is_subfolder_of_project(folder)) ||
            has_project_file_for(parent, source))
            root = parent;
        folder = parent;
    }
    return path_relative(root);
}

struct finder project_finder(const struct request *request)
{
    struct finder finder = {.has_own_files_first = request->is_in_class};
    words_add_all(&finder.declared, &request->include_folders);
    if (request->start_folder && request->shared_files.count)
        WORDS_ADD(&finder.homes, request->start_folder);
    words_add_all(&finder.left_out, &request->left_out);
    for (int i = 0; i < request->paths.count; i++) {
        const char *path = request->paths.items[i];
        char *root;
        if (path_is_folder(path))
            root = path_relative(path);
        else if (path_is_project_file(path))
            root = path_relative(path_folder(path));
        else if (!request->is_in_class)
            root = project_of(path);
        else
            continue; /* the folder of a file that was handed in has the other submissions */
        if (!words_have(&finder.roots, root))
            words_add(&finder.roots, root);
    }
    return finder;
}

static struct scan *add_scan(struct project *project, const char *path)
{
    struct scan *scan = NEW(struct scan);
    GROW(project->scans, project->scan_count);
    project->scans[project->scan_count++] = scan;
    name_set_add(&project->scanned, path)->value = scan;
    scan->path = memory_copy_string(path);
    return scan;
}

struct scan *project_scan(struct project *project, const char *path)
{
    const struct name_entry *entry = name_set_find(&project->scanned, path);
    if (entry)
        return entry->value;
    struct scan *scan = add_scan(project, path);
    brief_add(BRIEF_INPUT, path);
    struct text text = {0};
    struct error error;
    if (!file_read_text(path, MAX_SCANNED_BYTES, &text, &error))
        scan->problem = memory_copy_string(error.message);
    tokens_read(&scan->tokens, scan->problem ? "" : text_string(&text),
                &(struct words){&scan->path, 1});
    outline_read(&scan->outline, &scan->tokens);
    for (int i = 0; i < scan->outline.module_count; i++) /* generated files have `line marks */
        scan->outline.modules[i]->origin = scan->tokens.origins[0];
    free(scan->tokens.items);
    scan->tokens.items = NULL;
    text_free(&text);
    return scan;
}

void project_read_project_files(struct project *project)
{
    const struct words *paths = finder_files(&project->finder);
    for (int i = 0; i < paths->count && !project->has_read_project_files; i++) {
        struct project_file *file =
            path_is_by_product(paths->items[i]) ? NULL : project_file_read(paths->items[i]);
        /* Naming one project file sets the others aside, but not the pin files. */
        if (file && (!project->named_project_files.count ||
                     words_have(&project->named_project_files, file->path) ||
                     !(file->top || file->sources.count))) {
            GROW(project->project_files, project->project_file_count);
            project->project_files[project->project_file_count++] = file;
        }
    }
    project->has_read_project_files = true;
}

void project_scan_all(struct project *project)
{
    const struct words *paths = finder_files(&project->finder);
    const char *netlist = option_text(&project->request->options, OPT_NETLIST);
    for (int i = 0; i < paths->count && !project->has_scanned_all; i++) {
        const char *path = paths->items[i];
        bool is_source = (path_is_verilog(path) || path_is_header(path)) &&
                         !(netlist && strcmp(path, path_relative(netlist)) == 0);
        if (is_source)
            project_scan(project, path);
    }
    /* A project file may lie in a folder of its own, beside that of its sources. */
    for (int i = 0; i < project->project_file_count && !project->has_scanned_all; i++) {
        const struct words *listed = &project->project_files[i]->sources;
        for (int j = 0; j < listed->count; j++)
            if (file_exists(listed->items[j]))
                project_scan(project, listed->items[j]);
    }
    project->has_scanned_all = true;
}

void project_note(struct project *project, const char *format, ...)
{
    struct text note = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&note, format, arguments);
    va_end(arguments);
    if (!words_have(&project->notes, note.data))
        WORDS_ADD(&project->notes, note.data);
    text_free(&note);
}

int project_position(const struct project *project, const char *path)
{
    for (int i = 0; i < project->source_count; i++)
        if (strcmp(project->sources[i].path, path) == 0)
            return i;
    return -1;
}

void project_insert(struct project *project, const char *path, enum provenance kind, int position)
{
    int old = kind == SOURCE_NAMED ? -1 : project_position(project, path);
    if (old < 0) {
        GROW(project->sources, project->source_count);
        old = project->source_count++;
        project->sources[old] = (struct source_file){memory_copy_string(path), kind};
        words_add(&project->finder.sources, path_relative(path));
    }
    struct source_file source = project->sources[old];
    for (; old > position; old--)
        project->sources[old] = project->sources[old - 1];
    project->sources[old] = source;
}

/* A failed write is ignored here, since the preprocessor then reports the missing file. */
const char *project_write_copy(struct project *project, const char *path, const char *text)
{
    char *copy = string_format("%s/%d", project->work, project->originals.count);
    WORDS_ADD(&project->originals, path);
    file_write(copy, &(struct text){(char *)text, strlen(text)}, &(struct error){""});
    return copy;
}

void project_add_stand_in(struct project *project, const char *name, const char *text)
{
    char *path = string_format("gamevpi-stand-ins/%s.v", name);
    add_scan(project, path)->prepared = project_write_copy(project, path, text);
    project_insert(project, path, SOURCE_STAND_IN, project->source_count);
}
