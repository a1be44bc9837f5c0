#include "command/project/foreign.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "io/files/file.h"
#include "io/files/path.h"

enum { MAX_BYTES = 8 << 20 };

static const struct language {
    const char *endings, *name;
    bool is_generated;
} languages[] = {{".vhd .vhdl", "VHDL"},
                 {".bdf", "a Quartus schematic"},
                 {".sch", "a schematic"},
                 {".scala", "Scala"},
                 {".bd .qsys", "a block design", true},
                 {".xci .xco", "a core", true},
                 {".ngc .edf .vqm", "a netlist", true}};

static const struct language *language_of(const char *path)
{
    const char *ending = strrchr(path, '.');
    for (int i = 0; ending && i < COUNT_OF(languages); i++)
        if (words_include(languages[i].endings, ending))
            return &languages[i];
    return NULL;
}

const char *foreign_kind(const char *path)
{
    return language_of(path) ? language_of(path)->name : NULL;
}

static bool is_source(const char *path)
{
    return language_of(path) && !language_of(path)->is_generated;
}

const char *foreign_first_source(struct project *project)
{
    const struct words *paths = finder_files(&project->finder);
    for (int i = 0; i < paths->count; i++)
        if (is_source(paths->items[i]) && !path_is_by_product(paths->items[i]))
            return paths->items[i];
    return NULL;
}

/* Whether the file has the module's name just after one of these words, in any letter case. */
static bool mentions(const char *path, const char *leaders, const char *module)
{
    struct text text = {0};
    struct words words = {0};
    if (is_source(path) && !path_is_by_product(path) &&
        file_read(path, MAX_BYTES, &text, &(struct error){""}) && text.length)
        words_add_split(&words, string_lower_case(text.data), " \t\r\n()\".:;=<");
    bool is_found = false;
    for (int i = 1; i < words.count; i++)
        is_found |=
            strcasecmp(words.items[i], module) == 0 && words_include(leaders, words.items[i - 1]);
    text_free(&text);
    return is_found;
}

const char *foreign_definition_of(struct project *project, const char *module)
{
    const struct words *paths = finder_files(&project->finder);
    for (int i = 0; i < paths->count; i++)
        if (language_of(paths->items[i]) && (strcasecmp(path_stem(paths->items[i]), module) == 0 ||
                                             mentions(paths->items[i], "entity", module)))
            return paths->items[i];
    return NULL;
}

/* A Quartus schematic names a part as (text "NAME"), and an ISE schematic as symbolname="NAME". */
const char *foreign_parent_of(struct project *project, const char *module)
{
    const struct words *paths = finder_files(&project->finder);
    for (int i = 0; i < paths->count; i++)
        if (mentions(paths->items[i], "component work text symbolname", module) &&
            strcasecmp(path_stem(paths->items[i]), module) != 0)
            return paths->items[i];
    return NULL;
}

const char *foreign_unreadable(struct project *project, const char *module)
{
    for (int i = 0; i < project->scan_count; i++) {
        const struct scan *scan = project->scans[i];
        if (scan->problem && (!module || !path_is_by_product(scan->path) ||
                              strcasecmp(path_stem(scan->path), module) == 0))
            return scan->problem;
    }
    return NULL;
}

const char *foreign_whereabouts(struct project *project, const char *module)
{
    const char *path = foreign_definition_of(project, module);
    if (path)
        return string_format("%s, in %s, and cannot be simulated", foreign_kind(path), path);
    const char *problem = foreign_unreadable(project, module);
    return problem ? string_format("not in a file that can be read (%s)", problem)
                   : "not in the project";
}
