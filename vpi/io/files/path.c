#include "io/files/path.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return string_format("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

/* A folder that is missing would be made, so what follows it is taken as written. */
char *path_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    resolved = realpath(*path == '/' ? "/" : ".", NULL);
    resolved = resolved ? resolved : memory_copy_string("");
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        char *written =
            string_format("%s/%.*s", strcmp(resolved, "/") == 0 ? "" : resolved, (int)length, path);
        free(resolved);
        resolved = realpath(written, NULL);
        if (resolved) {
            free(written);
            continue;
        }
        resolved = written;
        int steps_back = length <= 2 && strspn(path, ".") == length ? (int)length : 0;
        for (char *slash; steps_back-- > 0 && (slash = strrchr(resolved, '/'));)
            *slash = '\0';
    }
    return resolved;
}

/* The length of the %d or %04d at the start of `text`, or 0. */
static size_t placeholder_length(const char *text)
{
    size_t digits = *text == '%' ? strspn(text + 1, "0123456789") : 0;
    return *text == '%' && digits <= 2 && text[1 + digits] == 'd' ? digits + 2 : 0;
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
    char *from = string_format("%s/", here[1] ? here : ""),
         *to = string_format("%s/", there[1] ? there : "");
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    struct text relative = {0};
    shared = shared == 1 && here[1] && there[1] ? 0 : shared;
    for (const char *at = from + shared; *at && shared; at++)
        text_add(&relative, *at == '/' ? "../" : "%s", "");
    text_add(&relative, "%s%s", to + shared, relative.length || to[shared] ? "" : "./");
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
    bool is_within =
        strncmp(inner, outer, length) == 0 && (length == 1 || strchr("/", inner[length]));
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
    int length = (int)(path_name(path) - path);
    return length ? string_format("%.*s", length - (length > 1), path) : string_format(".");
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
            GROW(numbers.items, numbers.count);
            numbers.items[numbers.count] = path_number_in(pattern, found.gl_pathv[i]);
            numbers.count += numbers.items[numbers.count] >= 0;
        }
        globfree(&found);
    }
    sort_ascending(numbers.items, numbers.count);
    text_free(&wildcard);
    return numbers;
}
