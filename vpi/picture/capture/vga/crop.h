/* The crop is the part of a VGA raster that is the picture. Sync alone does not give it, since
 * designs with the same sync start their pictures in different places, so lit pixels count too.
 *
 * The signals cannot show where a picture starts if its edges are black or if colour is never
 * blanked, nor the clocks per pixel of a mode in no table. */
#pragma once

#include "picture/capture/vga/lines.h"

struct axis;

/* A way to find where the picture starts along one axis. */
struct origin_rule {
    const char *name;                      /* for messages */
    int (*place)(const struct axis *axis); /* negative if the rule does not apply */
    bool is_proof;                         /* no later frame can show it to be wrong */
};

struct crop {
    const struct video_mode *mode; /* NULL if none matches */
    int line_clocks, lines;        /* of the raster */
    int clocks_per_pixel;
    int x, y; /* in clocks after hsync, and lines after vsync */
    int width, height;
    const struct origin_rule *x_rule, *y_rule;
    bool has_seen_light;
    bool is_blanked_by_pins; /* the design draws outside it, and only blanking pins hide that */
    bool is_whole_raster;    /* nothing shows where the picture is, so all of the raster is taken */
};

/* All that is known when a crop is chosen. */
struct evidence {
    const struct field *field;
    int lines; /* in a frame */
    bool lines_are_guessed;
    int vsync_lines;   /* 0 if not known */
    int lead_in_lines; /* from the signal's start to its first vsync; 0 if not known */
    struct light light;
};

/* mode.c */

/* Returns the mode that a whole period has, or NULL. */
const struct video_mode *mode_match(const struct capture_settings *settings,
                                    const struct evidence *evidence);
/* The same for a lead-in. `must_be_sure` asks that all that was seen be exactly as in the mode. */
const struct video_mode *mode_guess(const struct capture_settings *settings,
                                    const struct evidence *evidence, bool must_be_sure);
/* The clocks per pixel at which a mode has about this line length, or 0. */
int mode_clocks_per_pixel(const struct capture_settings *settings, const struct video_mode *mode,
                          int line_clocks);

/* crop.c */

struct crop crop_choose(const struct capture_settings *settings, const struct evidence *evidence);
/* Whether a later frame could still show the crop to be wrong. */
bool crop_is_in_doubt(const struct crop *crop);
/* Corrects the crop if this frame is the first with light, or fills it from edge to edge. */
void crop_review(struct crop *crop, const struct capture_settings *settings,
                 const struct evidence *evidence);

/* picture.c */

/* Returns whether the rows hold every pixel of the picture. */
bool crop_is_covered(const struct crop *crop, const struct rows *rows);
/* Rows that are missing stay unwritten. NULL if the picture would be past the size limit. */
struct frame *crop_take_picture(const struct crop *crop, const struct rows *rows,
                                bool shows_raster);
/* Fills in timing->stray. */
void crop_find_stray(const struct crop *crop, const struct rows *rows, struct timing *timing);
/* Gives the crop's picture its margins, its stray pixel, and what its blanking pins did. */
void crop_keep_surround(const struct crop *crop, const struct rows *rows, int blanking_pins,
                        struct frame *picture);

enum { CROP_NEAR_PIXELS = 4 };

/* Whether the counters seem to start at the picture's top left corner, as most do. */
static inline bool starts_at_picture(const struct evidence *evidence, struct video_axis vertical)
{
    int lines = evidence->lead_in_lines - vertical.visible - vertical.front_porch;
    return lines >= -1 && lines <= 1;
}
