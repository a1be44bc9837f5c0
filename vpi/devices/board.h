/* The board that the devices sit on. It gives them real time and a way to drive the design's pins,
 * with a testbench or without, and lists what the strip under the picture shows. */
#pragma once

#include "io/inputs/keys.h"
#include "run/screens/screen.h"
#include "watch/hierarchy.h"

enum { MAX_SHOWN_BUTTONS = 12 };

struct board {
    struct sink sink; /* private */
    struct run *run;

    /* With no testbench, the driver sets the inputs. This returns false if the pin is no input. */
    bool (*set_input)(void *driver, struct pin pin, bool level);
    void *driver;

    double ticks_a_second;
    bool has_guessed_rate; /* the clock's rate is a guess, which a known video mode corrects */
    const struct video_mode *mode;
    int senders; /* devices that have yet to send something for a key */

    /* Each may be NULL, or empty. */
    struct digits *digits;
    struct leds *leds;
    struct serial *serial;
    struct button *switches[MAX_SWITCHES], *buttons[MAX_SHOWN_BUTTONS];
    int switch_count, button_count;
    struct button *reset;
    struct button *latest_button; /* the head of a list of all buttons, shown or not */
};

/* The first call makes the board. With no timescale, a unit of time is a nanosecond. */
struct board *board_of(struct run *run);
/* Lets the screen's video mode correct a guessed rate. */
void board_follow(struct board *board, struct screen *screen);

/* Converts seconds to ticks. The result is at least 1. */
uint64_t board_ticks(const struct board *board, double seconds);
/* The design gets the level at a moment that does not race with its clock. */
void board_drive(struct board *board, struct pin pin, bool level);
/* Runs the deferred call after this long, unless the run is over. */
void board_wait(const struct board *board, double seconds, struct deferred *deferred);
