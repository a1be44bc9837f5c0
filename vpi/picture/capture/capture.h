/* A capture turns signals into frames: a sample goes in for every clock, and frames come out
 * through a listener.
 *
 *     struct capture *capture = vga_capture_new(&settings);
 *     capture->listener = (struct capture_listener){...};
 *     while (running) scan_feed(capture, &batch);
 *     capture->kind->settle(capture, pins, now);
 *
 * Not modelled: composite sync, serial links such as TMDS, and a picture that has vsync
 * in the middle of it. Time is used only to stamp pixels and to notice a stopped clock.
 */
#pragma once

#include "base/logic.h"
#include "picture/capture/timing.h"
#include "picture/color.h"

/* The signals at one clock edge. */
struct sample {
    uint32_t color; /* in the capture's format */
    uint32_t pins;
};

enum {
    PINS_LINE_SHIFT = 0, /* the level of the line signal: hsync, the data enable, or `valid` */
    PINS_VSYNC_SHIFT = 2,
    PINS_IN_RESET = 1 << 4,
    PINS_COLOR_UNKNOWN = 1 << 5,
    PINS_BLANKING_SHIFT = 6, /* a bit for each of two blanking pins */
};

static inline uint32_t pins_of(enum level line, enum level vsync)
{
    return (uint32_t)line << PINS_LINE_SHIFT | (uint32_t)vsync << PINS_VSYNC_SHIFT;
}

static inline enum level pins_level(uint32_t pins, int shift)
{
    return (enum level)(pins >> shift & 3);
}

/* Samples from clock edges that are `period` ticks apart, the first of them at `time`. */
struct batch {
    const struct sample *samples;
    int count;
    uint64_t time, period;
};

enum polarity { POLARITY_GUESS, POLARITY_LOW, POLARITY_HIGH };

/* What the user has said. Whatever is zero is found from the signals. */
struct capture_settings {
    struct color_format format;
    bool vsync_is_optional; /* if vsync never pulses, `lacks_vsync` is turned on */
    bool lacks_vsync;       /* a long gap in the data enable ends a frame */
    int blanking_pins;      /* beside hsync and vsync: 0, 1 or 2 */
    struct video_mode mode;
    int width, height;
    int clocks_per_pixel;
    bool has_origin;
    int origin_x, origin_y; /* clocks after hsync's leading edge, lines after vsync's */
    enum polarity hsync, vsync;
    bool has_delay;
    int delay;          /* clocks by which the colour lags */
    bool shows_raster;  /* frames show the blanking and the sync pulses too */
    bool keeps_margins; /* each frame has its margins, and its first stray pixel */
    bool only_scans;    /* pixels are never plotted on top of the frame before */
    bool needs_period;  /* frames wait until a whole period of vsync has been measured */
    bool trusts_reset;  /* once locked, a reset counts even if the video runs on during it */
    int64_t timeout;    /* clocks without a frame, after which a dead signal is reported */
};

/* A signal that has yet to start gets longer: 100 ms of power-up delay at 120 MHz. */
enum { USUAL_TIMEOUT_CLOCKS = 2000000, POWER_UP_TIMEOUT_CLOCKS = 12000000 };

struct capture_listener {
    void *context;
    void (*frame)(void *context, struct frame *frame); /* the listener owns it */
    /* The latest frame was delivered before its period ended, and that period turned out broken. */
    void (*late_flaw)(void *context, const char *flaw);
    void (*remark)(void *context, const char *text);
    void (*timing)(void *context, const struct timing *timing);
    void (*stalled)(void *context);   /* no frame is to be expected; `explain` says why */
    void (*held_back)(void *context); /* frame 0 is whole, and waits only because of needs_period */
};

struct progress {
    int line, lines; /* `lines` is 0 while it is not known */
};

struct capture;

struct capture_kind {
    /* Delivers a picture that is complete, without waiting for the clock or the sync that would
     * end it. `pins` are the signals as they stand, which no clock has sampled yet. */
    void (*settle)(struct capture *capture, uint32_t pins, uint64_t now);
    /* True, with the reason, if a newer frame should have replaced the latest by now. */
    bool (*is_stale)(const struct capture *capture, uint64_t now, struct text *why);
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

/* A scan is video with vsync, and with hsync or a data enable. */
struct capture *vga_capture_new(const struct capture_settings *settings);
struct capture *de_capture_new(const struct capture_settings *settings);
void scan_feed(struct capture *capture, const struct batch *batch);

/* Pixels that come with their coordinates. The size must be given. */
struct capture *pixel_capture_new(const struct capture_settings *settings);
void pixel_capture_feed(struct capture *capture, struct sample sample, struct logic x,
                        struct logic y, uint64_t time);

/* The rest is for the decoders' own use. */
#define NO_FRAME_SINCE_RESET "no whole frame has come since the reset"
int64_t capture_timeout(const struct capture *capture, bool has_started);
void capture_remark(const struct capture *capture, const char *format, ...) PRINTF_LIKE(2);
