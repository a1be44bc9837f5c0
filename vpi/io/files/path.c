#include "io/files/path.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "base/words.h"

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return memory_copy_start(name, dot ? (size_t)(dot - name) : strlen(name));
}

static void drop_last_part(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash == path) /* the root keeps its slash */
        slash++;
    if (slash)
        *slash = '\0';
}

/* Resolves one more part of a path. A folder that is missing would be made when a file is written,
 * so a part that does not exist is taken as written. */
static char *resolve_part(const char *folder, const char *part)
{
    char *written = string_format("%s/%s", strcmp(folder, "/") == 0 ? "" : folder, part);
    char *resolved = realpath(written, NULL);
    if (resolved) {
        free(written);
        return resolved;
    }
    bool is_parent = strcmp(part, "..") == 0;
    if (is_parent || strcmp(part, ".") == 0)
        drop_last_part(written);
    if (is_parent)
        drop_last_part(written);
    return written;
}

char *path_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    resolved = realpath(*path == '/' ? "/" : ".", NULL);
    if (!resolved)
        resolved = memory_copy_string("");
    struct words parts = {0};
    words_add_split(&parts, path, "/");
    for (int i = 0; i < parts.count; i++) {
        char *folder = resolved;
        resolved = resolve_part(folder, parts.items[i]);
        free(folder);
    }
    words_free(&parts);
    return resolved;
}

/* The length of the %d or %04d at the start of `text`, or 0. */
static size_t placeholder_length(const char *text)
{
    if (*text != '%')
        return 0;
    size_t digits = strspn(text + 1, "0123456789");
    return digits <= 2 && text[1 + digits] == 'd' ? digits + 2 : 0;
}

static size_t length_before_placeholder(const char *pattern)
{
    size_t length = 0;
    while (pattern[length] && !placeholder_length(pattern + length))
        length++;
    return length;
}

char *path_relative(const char *path)
{
    return path_between(".", path);
}

char *path_between(const char *folder, const char *path)
{
    char *here = path_resolve(folder), *there = path_resolve(path);
    /* Both get one slash at the end, so that each part ends in one. */
    char *from = string_format("%s/", here[1] ? here : "");
    char *to = string_format("%s/", there[1] ? there : "");
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    if (shared == 1 && here[1] && there[1]) /* they share only the root */
        shared = 0;
    struct text relative = {0};
    for (const char *at = from + shared; *at && shared; at++)
        if (*at == '/')
            text_add(&relative, "../");
    text_add(&relative, "%s", to + shared);
    if (relative.length == 0)
        text_add(&relative, "./");
    relative.data[relative.length - 1] = '\0';
    free(here);
    free(there);
    free(from);
    free(to);
    return relative.data;
}

char *path_join(const char *folder, const char *name)
{
    return *name == '/' || strcmp(folder, ".") == 0 ? memory_copy_string(name)
                                                    : string_format("%s/%s", folder, name);
}

bool path_is_within(const char *path, const char *folder)
{
    char *inner = path_resolve(path), *outer = path_resolve(folder);
    size_t length = strlen(outer);
    bool is_within = string_starts_with(inner, outer) &&
                     (length == 1 || inner[length] == '/' || inner[length] == '\0');
    free(inner);
    free(outer);
    return is_within;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *path_folder(const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    if (length == 0)
        return memory_copy_string(".");
    return memory_copy_start(path, length > 1 ? length - 1 : 1); /* the root keeps its slash */
}

bool path_is_pattern(const char *pattern)
{
    return pattern[length_before_placeholder(pattern)] != '\0';
}

char *path_with_number(const char *pattern, int64_t number)
{
    struct text path = {0};
    text_add_bytes(&path, "", 0);
    while (*pattern) {
        size_t length = placeholder_length(pattern);
        if (length)
            text_add(&path, "%0*lld", (int)strtol(pattern + 1, NULL, 10), (long long)number);
        else
            text_add_bytes(&path, pattern, 1);
        pattern += length ? length : 1;
    }
    return path.data;
}

/* Digits may follow the placeholder, so each length of number is tried. */
int64_t path_number_in(const char *pattern, const char *path)
{
    size_t start = length_before_placeholder(pattern);
    if (strncmp(pattern, path, start) != 0)
        return -1;
    int64_t number = 0;
    for (const char *digit = path + start; isdigit((unsigned char)*digit) && number < INT32_MAX;
         digit++) {
        number = 10 * number + (*digit - '0');
        char *made = path_with_number(pattern, number);
        bool is_same = strcmp(made, path) == 0;
        free(made);
        if (is_same)
            return number;
    }
    return -1;
}

struct numbers path_list_series(const char *pattern)
{
    struct text wildcard = {0};
    for (const char *at = pattern; *at; at += placeholder_length(at) ? placeholder_length(at) : 1) {
        if (placeholder_length(at))
            text_add(&wildcard, "[0-9]*");
        else
            text_add(&wildcard, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    }
    struct numbers numbers = {0};
    glob_t found;
    if (glob(text_string(&wildcard), GLOB_NOSORT, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            int64_t number = path_number_in(pattern, found.gl_pathv[i]);
            if (number < 0)
                continue;
            GROW(numbers.items, numbers.count);
            numbers.items[numbers.count++] = number;
        }
        globfree(&found);
    }
    sort_ascending(numbers.items, numbers.count);
    text_free(&wildcard);
    return numbers;
}
