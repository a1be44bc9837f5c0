/* Names of files. A pattern holds %d or %04d where a number goes; any other % is just a character.
 * The caller frees each string that is returned. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What follows the last slash. */
const char *path_name(const char *path);
/* The same without its extension. */
char *path_stem(const char *path);
/* The canonical form of a path: absolute, and with no links. The file need not exist. */
char *path_resolve(const char *path);

/* The same, relative to the working directory. It stays absolute if they share only the root. */
char *path_relative(const char *path);
/* The same, relative to another folder. */
char *path_between(const char *folder, const char *path);
/* Returns "folder/name". An absolute name stays as it is. */
char *path_join(const char *folder, const char *name);
/* Whether the path is that folder, or leads to something inside it. */
bool path_is_within(const char *path, const char *folder);
bool path_is_folder(const char *path);
/* What precedes the last slash, or ".". */
char *path_folder(const char *path);

bool path_is_pattern(const char *pattern);
char *path_with_number(const char *pattern, int64_t number);
/* The number that turns the pattern into this path, or -1. */
int64_t path_number_in(const char *pattern, const char *path);

struct numbers {
    int64_t *items;
    int count;
};

/* The numbers of a pattern's files that exist, in ascending order. */
struct numbers path_list_series(const char *pattern);
