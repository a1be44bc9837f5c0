/* The diary reads the registers once a frame, and notes in which frame each bit last changed. That
 * costs play almost nothing, and says which frame to replay for the line that wrote it. It misses a
 * change that is undone within its frame. */
#pragma once

#include "io/reports/cause.h"
#include "watch/causes/trace/wired.h"

/* It lasts as long as the run. */
struct diary *diary_new(const struct wired *wired);
/* Call as each frame is delivered. `start` is the time of its first pixel. */
void diary_add_frame(struct diary *diary, uint64_t start);

struct period {
    uint64_t from, until;
};

/* The time of a reading that is at least a frame before this time, or 0. */
uint64_t diary_reading_before(const struct diary *diary, uint64_t time);
/* The period in which the subject last changed before that reading. It starts at 0 if the diary
 * knows of no change. */
struct period diary_find_change(const struct diary *diary, struct subject subject,
                                uint64_t reading);
/* The latest frame that had begun by this time, or -1. */
int64_t diary_frame_at(const struct diary *diary, uint64_t time);
