/* A panel's memory and its glass, which the controllers share.
 *
 * A picture is shown as the usual module would be held: upright if the design's orientation is a
 * rotation of the glass, and mirrored if it is not. Brightness and gamma are not modelled. */
#pragma once

#include "devices/displays/surface.h"

enum { PANEL_MAX_ARGUMENTS = 32, PANEL_LARGEST_SIDE = 320, PANEL_CONTROLLERS = 5 };

/* An address counts from `first` to `last`, and then wraps round. */
struct address {
    int first, last, now;
};

/* Advances the address, and returns whether it wrapped round. */
static inline bool address_step(struct address *address)
{
    bool wraps = address->now++ >= address->last;
    address->now = wraps ? address->first : address->now;
    return wraps;
}

/* How an address is mapped to a place in the memory: exchanged first, and then mirrored. */
struct orientation {
    bool exchanges, mirrors_x, mirrors_y;
};

/* Which COM pin of an OLED's controller drives each row. */
struct com_pins {
    int rows;       /* how many are driven; 0 for an LCD */
    bool alternate; /* the rows take turns between the pins on the left and those on the right */
    bool swaps_sides;
};

struct panel {
    struct surface surface;
    const struct controller *controller;
    uint64_t time; /* of the byte that is being taken */

    /* The controller keeps these. */
    struct box glass; /* the part of the memory that is seen */
    struct orientation orientation;
    bool is_on, is_asleep, is_inverted, swaps_red_and_blue, is_all_lit;
    bool is_ips; /* its glass shows true colours only with inversion on */
    bool has_bgr_glass, reverses_sources, reverses_levels, lacks_supply;
    struct com_pins com_pins;
    uint8_t address_mode;        /* as 36h has set it */
    int scroll_top, scroll_rows; /* the part of the memory that scrolls */
    int scroll;                  /* how many rows further up that part is shown */
    struct address column, row;
    int addressing; /* the SSD1306's addressing mode */
    int color_bits; /* how many bits are sent for a pixel, on the other controllers */
    bool is_vertical, fills;
    bool scans_upward; /* the glass shows the last row of the memory first */
    int command, argument_count, arguments_due;
    uint8_t arguments[PANEL_MAX_ARGUMENTS];
    struct logic pixel; /* the bits of an unfinished pixel */
    int pixel_bits;

    /* spi.c sets these. */
    struct box given_glass; /* by addresses; empty if there is no size= */
    int given_ips;          /* -1 if there is no ips= */

    /* panel.c keeps these. */
    bool has_written;
    bool has_written_low; /* a pixel has been written below the middle of the memory */
    bool is_view_fixed;
    struct orientation view_orientation; /* as at the first frame */
    bool is_reported[1 << 8];
};

struct controller {
    const char *name;
    int width, height;
    bool is_mirrored; /* the usual module's glass is wired in mirror image */
    void (*reset)(struct panel *panel);
    void (*take_command)(struct panel *panel, uint8_t byte);
    void (*take_data)(struct panel *panel, struct logic byte);
};

extern const struct controller ili9341, st7789, st7735, ssd1306, ssd1331;
/* In the order of panel='s choices. */
extern const struct controller *const panel_controllers[PANEL_CONTROLLERS];

void panel_set_controller(struct panel *panel, const struct controller *controller);
/* What the glass shows; NULL while it has yet to be turned on. */
struct frame *panel_view(struct surface *surface);
/* Reports a fault once for each `which`. That fails a run with checks. */
void panel_report_fault(struct panel *panel, uint8_t which, const char *text);
/* dcs.c. Whether a window has the size of a module that no other controller has. */
bool is_size_of_st7789_alone(int columns, int rows);

/* --- For the controllers --- */

/* Forgets the glass's size and which way up it is shown, so that both are found again. */
void panel_start_anew(struct panel *panel);
/* Writes to the place that an address is mapped to. */
void panel_write(struct panel *panel, int column, int row, pixel_t color);
/* For a controller whose modules come in several sizes: makes this box of addresses the glass,
 * unless a pixel has been written. Returns whether it did. A size that the user has given replaces
 * it at the first pixel. */
bool panel_fit_glass(struct panel *panel, struct box addresses);
/* Takes in a byte of colour. True, with the colour, if that completes a pixel of 8, 12, 16 or 24
 * bits; the last has 6 bits in each byte. */
bool panel_take_color(struct panel *panel, struct logic byte, int bits, pixel_t *color);
/* For a controller whose arguments come as commands. `by_count[n]` lists the commands that take n
 * arguments, or is NULL. Returns true when the command has all of them. */
bool panel_gather_command(struct panel *panel, uint8_t byte,
                          const char *const by_count[PANEL_MAX_ARGUMENTS + 1]);
/* Reports, once for each command, that it is not modelled. That fails a run with checks. */
void panel_refuse_command(struct panel *panel);
