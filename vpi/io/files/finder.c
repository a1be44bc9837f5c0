#include "io/files/finder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/name_set.h"
#include "io/files/file.h"
#include "io/files/path.h"

enum { MAX_COMPARED_BYTES = 256 << 20, MOST_LISTED = 8 };

bool path_is_by_product(const char *path)
{
    static const char *const marks[] = {
        ".gen/", ".runs/", ".cache/", ".sim/",  ".ip_user_files/", "/impl/",   "/simulation/",
        "/db/",  "_bb.",   "_inst.",  "_stub.", "_netlist.",       "/netgen/", "/ipcore_dir/",
        "_tmp.", "backup", "/old/"};
    char *whole = string_format("/%s", path + strspn(path, "./"));
    bool is_marked = false;
    for (int i = 0; i < COUNT_OF(marks); i++)
        is_marked |= strstr(whole, marks[i]) != NULL;
    free(whole);
    return is_marked;
}

static int is_worth_searching(const struct dirent *entry)
{
    return entry->d_name[0] != '.' &&
           !words_include("node_modules __pycache__ venv obj_dir sim_build incremental_db",
                          entry->d_name);
}

/* Links may lead to one file or folder by several paths, and only the first counts. */
static bool is_first_visit(struct name_set *visited, const struct stat *status)
{
    char *identity =
        string_format("%llx %llx", (long long)status->st_dev, (long long)status->st_ino);
    bool is_first = name_set_add_new(visited, identity);
    free(identity);
    return is_first;
}

