/* A screen is a series of frames, numbered from 0. Its source makes them. Its sinks (recordings,
 * the window, watching checks) hear of each one, and ask for the picture only if they need it. */
#pragma once

#include "picture/capture/capture.h"
#include "picture/draw.h"
#include "run/checks/check.h"

struct screen;
struct source;

/* Any of the functions but `explain` may be NULL. */
struct source_kind {
    /* Brings the source up to the present moment, which may deliver frames. */
    void (*catch_up)(struct source *source);
    /* Returns what the screen shows, for a source that draws on demand or changes its frames after
     * delivery. It is valid until the next call, and NULL if there is no correct picture to show.
     * `palette` may be NULL. */
    const struct frame *(*picture)(struct source *source, const struct palette *palette);
    /* The frame being drawn, or NULL. The caller frees it. */
    struct frame *(*preview)(const struct source *source, const struct palette *palette);
    struct progress (*progress)(const struct source *source);
    /* True, with the reason, if a newer frame should have replaced the latest by now. */
    bool (*is_stale)(const struct source *source, struct text *why);
    /* Says why there is no picture, or no further frame. */
    void (*explain)(const struct source *source, struct text *why);
    /* Adds lines that name the source of an X which the pins had at this time, if they had one. */
    void (*name_x_source)(const struct source *source, uint64_t time, struct text *text);
    /* An earlier frame of a source that draws on demand, or NULL. The caller frees it. */
    struct frame *(*recall)(const struct source *source, int64_t number);
    /* For the $draw_ tasks. `caller` identifies the call in the testbench. */
    void (*draw)(struct source *source, const struct figure *figure, const void *caller);
    void (*end_drawing)(struct source *source);
};

struct source {
    const struct source_kind *kind;
    struct screen *screen;
    handle_t scope; /* the module with the signals behind its pixels; NULL unless it samples pins */
    const struct wiring *wiring; /* the pins that it samples, or NULL */
    const char *signals;         /* for GTKWave: full names, one a line */
    bool has_sync;               /* it decodes sync signals, and reports their timing */
    bool needs_period;           /* frames wait until a whole period has been measured */
    bool is_board;               /* the design has no picture, and the strip stands for one */
    bool gives_way;        /* where no screen is named, one that the testbench makes is preferred */
    int64_t timeout;       /* as timeout= gives it, or 0 */
    double ticks_a_second; /* if gamevpi runs the clocks, and knows their rates; or 0 */
    bool has_other_clock;  /* its samples do not come at the rate of the design's clock pin */
    int colors;            /* how many a palette= needs, or 0 if it takes none */
};

/* Any of the functions may be NULL. */
struct sink {
    void (*frame)(struct sink *sink, struct screen *screen);
    void (*timing)(struct sink *sink, const struct timing *timing);
    void (*pulse)(struct sink *sink, struct screen *screen); /* every so many clocks */
    void (*vsync)(struct sink *sink, struct screen *screen); /* at each edge of it */
    void (*held_back)(struct sink *sink); /* frame 0 has ended, and will come with frame 1 */
    void (*close)(struct sink *sink, struct screen *screen);
    /* For a sink that shows or compares frames: whether skip= or every= leaves out the latest. */
    bool (*leaves_out)(const struct sink *sink, const struct screen *screen);
    bool comes_first, comes_last; /* its place in the order in which sinks are called */
    struct sink *next;
};

struct screen {
    struct run *run;
    char *name;
    struct call_site *site;
    struct source *source;
    struct sink *sinks;
    int64_t frames;
    struct frame *latest; /* NULL for a source that draws on demand */

    int64_t limit;          /* the run finishes after this many frames, or 0 */
    bool limit_is_optional; /* the frames that were asked for have come, so the rest need not */
    bool is_counted;        /* the testbench has the count, and may be waiting for it */
    bool timing_is_checked;
    const struct video_mode *mode_taken; /* what a monitor would take unusual sync for, or NULL */
    bool is_optional;                    /* nothing has asked for its frames, so it may give none */
    bool checks_all_frames;              /* even frames that every output leaves out are checked */
    struct text hidden_x; /* why pixels of the latest frame are X, where the pins were not */
    /* A twin keeps a checksum of the samples since the latest frame or reset, up to the time
     * `until`. */
    struct {
        bool is_kept;
        uint32_t sum;
        uint64_t until;
    } history;
    bool is_held_in_reset; /* the reset button is down, so the clock may stop */
    /* If this is set, it is asked about each frame first. One that it drops is not counted. */
    bool (*drops)(void *dropper, const struct frame *frame);
    void *dropper;
    bool is_delivering;
    bool is_explained; /* at the close: the reason for missing frames has been reported already */

