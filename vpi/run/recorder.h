/* Frames into files: one PNG, numbered PNGs, a GIF or an MP4. */
#pragma once

#include "run/screen.h"

#define RECORDER_DEFAULT_PATH "frame_%04d.png"

/* Writes one PNG, with scale= applied. A %d in the path is the frame's number. */
void recorder_save(struct site *site, const struct frame *frame, const char *pattern,
                   const struct options *options);
/* The same under the default name; a second picture with that number gets a suffix. */
void recorder_save_unnamed(struct site *site, const struct frame *frame,
                           const struct options *options);
/* Records every frame from now on. */
void recorder_start(struct site *site, struct screen *screen, const char *pattern,
                    const struct options *options);
