#include "command/engines/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"
#include "io/files/file.h"
#include "io/files/path.h"

enum { MAX_CACHE_BYTES = 512 << 20 };

/* FNV-1a and CRC-32 together give 96 bits. */
static char *hash_of(const struct text *recipe)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < recipe->length; i++)
        hash = (hash ^ (uint8_t)recipe->data[i]) * 0x100000001B3U;
    return string_format("%016llx%08lx", (unsigned long long)hash,
                         crc32_z(0, (const Bytef *)recipe->data, recipe->length));
}

char *cache_path(const struct text *recipe, const char *extension, const char *otherwise)
{
    const char *given = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!home || *home != '/')
        home = otherwise;
    char *parent =
        given && *given == '/' ? memory_copy_string(given) : string_format("%s/.cache", home);
    char *folder = string_format("%s/gamevpi", parent), *hash = hash_of(recipe);
    mkdir(parent, 0700);
    mkdir(folder, 0700);
    return string_format("%s/%s%s", access(folder, W_OK) == 0 ? folder : otherwise, hash,
                         extension);
}

static uint32_t checksum_of(const struct text *contents)
{
    return (uint32_t)crc32_z(0, (const Bytef *)contents->data, contents->length);
}

/* Each file ends in its checksum, which neither the linker nor the loader looks at. */
bool cache_read(const char *path, struct text *contents)
{
    struct text file = {0};
    uint32_t stored;
    if (!file_read(path, MAX_CACHE_BYTES, &file, &(struct error){""}) ||
        file.length <= sizeof stored)
        return false;
    file.length -= sizeof stored;
    memcpy(&stored, file.data + file.length, sizeof stored);
    file.data[file.length] = '\0';
    if (stored != checksum_of(&file) || utimensat(AT_FDCWD, path, NULL, 0) != 0)
        return false;
    if (contents)
        *contents = file;
    else
        text_free(&file);
    return true;
}

struct entry {
    char *path;
    struct stat status;
};

static int latest_first(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return (a->status.st_mtime < b->status.st_mtime) - (a->status.st_mtime > b->status.st_mtime);
}

/* Deletes the least recently used files that do not fit in the cache, except for `kept`. */
static void trim(const char *folder, const char *kept)
{
    struct entry *entries = NULL;
    int count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *name; listing && (name = readdir(listing));) {
        GROW(entries, count);
        entries[count] = (struct entry){string_format("%s/%s", folder, name->d_name)};
        lstat(entries[count].path, &entries[count].status);
        count++;
    }
    if (listing)
        closedir(listing);
    if (entries)
        qsort(entries, (size_t)count, sizeof *entries, latest_first);
    off_t bytes = 0;
    for (int i = 0; i < count; i++) {
        if (!S_ISREG(entries[i].status.st_mode))
            continue;
        bytes += entries[i].status.st_size;
        if (bytes > MAX_CACHE_BYTES && strcmp(entries[i].path, kept) != 0)
            unlink(entries[i].path);
    }
}

bool cache_write(const char *path, const struct text *contents, struct error *error)
{
    struct text file = {0};
    uint32_t checksum = checksum_of(contents);
    text_add_bytes(&file, contents->data, contents->length);
    text_add_bytes(&file, &checksum, sizeof checksum);
    bool is_written = file_write(path, &file, error);
    text_free(&file);
    trim(path_folder(path), path);
    return is_written;
}

bool cache_copy(const char *path, const char *built, struct error *error)
{
    struct text contents = {0};
    bool is_copied =
        file_read(built, MAX_CACHE_BYTES, &contents, error) && cache_write(path, &contents, error);
    text_free(&contents);
    return is_copied;
}
