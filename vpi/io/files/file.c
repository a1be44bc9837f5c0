#include "io/files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/files/path.h"

/* Makes the folders that lead to a file. If that fails, errno says why. */
static bool make_folders(const char *path)
{
    char *folder = memory_copy_string(path);
    bool made = true;
    for (char *slash = strchr(folder + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = file_exists(folder) || mkdir(folder, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    free(folder);
    return made;
}

bool draft_failed(const struct draft *draft, struct error *error)
{
    return FAIL(error, "cannot write %s: %s", draft->path, strerror(errno));
}

static void open_hidden(struct draft *draft)
{
    int folder_length = (int)(path_name(draft->path) - draft->path);
    for (int attempt = 0; draft->fd < 0; attempt++) {
        char *hidden = string_format("%.*s.gamevpi-%ld-%d.tmp", folder_length, draft->path,
                                     (long)getpid(), attempt);
        draft->fd = open(hidden, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->fd >= 0) {
            draft->hidden = hidden;
            return;
        }
        free(hidden);
        if (errno != EEXIST)
            return;
    }
}

static bool discards_drafts;
static const char *kept_path;

void drafts_discard_all_but(const char *path)
{
    discards_drafts = true;
    kept_path = path;
}

bool draft_open(struct draft *draft, const char *path, struct error *error)
{
    if (!*path)
        return FAIL(error, "the file name is empty");
    if (discards_drafts && !(kept_path && strcmp(path, kept_path) == 0))
        path = "/dev/null";
    struct stat old, link;
    bool exists = stat(path, &old) == 0;
    bool is_special = exists && !S_ISREG(old.st_mode);
    bool is_link = exists && !is_special && lstat(path, &link) == 0 && S_ISLNK(link.st_mode);
    char *target = is_link ? realpath(path, NULL) : NULL;
    *draft = (struct draft){.fd = -1, .path = target ? target : memory_copy_string(path)};

    if (is_special)
        draft->fd = open(path, O_WRONLY | O_CLOEXEC);
    else if (exists ? access(path, W_OK) == 0 : make_folders(path))
        open_hidden(draft);
    if (draft->fd < 0) {
        draft_failed(draft, error);
        draft_close(draft);
        return false;
    }
    if (exists && !is_special)
        fchmod(draft->fd, old.st_mode & 0777);
    return true;
}

bool draft_write(struct draft *draft, const void *bytes, size_t count, struct error *error)
{
    for (const char *next = bytes; count > 0;) {
        ssize_t written = write(draft->fd, next, count);
        if (written < 0)
            return draft_failed(draft, error);
        next += written;
        count -= (size_t)written;
    }
    return true;
}

bool draft_publish(struct draft *draft, struct error *error)
{
    if (draft->hidden && rename(draft->hidden, draft->path) != 0)
        return draft_failed(draft, error);
    free(draft->hidden);
    draft->hidden = NULL;
    return true;
}

void draft_close(struct draft *draft)
{
    if (draft->fd >= 0)
        close(draft->fd);
    if (draft->hidden)
        unlink(draft->hidden);
    free(draft->hidden);
    free(draft->path);
    *draft = (struct draft){.fd = -1};
}

bool file_write(const char *path, const struct text *contents, struct error *error)
{
    struct draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    bool written = draft_write(&draft, contents->data, contents->length, error) &&
                   draft_publish(&draft, error);
    draft_close(&draft);
    return written;
}

void file_overwrite_or_remove(const char *path, const struct text *contents)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0 || write(fd, contents->data, contents->length) != (ssize_t)contents->length ||
        ftruncate(fd, (off_t)contents->length) != 0)
        unlink(path);
    if (fd >= 0)
        close(fd);
}

bool file_read(const char *path, size_t limit, struct text *contents, struct error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    struct stat status;
    bool too_long = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit;
    char block[1 << 16];
    while (!too_long) {
        size_t count = fread(block, 1, sizeof block, file);
        if (count == 0)
            break;
        text_add_bytes(contents, block, count);
        too_long = contents->length > limit;
    }
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure)
        return FAIL(error, "cannot read %s: %s", path, strerror(failure));
    return !too_long || FAIL(error, "%s is past the limit of %zu bytes", path, limit);
}

bool file_read_text(const char *path, size_t limit, struct text *contents, struct error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (!file_read(path, limit, contents, error))
        return false;
    const char *text = text_string(contents);
    bool has_utf16_mark =
        string_starts_with(text, "\xFF\xFE") || string_starts_with(text, "\xFE\xFF");
    /* In UTF-16, one of the two bytes of an ASCII character is 0. */
    bool starts_with_wide_character = contents->length > 1 && (text[0] == 0) != (text[1] == 0);
    if (has_utf16_mark || starts_with_wide_character)
        return FAIL(error, "%s is in UTF-16: save it as UTF-8", path);
    if (strlen(text) < contents->length)
        return FAIL(error, "%s is not text: byte %zu of it is 0", path, strlen(text));
    if (string_starts_with(text, byte_order_mark)) {
        contents->length -= strlen(byte_order_mark);
        memmove(contents->data, text + strlen(byte_order_mark), contents->length + 1);
    }
    return true;
}

bool file_is_readable(const char *path)
{
    return file_exists(path) && !path_is_folder(path);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}
