/* The common video modes: VESA's, CEA's, and those of small panels. */
#pragma once

#include "picture/frame.h"

/* In pixels or in lines, in the order in which they come. */
struct video_axis {
    int visible, front_porch, sync, back_porch;
};

struct video_mode {
    const char *name; /* "640x480" for the usual rate, "640x480@72" for another; NULL for none */
    int rate;
    struct video_axis horizontal, vertical;
    bool hsync_high, vsync_high;
    bool any_polarity;
    bool is_of_panel; /* it is an LCD panel's mode, and a panel takes a wide range of rates */
    bool has_given_polarity; /* the polarities come from the user's polarity= */
};

extern const struct video_mode video_modes[];
extern const int video_mode_count;

/* Takes "640x480" or "640x480@72". */
const struct video_mode *video_mode_named(const char *name, struct error *error);

bool video_mode_has_size(int width, int height);
/* The shape in which a monitor shows a picture of this size. */
struct aspect video_mode_aspect(int width, int height);

/* Whether it is another mode's timing, made from a half or a quarter of its pixel clock. */
static inline bool video_mode_is_divided(const struct video_mode *mode)
{
    return mode->horizontal.visible < mode->vertical.visible;
}

/* Whether a television takes its fields interlaced too. */
static inline bool video_mode_may_interlace(const struct video_mode *mode)
{
    return mode->horizontal.visible >= 2 * mode->vertical.visible && !mode->any_polarity;
}

static inline int axis_total(struct video_axis axis)
{
    return axis.visible + axis.front_porch + axis.sync + axis.back_porch;
}

/* Where the picture starts, counted from the leading edge of sync. */
static inline int axis_origin(struct video_axis axis)
{
    return axis.sync + axis.back_porch;
}
