/* A screen is a source of frames, numbered from 0. Its sinks (recordings, the window, watching
 * checks) hear of each one, and ask for the picture only if they need it. */
#pragma once

#include "designs/design.h"
#include "run/check.h"
#include "run/options.h"

enum { MAX_SCREENS = 16 };

struct screen;

/* Any of the functions may be NULL. */
struct sink {
    void (*frame)(struct sink *sink, struct screen *screen);
    void (*timing)(struct sink *sink, const struct timing *timing);
    void (*pulse)(struct sink *sink, struct screen *screen); /* every so many clocks */
    void (*close)(struct sink *sink, struct screen *screen);
    struct sink *next;
};

struct screen {
    char *name;
    struct site *site;
    const char *signals; /* for GTKWave: full names, one a line */

    /* The source. A known design may have a capture of its own. */
    struct capture *capture;
    struct design *design;
    struct frame *canvas;
    bool has_sync, is_tiny_vga, allows_unknown;
    /* Brings the source up to the present moment; may be NULL. */
    void (*catch_up)(struct screen *screen);
    void *source; /* for catch_up */

    int64_t frames;
    struct sink *sinks;
    struct site *design_site; /* of the check that the design's findings go to */
    bool timing_is_checked;
    bool is_explained; /* at the close: why frames are missing has been told already */

    /* Private. */
    struct frame *latest, *held, *view;
    struct palette latest_palette, view_palette;
    struct logic view_state[DESIGN_MAX_SIGNALS];
    uint64_t delivered_at;
    int remarks;
    int64_t limit, fruitless_pulses;
    struct site *limit_site;
    const struct video_mode *told_mode;
    unsigned told_departures;
    bool told_stall, is_delivering;
};

/* NULL, after an error, if the name is taken or there are too many. `name` may be NULL. */
struct screen *screen_new(struct site *site, const char *name);
void screen_use_capture(struct screen *screen, struct capture *capture);
void screen_use_design(struct screen *screen, struct design *design);

/* With no name, the only screen; a known design's gives way to one that the testbench made. */
struct screen *screen_find(const char *name, struct error *error);
int screen_count(void);
struct screen *screen_at(int index);

void screen_add_sink(struct screen *screen, struct sink *sink);
/* Finishes the run after this many frames, and fails it if they do not come. */
void screen_limit(struct screen *screen, struct site *site, int64_t frames);

/* Takes over a whole frame. */
void screen_deliver(struct screen *screen, struct frame *frame);
/* Sources call this every SCREEN_PULSE_CLOCKS clocks. */
void screen_pulse(struct screen *screen);
enum { SCREEN_PULSE_CLOCKS = 1024, SCREEN_TIMEOUT_CLOCKS = 2000000 };

/* The latest whole frame in colour, valid until the next call; or NULL. `palette` may be NULL. */
const struct frame *screen_picture(struct screen *screen, const struct palette *palette);
/* The same for a task: up to date, and an error if there is none. */
const struct frame *screen_picture_for(struct screen *screen, struct site *site,
                                       const struct options *options);
/* The frame being drawn, in colour; or NULL. The caller frees it. */
struct frame *screen_preview(const struct screen *screen, const struct palette *palette);

/* False, after an error, if palette= is given for a screen whose pixels are not indices. */
bool screen_takes_palette(const struct screen *screen, struct site *site,
                          const struct options *options);
/* A note about this screen. */
void screen_remark(struct screen *screen, const char *text);

/* For a sink that got no frames: an error, unless the reason has been told. */
void screen_fail_empty(struct screen *screen, struct site *site, const char *what);

void screens_close(void);
