/* The life cycle that VGA and data-enable capture share. A decoder says only how its lines are
 * measured and where its picture lies.
 *
 *   scan_feed.c    follows the pins, and cuts the signal into fields
 *   scan_lock.c    learns the signal's shape, and turns each field into a frame
 *   scan_weave.c   makes one frame of two interlaced fields
 *   scan_watch.c   notices a signal that has stopped, and says why there is no frame
 *
 * Every period is a frame, good or broken. A lead-in is a frame if it holds a whole picture. Only
 * a reset that was seen turns a period that does not fit into a lead-in.
 */
#pragma once

#include "picture/capture/field.h"

struct scan;

struct decoder {
    const char *line_name;   /* what the user calls the line signal */
    int fewest_changes;      /* of the line signal, for a lead-in to be worth measuring */
    bool counts_blank_lines; /* the line signal pulses in vertical blanking too, as hsync does */

    void (*measure)(const struct scan *scan, struct field *field);
    /* Whether a period has exactly the totals of a mode from the table, or of the given one. */
    bool (*is_standard)(const struct scan *scan, const struct field *period);
    /* How many lines of picture a field shows. */
    int (*picture_lines)(const struct scan *scan, const struct field *field);
    /* Chooses the picture's size and place. `lead_in` may be NULL. */
    void (*lock)(struct scan *scan, const struct field *period, const struct field *lead_in);
    /* The field's picture, once the scan is locked. A broken period gives what it has; any other
     * field gives NULL unless it holds all of the picture. */
    struct frame *(*picture)(struct scan *scan, const struct field *field, struct timing *timing);
    /* The same before the lock. Unless `must_be_sure`, the likeliest reading will do. */
    struct frame *(*guess)(struct scan *scan, const struct field *field, bool must_be_sure,
                           struct timing *timing);
    /* Whether a guess that must be sure would give a picture of this closed field. */
    bool (*is_sure)(struct scan *scan, const struct field *field);
    /* The picture so far, or NULL. */
    struct frame *(*preview)(const struct scan *scan, const struct field *field);
    /* How many lines are expected in all, or 0 if that is not known. */
    int (*expected_lines)(const struct scan *scan, const struct field *field);
};

/* What one of the two signals has done so far. */
struct activity {
    enum level level, last_known;
    int64_t changes; /* between 0 and 1 */
    int64_t changed_at;
};

enum { SCAN_MAX_HELD = 4 };

struct scan {
    struct capture capture;
    const struct decoder *decoder;
    struct trace trace;
    int settling_clocks; /* for which colour may go on after the line signal's last edge */

    /* Kept by scan_feed.c. */
    uint32_t pins;
    struct activity line, vsync;
    int64_t line_edges[3]; /* the clocks of the line signal's latest changes, the newest first */
    bool is_in_reset;
    uint64_t reset_began_at; /* the time at which the latest reset began */
    uint64_t reset_time;     /* the same, for the latest reset that has ended */
    struct field current;
    struct field ended; /* it is closed, but its lagging colour has yet to arrive */
    int64_t next_checkup;
    /* These count changes of the line signal, not clocks, so they stand still during a reset. */
    int64_t field_began, last_field_changes, vsync_began, vsync_lasted, reset_began;
    /* These find the frames of a data enable that comes with no vsync. */
    int64_t rose_at, longest_line;
    int gaps;

    /* Kept by scan_lock.c. */
    bool is_locked;
    struct shape shape;               /* the shape that is locked */
    struct shape last_shape;          /* the shape of the latest period */
    int repeats;                      /* periods in a row with the lock's number of lines */
    struct field held[SCAN_MAX_HELD]; /* fields that wait for the lock */
    int held_count;
    int fruitless_fields; /* how many have ended since a picture was delivered */
    bool has_reported_wide_pixels;
    bool does_not_fit; /* the options put the picture outside the raster */

    /* Kept by scan_weave.c. */
    bool is_interlaced;
    int last_phase;            /* the vsync_phase of the latest period */
    int last_lines[3];         /* the lines in the latest periods, the newest first */
    struct frame *first_field; /* a field's picture that waits for the other field, or NULL */

    /* These describe the latest frame, and show when the next is overdue. */
    const struct video_mode *mode;
    int64_t frame_clocks, delivered_at;
    int64_t alive_at; /* the clock of the latest vsync, or change of the reset */
    uint64_t frame_ticks;
    const char *lapse; /* why the frame is out of date, or NULL */
};

void scan_init(struct scan *scan, const struct decoder *decoder,
               const struct capture_settings *settings);

/* scan_lock.c */

/* Takes over a field that has ended. */
void scan_take_field(struct scan *scan, struct field *field);
/* Delivers the picture of a field that is still open, if that is complete. */
void scan_offer_early(struct scan *scan, struct field *field, int64_t end);
/* Delivers the pictures of held fields, by guessing at the lock. */
void scan_guess_held(struct scan *scan, bool must_be_sure);
void scan_drop_held(struct scan *scan);
bool scan_fits_lock(const struct scan *scan, const struct field *period);

/* scan_weave.c */

/* Whether two periods, of which the first had this phase, are interlaced fields. */
bool scan_finds_interlace(struct shape first, int first_phase, const struct field *second);
/* Reports fields whose lengths alternate, with nothing to set them half a line apart. */
void scan_follow_period(struct scan *scan, const struct field *period);
/* Takes over a field's picture. Returns a frame, or NULL while it waits for the other field. */
struct frame *scan_weave(struct scan *scan, struct frame *picture);
void scan_drop_first_field(struct scan *scan);

/* scan_watch.c */

/* Sends the listener a fault of timing as it happens. */
void scan_report(const struct scan *scan, struct timing timing);
/* Reports a signal that has stopped. While it runs, a change of mode is given time. */
void scan_watch_for_silence(const struct scan *scan, uint64_t now, bool is_running);
/* Reports what is wrong with the lines of a period that no vsync has ended yet. */
void scan_watch_open_period(const struct scan *scan);
bool scan_is_stale(const struct capture *capture, uint64_t now, struct text *why);
bool scan_syncs_look_swapped(const struct scan *scan);
void scan_explain(const struct capture *capture, struct text *why);
struct progress scan_progress(const struct capture *capture);
struct frame *scan_preview(const struct capture *capture);

/* A measured copy of a field, cut off at `end`. The caller frees it. */
static inline struct field scan_measure(const struct scan *scan, struct field field, int64_t end)
{
    field.end = end;
    field.lines = field.pulses = NULL;
    field_free(&field);
    scan->decoder->measure(scan, &field);
    field.shape.has_half_line = field.is_opened && field.is_closed && !field.shape.is_uneven &&
                                field_is_half_line(&field, end - field.start);
    if (field.shape.has_half_line)
        field.shape.lines = (int)((end - field.start) / field.shape.line_clocks);
    return field;
}
