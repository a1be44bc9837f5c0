/* Which frames a run wants. It starts as what the options ask for. auto/frames.c completes it once,
 * before time starts, and it is only read after that. The options stay as the user gave them. */
#pragma once

#include "run/options/options.h"

/* The frames that one output takes. */
struct frame_choice {
    int64_t skip, every, count;
};

struct frame_plan {
    int64_t frames; /* the run ends after this many; 0 if there is no limit */
    struct frame_choice choice;
    const char *record; /* the path that frames are saved to, or NULL */
};

struct frame_choice frame_choice_read(const struct options *options);
/* Whether skip= or every= leaves out the frame at this position. It ignores count=. */
bool frame_choice_leaves_out(struct frame_choice choice, int64_t position);
struct frame_plan frame_plan_read(const struct options *plusargs);
