/* Frames into files: one PNG, numbered PNGs, a GIF or an MP4. */
#pragma once

#include "run/screens/screen.h"

#define RECORDER_DEFAULT_PATH "frame_%04d.png"

/* Writes one PNG. A %d in the path is the frame's number. With no pattern it gets the default name,
 * and a suffix if it is not the first picture of that frame. */
void recorder_save(struct call_site *site, const struct frame *frame, const char *pattern,
                   int scale);
/* Records every frame from now on. */
void recorder_start(struct call_site *site, struct screen *screen, const char *pattern,
                    struct frame_choice choice, const struct options *options);