static void add_entries(struct words *paths, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_worth_searching, alphasort);
    for (int i = 0; i < count; i++) {
        words_add(paths, path_join(folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
}

const struct words *finder_files(struct finder *finder)
{
    if (finder->has_walked)
        return &finder->files;
    finder->has_walked = true;
    struct words paths = {0};
    struct name_set visited = {0};
    for (int i = 0; i < finder->roots.count; i++)
        words_add(&paths, path_relative(finder->roots.items[i]));
    for (int i = 0; i < finder->declared.count; i++)
        words_add(&paths, path_relative(finder->declared.items[i]));
    struct stat status;
    for (int i = 0; i < finder->left_out.count; i++)
        if (stat(finder->left_out.items[i], &status) == 0)
            is_first_visit(&visited, &status); /* the walk then skips it, as already visited */
    for (int i = 0; i < paths.count && i < FINDER_MAX_ENTRIES; i++) {
        if (stat(paths.items[i], &status) != 0 || !is_first_visit(&visited, &status))
            continue;
        if (S_ISREG(status.st_mode))
            WORDS_ADD(&finder->files, paths.items[i]);
        else if (S_ISDIR(status.st_mode) && paths.count <= FINDER_MAX_ENTRIES)
            add_entries(&paths, paths.items[i]);
    }
    finder->is_past_limit = paths.count > FINDER_MAX_ENTRIES;
    words_free(&paths);
    name_set_free(&visited);
    return &finder->files;
}

static char *look_in(const struct words *folders, const char *name)
{
    for (int i = 0; i < folders->count; i++) {
        char *path = path_join(folders->items[i], name);
        char *found = file_is_readable(path) ? path_relative(path) : NULL;
        free(path);
        if (found)
            return found;
    }
    return NULL;
}

/* The length of the longest ending that both share, in whole parts of a path. Letter case is
 * ignored, as it may have been on the author's machine. */
static size_t shared_ending(const char *path, const char *name)
{
    for (const char *part = name;;) {
        size_t length = strlen(part);
        if (string_ends_with(path, part) &&
            (strlen(path) == length || path[strlen(path) - length - 1] == '/'))
            return length;
        const char *slash = strchr(part, '/');
        if (!slash)
            return 0;
        part = slash + 1;
    }
}

static bool is_beside_a_source(const struct finder *finder, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    for (int i = 0; i < finder->sources.count; i++) {
        const char *source = finder->sources.items[i];
        if (path_name(source) == source + length && strncmp(source, path, length) == 0)
            return true;
    }
    return false;
}

static bool have_same_contents(const char *a, const char *b)
{
    struct text first = {0}, second = {0};
    struct error ignored;
    bool is_same = file_read(a, MAX_COMPARED_BYTES, &first, &ignored) &&
                   file_read(b, MAX_COMPARED_BYTES, &second, &ignored) &&
                   first.length == second.length &&
                   memcmp(text_string(&first), text_string(&second), first.length) == 0;
    text_free(&first);
    text_free(&second);
    return is_same;
}

/* The file that shares the most folders with the name ranks highest. In a tie, an original comes
 * before a tool's copy, and then a file beside a source before any other. */
static size_t rank_of(const struct finder *finder, const char *path, const char *name)
{
    size_t rank = 4 * shared_ending(path, name);
    if (!path_is_by_product(path))
        rank += 2;
    if (is_beside_a_source(finder, path))
        rank += 1;
    return rank;
}

/* Lists the files of that name that rank highest. Exact copies of the first are left out. */
static struct words list_namesakes(struct finder *finder, const char *name, bool must_be_own)
{
    const struct words *files = finder_files(finder);
    struct words best = {0};
    size_t best_rank = 0;
    for (int i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        if (strcasecmp(path_name(path), path_name(name)) != 0 ||
            (must_be_own && !finder_owns(finder, path)))
            continue;
        size_t rank = rank_of(finder, path, name);
        if (rank > best_rank) {
            best_rank = rank;
            words_free(&best);
            WORDS_ADD(&best, path);
        } else if (rank == best_rank && best.count && best.count < MOST_LISTED &&
                   !have_same_contents(best.items[0], path)) {
            WORDS_ADD(&best, path);
        }
    }
    return best;
}

static enum search_result find_by_name(struct finder *finder, const char *name, char **path,
                                       struct error *error)
{
    while (string_starts_with(name, "./") || string_starts_with(name, "../"))
        name = strchr(name, '/') + 1;
    struct words best = list_namesakes(finder, name, false);
    if (best.count == 0)
        return FOUND_NOWHERE;
    if (best.count == 1 &&
        (!finder->keeps_to_folder || shared_ending(best.items[0], name) == strlen(name)))
        *path = memory_copy_string(best.items[0]);
    struct text choices = {0};
    for (int i = 0; i < best.count; i++) {
        char *folder = path_folder(best.items[i]);
        text_add(&choices, "\nfor %s, add -I ", best.items[i]);
        text_add_shell_word(&choices, folder);
        free(folder);
    }
    error_format(error, "%s%s",
                 best.count > 1
                     ? "could be any of several files"
                     : "is not there, and a run with checks takes no other folder's file",
                 choices.data);
    text_free(&choices);
    words_free(&best);
    return *path ? FOUND_BY_SEARCH : FOUND_IN_DOUBT;
}

bool finder_owns(const struct finder *finder, const char *path)
{
    for (int i = 0; i < finder->roots.count; i++)
        if (path_is_within(path, finder->roots.items[i]))
            return true;
    return false;
}

/* NULL unless the project has just one file of that name, or one that fits it best. */
static char *find_own_file(struct finder *finder, const char *from, const char *name)
{
    char *folder = path_folder(from);
    char *path = look_in(&(struct words){.items = &folder, .count = 1}, name);
    struct words namesakes = path ? (struct words){0} : list_namesakes(finder, name, true);
    if (namesakes.count == 1)
        path = memory_copy_string(namesakes.items[0]);
    words_free(&namesakes);
    free(folder);
    return path;
}

enum search_result finder_find(struct finder *finder, const char *from, const char *name,
                               char **path, struct error *error)
{
    *path = file_is_readable(name) ? memory_copy_string(name) : NULL;
    if (*path)
        return FOUND_AS_NAMED;
    char *portable = memory_copy_string(name);
    for (char *slash = strchr(portable, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    struct words near = {0};
    words_add_all(&near, &finder->declared);
    if (finder->roots.count)
        words_add(&near, path_folder(from));
    words_add_all(&near, &finder->homes);
    words_add_all(&near, &finder->roots);
    if (finder->has_own_files_first && finder_owns(finder, from))
        *path = find_own_file(finder, from, portable);
    if (!*path)
        *path = look_in(&near, portable);
    if (!*path)
        *path = look_in(&finder->declared, path_name(portable));
    error_format(error, "%s",
                 finder->roots.count ? "is not in the project; -I names a folder to look in"
                                     : "is not there");
    enum search_result result =
        *path ? FOUND_BY_SEARCH : find_by_name(finder, portable, path, error);
    error_format(error, "\"%s\" %s", name, error->message);
    words_free(&near);
    free(portable);
    return result;
}

void finder_free(struct finder *finder)
{
    words_free(&finder->declared);
    words_free(&finder->roots);
    words_free(&finder->homes);
    words_free(&finder->sources);
    words_free(&finder->left_out);
    words_free(&finder->files);
}
