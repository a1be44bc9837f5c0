/* A capture turns signals into frames: one sample in on every clock, sometimes a frame out.
 *
 *     struct capture *capture = vga_capture_new(&settings);
 *     capture->listener = (struct capture_listener){...};
 *     for (each clock) capture->kind->clock(capture, &sample, time);
 *     capture->kind->flush(capture);
 */
#pragma once

#include "base/logic.h"
#include "picture/capture/timing.h"
#include "picture/frame.h"

struct sample {
    pixel_t color;
    enum level hsync, vsync, enable;
    struct logic x, y;
};

enum polarity { POLARITY_GUESS, POLARITY_LOW, POLARITY_HIGH };

/* What the user has said. Whatever is zero is found from the signals. */
struct capture_settings {
    struct video_mode mode;
    int width, height;
    int clocks_per_pixel;
    bool has_origin;
    int origin_x, origin_y; /* clocks after hsync's leading edge, lines after vsync's */
    enum polarity hsync, vsync;
    bool has_delay;
    int delay; /* clocks by which the colour lags */
    bool whole_raster;
    bool is_scan;      /* pixels never come as a drawing on top of the frame before */
    bool needs_timing; /* give no frame until a whole period of vsync has been measured */
    int64_t patience;  /* clocks without a frame, after which a hopeless signal is reported */
};

struct capture_listener {
    void *context;
    void (*frame)(void *context, struct frame *frame); /* the listener owns it */
    void (*remark)(void *context, const char *text);
    void (*timing)(void *context, const struct timing *timing); /* once for each frame */
    void (*stalled)(void *context); /* no frame is to be expected; `explain` says why */
};

struct progress {
    int line, lines; /* `lines` is 0 while it is not known */
};

struct capture;

struct capture_kind {
    void (*clock)(struct capture *capture, const struct sample *sample, uint64_t time);
    /* Gives up a picture that is complete, without waiting for the sync that confirms it. */
    void (*flush)(struct capture *capture);
    /* Says why no frame has come. */
    void (*explain)(const struct capture *capture, struct text *why);
    struct progress (*progress)(const struct capture *capture);
    /* The frame being drawn, as far as it has come, or NULL. The caller frees it. */
    struct frame *(*preview)(const struct capture *capture);
    void (*free)(struct capture *capture);
};

struct capture {
    const struct capture_kind *kind;
    struct capture_settings settings;
    struct capture_listener listener;
};

/* Reads hsync, vsync and color. */
struct capture *vga_capture_new(const struct capture_settings *settings);
/* Reads enable, vsync and color. */
struct capture *de_capture_new(const struct capture_settings *settings);
/* Reads enable, x, y and color. The size must be given. */
struct capture *pixel_capture_new(const struct capture_settings *settings);
/* Drops the frame being drawn, as after a reset. */
void pixel_capture_restart(struct capture *capture);

/* Reports a departure if a vsync is long overdue. `frame_clocks` is 0 while it is not known. */
void capture_expect_vsync(const struct capture *capture, const struct video_mode *mode,
                          int64_t waited, int64_t frame_clocks);
void capture_remark(const struct capture *capture, const char *format, ...) PRINTF_LIKE(2);
