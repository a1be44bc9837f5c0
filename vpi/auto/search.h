/* Finds the design that +gamevpi.auto takes its picture from, and where in it the video is. */
#pragma once

#include "auto/video_pins.h"

/* A module with this parameter is a stub, whose inputs do not have their true widths. */
#define STUB_MARK "gamevpi_is_stub"

struct video_location {
    handle_t design;
    bool is_driven;       /* it is a top-level module with ports, and so has no testbench */
    bool is_known_design; /* it is one of designs/, and so needs no video pins */
    bool has_no_video;    /* its screen is a device, or it has only a board */
    handle_t scope;       /* where the video is: the design, or an instance inside it */
    struct video_pins video_pins;
};

/* The caller frees the video pins. */
bool search_for_video(struct video_location *location, const struct options *plusargs,
                      struct error *error);

/* The clock that makes the video, where that is a signal inside the design; or NULL. */
handle_t search_for_pixel_clock(const struct video_location *location);
