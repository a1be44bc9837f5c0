/* How a design's signals make up the samples of a capture. */
#pragma once

#include "run/screens/video_source.h"
#include "watch/hierarchy.h"

/* The places in a sampled word. The coordinates have a second word. */
enum {
    WIRE_COLOR = 0,
    WIRE_LINE = 32, /* hsync, the data enable, or `valid` */
    WIRE_VSYNC,
    WIRE_RESET,
    WIRE_PIXEL_ENABLE, /* clocks at which it is 0 are not sampled */
    WIRE_BLANKING,     /* a second blanking pin takes the place after this one */
    WIRE_X = 64,
    WIRE_Y = 96,
};

/* Some bits of a signal, and the place that they go to. */
struct tap {
    handle_t signal;
    int from, width, to;
    bool is_inverted;
};

enum { MAX_TAPS = 40 };

struct wiring {
    enum video_kind kind;
    handle_t clock;
    handle_t scope; /* the design, or the testbench around it */
    struct tap taps[MAX_TAPS];
    int tap_count;
    struct color_format format;
    bool resets_once; /* after its first pulse, the reset's pin may have another use */
};

/* Takes the slice's low bits, as many as it has or the place can hold. */
void wiring_add(struct wiring *wiring, struct slice slice, int to);
void wiring_add_reset(struct wiring *wiring, struct pin reset, bool is_active_low);
/* The signal that goes to this place, or NULL. */
handle_t wiring_signal(const struct wiring *wiring, int to);

/* Each of these adds the colour and chooses its format, from format= and palette= where it can. */
bool wiring_add_color(struct wiring *wiring, const struct slices *color, const char *usual_format,
                      const struct options *options, struct error *error);
/* A channel that has no slices is dark. */
bool wiring_add_channels(struct wiring *wiring, const struct slices channels[3],
                         const struct options *options, struct error *error);
/* Adds the syncs as well. */
bool wiring_add_tiny_vga(struct wiring *wiring, handle_t uo_out, const struct options *options,
                         struct error *error);

/* Adds the reset that reset= names, or else the scope's signal with a usual name, if it has one. */
bool wiring_find_reset(struct wiring *wiring, handle_t scope, const struct options *options,
                       struct error *error);
/* Goes by reset_active= if that is given, or else by the signal's name. */
bool reset_is_active_low(handle_t reset, const struct options *options);
