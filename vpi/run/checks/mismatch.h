/* Reports a frame that differs from the picture that it should be: a golden, or a reference's
 * frame. The failure has the place of the difference, a likely cause, and a picture. */
#pragma once

#include "picture/compare.h"
#include "run/screens/screen.h"

enum { MAX_IGNORED = OPTIONS_MAX_REPEATS + 2 };

struct mismatch {
    struct call_site *site;
    struct check *check;
    struct screen *screen;
    const struct frame *expected, *actual;
    const struct allowance *allowance;
    struct difference difference; /* not used if their sizes differ */
    const char *name;             /* of the expected picture, as in "golden/frame0.png" */
    const char *cause;            /* may be empty */
    const char *advice;           /* empty, or starts with a line break */
    /* The picture as its pins gave it, or NULL if a pixel cannot be explained. `actual` is this,
     * moved right and down by dx and dy. */
    const struct frame *captured;
    int dx, dy;
};

/* Reads tolerance= and ignore=. `ignored` has room for MAX_IGNORED boxes. `filling` has the pixels
 * of the expected picture that were X while a pipeline filled. If there are any, frame 0 is
 * compared without them, and without the actual frame's own. */
struct allowance allowance_read(const struct options *options, struct box filling,
                                const struct frame *actual, struct box *ignored);
/* Whether max_pixels= lets the difference pass. */
bool difference_is_allowed(struct difference difference, const struct options *options);
/* Adds to the run's count of pixels. Frames of two sizes differ in all of them. */
void mismatch_count_pixels(const struct mismatch *mismatch);
/* False, after an error, if ignore= and max_pixels= cover the whole frame. */
bool mismatch_is_possible(const struct mismatch *mismatch, const struct options *options);
/* Whether the failure will be printed, and so is worth a cause and advice. */
bool mismatch_will_be_printed(const struct mismatch *mismatch);
void mismatch_fail(const struct mismatch *mismatch);
