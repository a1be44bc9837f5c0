/* Finds which of a module's signals are its video, from their names and the plusargs. */
#pragma once

#include "base/names.h"
#include "watch/wiring.h"

enum role {
    ROLE_HSYNC,
    ROLE_VSYNC,
    ROLE_DE,
    ROLE_BLANK,
    ROLE_PIXEL_ENABLE,
    ROLE_R,
    ROLE_G,
    ROLE_B,
    ROLE_RGB,
    ROLE_TINY_VGA,
    ROLE_COUNT
};

struct video_pins {
    /* Most roles have one slice or none. Blanking may have two, and colour one for each bit. */
    struct slices roles[ROLE_COUNT];
    struct slice spare_hsync; /* the hsync pin, if the picture uses a data enable instead */
    struct text doubts;       /* a line for each role that is unfilled, or has several candidates */
};

/* Gives roles to the signals of `scope` that have this relation to it. Returns whether they look
 * like video at all. Names in plusargs are taken from `design`. */
bool video_pins_find(struct video_pins *video_pins, handle_t design, handle_t scope,
                     enum relation relation, const struct options *plusargs);
void video_pins_free(struct video_pins *video_pins);

/* The usual format for a colour bus of this width, or NULL for three equal channels. */
const char *video_pins_usual_format(int bits);
/* Fills in all of a wiring but its clock and reset. Adds " hsync=vga_hs ..." to `words`, as the
 * plusargs would say it. */
bool video_pins_wire(const struct video_pins *video_pins, handle_t design,
                     const struct options *options, struct wiring *wiring, struct text *words,
                     struct error *error);

/* The signals that fit the vocabulary best, and have at most so many bits. */
struct handles best_fits(const struct handles *signals, const struct vocabulary *vocabulary,
                         int most_bits);
bool role_fits(enum role role, const char *name);
/* Whether a signal of this name could be given any role. */
bool any_role_fits(const char *name);
bool has_signal_for(handle_t scope, enum relation relation, enum role role);
/* Adds a signal's name as seen from the design: "hs" or "vga.hs". */
void add_name_within(struct text *text, handle_t design, handle_t signal);
/* Whether it is an output of the design, or the command has found it wired straight to one. */
bool reaches_pin(handle_t design, handle_t signal);
void add_names(struct text *text, const struct handles *signals);
