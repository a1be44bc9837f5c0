/* Forks share their positions in the files that are open for reading. A process that waits while a
 * fork runs notes them first, and restores them afterwards. */
#pragma once

#include <sys/types.h>

enum { HIGHEST_FD = 256 };

struct positions {
    off_t of[HIGHEST_FD]; /* for each descriptor; -1 unless it is a file open only for reading */
};

struct positions positions_note(void);
void positions_restore(const struct positions *positions);
