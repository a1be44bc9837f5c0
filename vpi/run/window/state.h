/* The files of the window share these declarations. They use counts of frames, not numbers: a count
 * of 1 shows frame 0. */
#pragma once

#include "io/inputs/keys.h"
#include "io/programs/viewer_link.h"
#include "run/inspector.h"
#include "run/past.h"
#include "run/window/window.h"

enum { WINDOW_STRIP_WIDTH = 640 };

/* What the user has asked for. It passes to the process that takes over when the run goes back. */
struct playback {
    int64_t target;   /* the count of frames that a seek is heading for, or 0 */
    int64_t furthest; /* the count of frames that the game has reached */
    bool is_paused, starts_afresh;
    struct box outline;
    bool is_held[KEY_COUNT];
    bool is_flipped[KEY_COUNT]; /* switches that were clicked while the game stood still */
    bool has_played;            /* a key was pressed, even if going back has undone that */
    double playing_seconds;
    int64_t frames_played;
};

struct window {
    struct sink sink;
    struct run *run;
    struct call_site *site;
    struct screen *screen;
    struct options options;
    struct palette palette; /* empty if none is given */
    struct child viewer;
    bool is_open;

    struct playback playback;
    struct text note;
    /* These hold the first line of each failure. */
    struct text all_failures; /* includes those that going back has undone */
    struct text own_failures; /* only those that this process has counted */

    /* Kept by questions.c. */
    struct cause cause; /* of the pixel that is outlined; the note starts with its lines */
    char *command;      /* the command line that explains the same pixel */
    struct painting painting;
    char *painted;          /* the path of the signal that is painted, or NULL */
    struct box saved_pixel; /* the pixel that was chosen before --watch restarted, or empty */

    int clicked_key; /* of the button that the mouse holds, or KEY_NONE */

    /* These are in seconds of wall time. */
    double sound_seconds, wall_seconds; /* recent sound and wall time, as decaying sums */
    double due_at;                      /* when the next frame should be shown */
    double frame_at;                    /* when the run went on from the last one */
    double shown_at;                    /* when anything was last shown */

    /* Kept by rewind.c. */
    struct past *past; /* NULL if there can be no checkpoints */
    int terminal; /* a duplicate of standard output, from which that is restored after silencing */
    bool is_silenced;
};

/* window.c. If `picture` is NULL, the viewer keeps the one that it has. */
void window_show(struct window *window, const struct frame *picture);
const struct frame *window_latest(struct window *window);
/* Replaces the note, and drops the painting, outline and cause that belong to it. `text` may be
 * NULL. */
void window_set_note(struct window *window, const char *text);

/* questions.c. They are about the latest frame, while the game is paused. */
void questions_explain(struct window *window, int x, int y);
/* For a click at this row and column of the note. */
void questions_choose(struct window *window, int64_t row, int64_t column);
/* Takes a signal's path or PAINT_LINES. If that is painted already, the paint is taken away. */
void questions_paint(struct window *window, const char *path);
void questions_forget(struct window *window);

/* controls.c. Handles what the user does, until this time on run_wall_time's clock. */
void controls_poll_until(struct window *window, double time);
/* Waits for as long as the game is paused. */
void controls_wait(struct window *window);

/* rewind.c */
void rewind_begin(struct window *window);
/* Call when the target has been reached. */
void rewind_arrive(struct window *window);
/* Moves to this count of frames. If it cannot, the note says why. */
void rewind_seek(struct window *window, int64_t frames);
/* The game goes on from here, and what came after is forgotten. */
void rewind_play_from_here(struct window *window);
void rewind_end_silence(void *window);
void rewind_end(struct window *window);
