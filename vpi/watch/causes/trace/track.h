/* A track is the record of one signal or memory, from the time at which it is started.
 *
 * A block on a divided clock sees what the faster clock has just done, in the same time step. So a
 * time step has levels, and a moment is a time with a level. What is written at one moment can be
 * read from the next. */
#pragma once

#include "run/host.h"

enum { LEVELS = 8 };

static inline uint64_t moment_at(uint64_t time, int level)
{
    return time * LEVELS + (uint64_t)level;
}

static inline uint64_t time_of(uint64_t moment)
{
    return moment / LEVELS;
}

/* A memory that is not watched is read as it is at present. */
struct track *track_start(handle_t handle, int level, bool is_watched);
void track_free(struct track *track);
/* The bits lie within one word. */
struct logic track_read(const struct track *track, int64_t offset, int width, uint64_t moment);
/* The latest moment before this one at which those bits changed, or 0. */
uint64_t track_last_change(const struct track *track, int64_t offset, int width, uint64_t moment);
/* Drops the changes before this moment. Earlier moments cannot be read afterwards. */
void track_forget(struct track *track, uint64_t moment);
