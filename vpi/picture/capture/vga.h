/* The state of the VGA decoder, which vga_capture.c and vga_guess.c share. */
#pragma once

#include "picture/capture/vga_window.h"

struct vga {
    struct capture capture;
    struct trace trace;
    struct field current;
    struct field pending; /* has no edges when there is none */
    struct window window, announced;
    enum { UNLOCKED, GUESSED, LOCKED } lock;
    int start_lines; /* from power-on to the first vsync; a later reset repeats it */

    /* Durations in changes of hsync, which do not pass in reset as clocks do. */
    int64_t field_began, vsync_began, previous_vsync_level_lasted;

    int64_t last_hsync_clock, last_vsync_clock, last_frame_clock, last_flush_clock;
    int fruitless_fields;
};

static inline int lines_of(int64_t clocks, const struct field *field)
{
    return (int)((clocks + field->period / 2) / field->period);
}

struct evidence vga_evidence(const struct vga *vga, const struct field *field, int lines);
/* Gives out the field's picture, if the raster holds all of it. */
void vga_deliver(struct vga *vga, struct field *field, const struct raster *raster, bool complete);

/* Locks on the field that one vsync has ended, which halves the wait for the first picture.
 * `certain` asks that all be exactly as a mode has it. Does nothing if there is a lock. */
void vga_guess_at_vsync(struct vga *vga, bool certain);
/* The same for a picture that is complete, though no vsync has followed it yet. */
void vga_guess_in_mid_field(struct vga *vga);
/* Measures the field so far, and finds the likeliest window for its lines. */
bool vga_likely_window(const struct vga *vga, struct field *field, struct window *window);
