/* The window is the part of a VGA raster that is the picture. Sync alone does not give it, since
 * designs with the same sync start their pictures in different places, so what is lit has a say. */
#pragma once

#include "picture/capture/vga_field.h"

struct window {
    const struct video_mode *mode; /* NULL if none matches */
    int period, lines;             /* of the raster */
    int clocks_per_pixel;
    int x, y; /* in clocks after hsync, and lines after vsync */
    int width, height;
    bool has_seen_light;
    bool x_is_proven, y_is_proven; /* a picture has filled it from side to side */
};

/* All that is known when a window is chosen. */
struct evidence {
    const struct field *field;
    int lines; /* in a frame */
    bool lines_are_guessed;
    int vsync_lines; /* -1 if not known */
    int start_lines; /* from the signal's start to its first vsync; 0 if not known */
    struct box lit, lit_or_unknown;
};

/* Adds what is lit in a raster. */
void evidence_add(struct evidence *evidence, const struct raster *raster);

/* The mode of a signal that has shown only one vsync, or NULL. `certain` asks that all that has
 * been measured be exactly as the mode has it. */
const struct video_mode *window_guess_mode(const struct capture_settings *settings,
                                           const struct evidence *evidence, bool certain);

struct window window_choose(const struct capture_settings *settings,
                            const struct evidence *evidence);
/* Moves the window if a later frame proves it wrong, which each axis allows once. */
void window_review(struct window *window, const struct capture_settings *settings,
                   const struct evidence *evidence);

/* Whether the raster holds every pixel of the window. */
bool window_is_covered(const struct window *window, const struct raster *raster);
/* NULL if the picture would be past the size limit. */
struct frame *window_crop(const struct window *window, const struct raster *raster);
/* The whole raster, with sync and blanking marked. NULL if it would be past the size limit. */
struct frame *window_show_raster(const struct window *window, const struct raster *raster);
/* Fills in timing->stray. */
void window_find_stray(const struct window *window, const struct raster *raster,
                       struct timing *timing);
