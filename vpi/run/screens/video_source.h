/* A screen whose frames come from a capture. A feeder samples the signals for that capture. */
#pragma once

#include "run/screens/screen.h"

enum video_kind { VIDEO_VGA, VIDEO_DE, VIDEO_PIXELS };

struct video_source {
    struct source source;
    struct capture *capture;
    /* The feeder sets these. `flush` feeds the samples that it has gathered, and returns the pins'
     * present levels and the time. `name_x_source` is as in struct source_kind. */
    void (*flush)(void *feeder, uint32_t *pins, uint64_t *now);
    void (*name_x_source)(void *feeder, uint64_t time, struct text *text);
    void *feeder;
    bool has_standard_crop; /* another tool's golden is compared in the mode's standard crop */
    bool allows_unknown;
};

/* NULL after an error. `wired` has the settings that follow from the signals, and `options` the
 * rest. */
struct video_source *video_source_new(struct call_site *site, enum video_kind kind,
                                      struct capture_settings wired, const struct options *options);
/* For VIDEO_VGA and VIDEO_DE. */
void video_source_feed(struct video_source *video, const struct batch *batch);
