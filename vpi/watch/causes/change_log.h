/* The change log reads the registers once a frame, and notes in which frame each bit last changed.
 * That barely slows the run, and says which frame to replay for the line that wrote it. It misses a
 * change that is undone within its frame. */
#pragma once

#include "io/reports/cause.h"
#include "watch/causes/trace/wired.h"

/* The log lasts as long as the run. */
struct change_log *change_log_new(const struct wired *wired);
/* Call as each frame is delivered. `start` is the time of its first pixel. */
void change_log_add_frame(struct change_log *log, uint64_t start);

struct period {
    uint64_t from, until;
};

/* The time of a reading that is at least a frame before this time, or 0. */
uint64_t change_log_reading_before(const struct change_log *log, uint64_t time);
/* The period in which the subject last changed before that reading. It starts at 0 if the change
 * log knows of no change. */
struct period change_log_find_change(const struct change_log *log, struct subject subject,
                                     uint64_t reading);
/* The latest frame that had begun by this time, or -1. */
int64_t change_log_frame_at(const struct change_log *log, uint64_t time);