    /* Private. */
    struct frame *with_strip;
    struct frame **queue; /* frames that came together with the latest, and wait their turn */
    int queue_count;
    uint64_t delivered_at;
    struct call_site *limit_site;
    struct call_site *checked_by; /* the call that has checked the latest frame, or NULL */
    int remarks;
    bool has_discarded_last; /* the source's last frame was dropped, or lay past the limit */
    bool has_reported_stall;
};

/* screen_list.c. NULL, after an error, if the name is taken or there are too many. `name` may be
 * NULL. */
struct screen *screen_new(struct call_site *site, const char *name, struct source *source);
/* With no name, returns the only screen, or else the only one that does not give way. */
struct screen *screen_find(const struct run *run, const char *name, struct error *error);

void screen_add_sink(struct screen *screen, struct sink *sink);
/* Whether some sinks show or compare frames, and all of them leave out the latest. */
bool screen_leaves_out(const struct screen *screen);
/* Finishes the run after this many frames, and fails it if they do not come. */
void screen_limit(struct screen *screen, struct call_site *site, int64_t frames);
void screen_close(struct screen *screen);

/* --- For sources --- */

/* Takes over a frame, which is NULL from a source that draws on demand. */
void screen_deliver(struct screen *screen, struct frame *frame);
/* Call every few hundred clocks. */
void screen_pulse(struct screen *screen);
void screen_mark_vsync(struct screen *screen);
/* Reports that no frame is to be expected. This ends a run that is waiting for one. */
void screen_stall(struct screen *screen);
void screen_remark(struct screen *screen, const char *text);
/* Passes all that a capture reports to the screen. */
struct capture_listener screen_listener(struct screen *screen);

/* Whether the run cannot end without more frames. */
static inline bool screen_is_awaited(const struct screen *screen)
{
    return (screen->limit || screen->is_counted) && screen->run->ending == ENDING_NONE;
}

/* --- For tasks and sinks (screen_picture.c). A picture is valid until the next call. --- */

/* The latest frame in colour, whatever has happened since; or NULL. `palette` may be NULL. */
const struct frame *screen_picture(struct screen *screen, const struct palette *palette);
/* The frame being drawn, in colour; or NULL. The caller frees it. */
struct frame *screen_preview(const struct screen *screen, const struct palette *palette);
/* The current frame, to show or save. NULL, after an error, if there is none or the signal has
 * stopped. */
const struct frame *screen_frame_to_show(struct screen *screen, struct call_site *site,
                                         const struct palette *palette);
/* The same, for a check. A broken frame is a failure, and gives NULL. */
const struct frame *screen_frame_to_check(struct screen *screen, struct call_site *site,
                                          const struct palette *palette);
/* The picture, which may be NULL, with the board's strip under it if there is one. */
const struct frame *screen_add_strip(struct screen *screen, const struct frame *picture);
/* The same, but only if +gamevpi.strip asks for it in files. */
const struct frame *screen_as_saved(struct screen *screen, const struct frame *picture);
/* The shape of one pixel of a picture: by aspect=, or else as a monitor would show it. */
struct aspect screen_pixel_aspect(const struct screen *screen, const struct frame *picture,
                                  const struct options *options);
/* The best picture of this moment on the run's main screen, for a failure; or NULL. It delivers no
 * frame. The caller frees it. */
struct frame *screen_snapshot(const struct run *run);

/* False, after an error, if a palette is given that the screen cannot take. */
bool screen_takes_palette(const struct screen *screen, struct call_site *site,
                          const struct palette *palette);
/* For a sink that got no frames: an error, unless the reason has been reported. */
void screen_fail_empty(struct screen *screen, struct call_site *site, const char *what);

/* What screen.c and screen_picture.c share. */
void screen_catch_up(struct screen *screen);
void screen_fail_broken(struct screen *screen, struct call_site *site);
