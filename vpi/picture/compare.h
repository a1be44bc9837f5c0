/* Comparing a frame with the picture that it should be, and guessing why they differ. */
#pragma once

#include "picture/frame.h"

/* The differences that a comparison allows. */
struct allowance {
    int tolerance; /* by how much each channel may differ */
    const struct box *ignored;
    int ignored_count;
};

struct difference {
    int compared;  /* pixels that were not ignored */
    int count;     /* wrong pixels */
    int undefined; /* those of them that are X/Z or never written */
    int first;     /* the index of the wrong pixel that was drawn first */
    struct box bounds;
};

/* X and never-written pixels match nothing. */
bool compare_colors(pixel_t expected, pixel_t actual, int tolerance);

/* The frames must be of one size. */
struct difference compare_frames(const struct frame *expected, const struct frame *actual,
                                 const struct allowance *allowance);

/* For frames of one size: red where a pixel is wrong, and black elsewhere. */
struct frame *compare_mask(const struct frame *expected, const struct frame *actual,
                           const struct allowance *allowance);

/* Adds a common mistake that accounts for the whole difference, if there is one. The frames may
 * differ in size. */
void compare_explain(const struct frame *expected, const struct frame *actual,
                     const struct allowance *allowance, struct text *cause);

/* Draws both frames and their difference side by side, under captions. They may differ in size. */
struct frame *compare_picture(const struct frame *expected, const struct frame *actual,
                              const struct allowance *allowance);
