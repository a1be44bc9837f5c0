/* A take is all that one frame of a run is compared by. The command first runs a netlist or a
 * reference, in silence, and that run stores its takes in a folder. The user's run then reads them.
 * One build of gamevpi does both, within one command, so the format is not fixed. */
#pragma once

#include "devices/digits.h"
#include "run/screens/screen.h"

/* What the board shows. */
struct board_view {
    struct readout digits;   /* their count is 0 if the board has none */
    struct glyph_sets shown; /* all that each digit has shown since the frame before */
    struct digit_levels digit_levels;
    bool are_digits_scanned;
    bool stands_alone; /* the design has no picture */
    int led_count;
    int leds[LOGIC_MAX_BITS]; /* each one's brightness, from the right; X and Z count as 0 */
};

/* How fast the design runs. */
struct take_rates {
    double clock_hz; /* of the main clock pin */
    bool is_guessed;
    bool has_unknown_pll; /* it has a clock wrapper whose settings are missing */
    double line_seconds;  /* 0 if the picture has no lines */
};

/* The kinds of pins that the video comes from. */
struct take_pins {
    bool are_outputs; /* they are outputs of a design with no testbench; set only in a stored take 0
                       */
    bool has_hsync;
    int blanking_count;
    bool is_blanking_named_low, has_data_enable;
    struct blanking_seen blanking_seen;
};

struct take {
    struct frame *picture; /* NULL if the design has none */
    struct text values;    /* of digits, and of pins if it has no picture: lines "NAME is VALUE" */
    struct board_view board;
    struct take_rates rates;
    struct take_pins pins;
};

/* The screen's latest frame, which the caller frees. */
struct take take_now(struct screen *screen, bool may_have_strip);
/* False if the folder has no take of this number. */
bool take_read(const char *folder, int64_t number, struct take *take);
/* The same for the board alone, which is much quicker. */
bool take_read_board(const char *folder, int64_t number, struct board_view *board);
void take_free(struct take *take);
int64_t takes_count(const char *folder);

/* In a run that the command has started for its takes, stores each frame of this screen. In any
 * other run it does nothing. */
void takes_store(struct run *run, struct screen *screen);
