/* Finds included files that plain iverilog would not: those beside their source or elsewhere in the
 * project, and those whose paths exist only on their author's machine. */
#include <string.h>

#include "command/project/project.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

/* The file that a name means, or NULL. `is_plain` is set if the preprocessor finds the same. */
static char *find_included(struct project *project, const char *from, const char *name,
                           bool *is_plain, struct error *error)
{
    char *path;
    *is_plain = finder_find(&project->finder, from, name, &path, error) == FOUND_AS_NAMED;
    for (int i = 0;
         path && !project->finder.has_own_files_first && i < project->finder.declared.count; i++)
        *is_plain |= file_is_readable(path_join(project->finder.declared.items[i], name));
    if (!path)
        brief_add(BRIEF_INPUT, name);
    else if (project_scan(project, path)->problem)
        error_format(error, "%s", project_scan(project, path)->problem);
    else /* the preprocessor has run out of files that it may have open */
        error_format(error, "%s includes itself", path);
    return path;
}

/* Returns the path to put in place of an included name, or NULL to keep it. An unreadable file gets
 * a name that does not exist, so that it fails only if the include is reached. */
/* NOLINTNEXTLINE(misc-no-recursion): see project_prepare */
static const char *redirect(struct project *project, const char *from, const char *name)
{
    bool is_plain;
    char *path = find_included(project, from, name, &is_plain, &(struct error){""});
    if (!path)
        return NULL;
    if (project_scan(project, path)->problem)
        return string_format("%s ", name);
    const char *prepared = project_prepare(project, path);
    if (!is_plain)
        name_set_add(&project->found_headers, path);
    return is_plain && strcmp(prepared, path) == 0 ? NULL : prepared;
}

/* Icarus takes a byte order mark for the end of its file, so a file that has one is copied too. */
/* NOLINTNEXTLINE(misc-no-recursion): each file is entered once */
const char *project_prepare(struct project *project, const char *path)
{
    struct scan *scan = project_scan(project, path);
    if (scan->prepared)
        return scan->prepared;
    scan->prepared = scan->path; /* for a file that includes itself */
    struct text text = {0}, raw = {0}, copy = {0};
    file_read_text(path, MAX_SCANNED_BYTES, &text, &(struct error){""});
    file_read(path, MAX_SCANNED_BYTES, &raw, &(struct error){""});
    int done = 0;
    for (const struct token *it = scan->tokens.directives;
         it < scan->tokens.directives + scan->tokens.directive_count; it++) {
        if (it->kind != TOKEN_INCLUDED || *it->text != '"' || strlen(it->text) < 3 ||
            (size_t)token_end(it) > text.length)
            continue;
        const char *target =
            redirect(project, path, string_format("%.*s", (int)strlen(it->text) - 2, it->text + 1));
        if (target) {
            text_add(&copy, "%.*s\"%s\"", it->start - done, text.data + done, target);
            done = token_end(it);
        }
    }
    text_add(&copy, "%s", text_string(&text) + done);
    if (done || raw.length != text.length)
        scan->prepared = project_write_copy(project, path, copy.data);
    text_free(&text);
    text_free(&raw);
    text_free(&copy);
    return scan->prepared;
}

bool project_keep_includes_to_folders(struct project *project)
{
    bool was_searched = project->found_headers.latest && !project->finder.keeps_to_folder;
    project->finder.keeps_to_folder = true;
    for (int i = 0; i < project->scan_count && was_searched; i++)
        if (project->scans[i]->tokens.directive_count)
            project->scans[i]->prepared = NULL;
    return was_searched;
}

void project_explain_include(struct project *project, struct error *error)
{
    static const char before[] = ": Include file ";
    const char *start = strstr(error->message, before),
               *end = start ? strstr(start, " not found") : NULL;
    if (!end)
        return;
    const char *line = start;
    while (line > error->message && line[-1] != '\n')
        line--;
    char *from = string_format("%.*s", (int)(start - line), line);
    start += strlen(before);
    if (end[-1] == ' ') /* which redirect adds to the name of an unreadable file */
        end--;
    char *name = string_format("%.*s", (int)(end - start), start);
    struct error why;
    bool is_plain;
    find_included(project, from, name, &is_plain, &why);
    error_format(error, "%s: cannot include: %s", from, why.message);
}
