/* The files of a run. Every output passes through here, so that none lands on a file that the run
 * reads, by any spelling of its path. */
#pragma once

#include "io/files/spool.h"
#include "picture/frame.h"
#include "run/run.h"

enum reading {
    READ_AS_GOLDEN = 1,
    READ_AS_ART = 2,
    READ_AS_SCRIPT = 4,
    READ_AS_SOURCE = 8,
    READ_BY_COCOTB = 16,
    READ_AS_DATA = 32,
};

/* Records that the run reads this file, or this series of files. Returns false if the run has
 * already written it; the file is then restored. */
bool files_reserve(struct run *run, const char *pattern, enum reading reading, struct error *error);
/* Records that the names of some inputs will be known only when they are read. From now on, each
 * file that an output replaces is kept until the run ends, so that it can be restored. */
void files_expect_late_names(struct run *run);

/* Call before writing a file by any other means. Returns false if the run reads the file, other
 * than in the ways that the mask `allowed` lists. */
bool files_may_write(struct run *run, const char *path, unsigned allowed, struct error *error);
bool files_write(struct run *run, const char *path, const struct text *contents,
                 struct error *error);
bool files_write_png(struct run *run, const char *path, const struct frame *frame,
                     struct error *error);
/* For an output whose name does not show its kind. It may replace only an empty file, or one that
 * `is_ours` accepts. `kind` names such a file for the message, as in "a PNG". */
bool files_may_replace(const char *path, bool (*is_ours)(const char *contents), const char *kind,
                       struct error *error);

/* Puts a relative path under +gamevpi.out. The caller frees it. */
char *files_output_path(const struct run *run, const char *path);

enum { MAX_FAILURE_PICTURES = 100 };

/* A name in failures/ that this run has not used, or NULL past the limit. The caller frees it. */
char *files_failure_path(struct run *run, const char *stem);
