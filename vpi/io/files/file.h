/* Reading and writing whole files. A file appears complete or not at all: it is written under a
 * hidden name, and then renamed. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* Makes any folders that are missing. */
bool file_write(const char *path, const struct text *contents, struct error *error);
/* Overwrites the file in place, which needs no new room on the disk. If even that fails, the file
 * is removed. */
void file_overwrite_or_remove(const char *path, const struct text *contents);
bool file_read(const char *path, size_t limit, struct text *contents, struct error *error);
/* The same for a text file. A byte order mark is dropped, and UTF-16 is refused. */
bool file_read_text(const char *path, size_t limit, struct text *contents, struct error *error);
bool file_exists(const char *path);
/* Whether the path exists and is not a folder. */
bool file_is_readable(const char *path);

/* A file that is being written. Publishing gives it its real name, and writing may go on after. */
struct draft {
    int fd;
    char *path;
    char *hidden; /* NULL once published, and for a device or pipe, which is written in place */
};

/* From now on, what this process writes to any other path is lost. The path may be NULL. */
void drafts_discard_all_but(const char *path);
bool draft_open(struct draft *draft, const char *path, struct error *error);
bool draft_write(struct draft *draft, const void *bytes, size_t count, struct error *error);
bool draft_publish(struct draft *draft, struct error *error);
/* Removes the draft if it was never published. */
void draft_close(struct draft *draft);
/* Sets the error from errno, and returns false. */
bool draft_failed(const struct draft *draft, struct error *error);
