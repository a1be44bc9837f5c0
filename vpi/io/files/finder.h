/* Finds a file that a source names, even if the path is right only on its author's machine. The
 * search stays inside the project. */
#pragma once

#include "base/error.h"
#include "base/words.h"

enum { FINDER_MAX_ENTRIES = 50000 };

/* A zeroed struct has no project, and finds a file only by its name as it stands. */
struct finder {
    struct words declared; /* the folders that -I gives */
    struct words roots;    /* the project's folders */
    struct words homes;    /* the folders that its project file gives */
    struct words sources;  /* the files that are compiled */
    struct words left_out; /* another design's files and folders, which are not searched */
    bool keeps_to_folder;  /* a name that spells out a folder is not looked for in another */
    /* In a class, -I names a handout, and a student's own version of a file must be the one that is
     * marked. It is taken whatever folder its name spells out. */
    bool has_own_files_first;

    struct words files; /* see finder_files */
    bool has_walked, is_past_limit;
};

enum search_result { FOUND_AS_NAMED, FOUND_BY_SEARCH, FOUND_NOWHERE, FOUND_IN_DOUBT };

/* `from` is the source that names the file. Sets `*path`, which the caller frees, or the error. */
enum search_result finder_find(struct finder *finder, const char *from, const char *name,
                               char **path, struct error *error);
/* Every file under the roots and the declared folders, the nearest first. */
const struct words *finder_files(struct finder *finder);
/* Whether the path is under one of the roots. */
bool finder_owns(const struct finder *finder, const char *path);
void finder_free(struct finder *finder);

/* Whether a vendor's tool made the file, as a copy or a netlist of another. */
bool path_is_by_product(const char *path);
