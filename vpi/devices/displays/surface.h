/* A screen with a memory of its own, which a design writes in any order, and which is shown 60
 * times a second. While the design is writing all of it anew, the frame waits for that pass to end,
 * so that no picture is torn. Under a testbench, each whole pass is a frame, however soon it comes.
 */
#pragma once

#include "devices/board.h"

struct surface;

struct surface_kind {
    /* What the glass shows of the memory, or NULL while it has yet to be turned on. */
    struct frame *(*view)(struct surface *surface);
    void (*explain)(const struct surface *surface, struct text *why);
    /* Writes what the device has held back. `is_asked` means that a task wants the picture now. May
     * be NULL. */
    void (*catch_up)(struct surface *surface, bool is_asked);
};

struct surface {
    struct source source;
    const struct surface_kind *kind;
    struct board *board;
    struct frame *memory; /* it keeps the time of each pixel */
    int shown_pixels;     /* how many make a whole pass; the device may change this */

    /* Private. */
    uint32_t pass;                    /* the number of the pass that is under way */
    uint32_t *passes;                 /* for each pixel, the pass that last wrote it */
    int written;                      /* how many pixels this pass has written */
    int first, previous;              /* the first pixel of this pass, and the latest one */
    int origin;                       /* where the first whole pass began */
    bool is_overdrawn, has_restarted; /* signs that the design draws figures, and does not scan */
    bool is_dirty, allows_unknown;
    struct frame *whole; /* the view as the latest pass ended, until it is delivered */
    uint64_t written_at, delivered_at, polls_at;
    struct deferred poll, wake;
};

/* The device sets `kind`, `board`, `memory` and `shown_pixels` first. It reads name=, timeout= and
 * unknown= from the options. It returns NULL after an error, which ends the run. */
struct screen *surface_start(struct surface *surface, struct call_site *site,
                             const struct options *options);
/* Writes a visible pixel. One outside the memory is dropped. */
void surface_write(struct surface *surface, int x, int y, pixel_t color, uint64_t time);
/* Writes a pixel that is not shown, and so does not count towards a pass. */
void surface_keep(struct surface *surface, int x, int y, pixel_t color, uint64_t time);

/* For a design that has no picture: a screen that shows the strip, and so gives the run frames. */
struct screen *surface_show_board(struct board *board, struct call_site *site);
