/* A row of LEDs. One that flickers faster than an eye can follow is dim. */
#pragma once

#include "devices/board.h"
#include "devices/bus.h"

enum { LED_FULL = 4, LED_UNKNOWN = -1 };

struct led {
    int brightness; /* from 0 to LED_FULL, or LED_UNKNOWN */
    bool is_green;
};

/* The LED on the right has the lowest bit. A pin's name says whether it is active low, or green. */
void leds_attach(struct board *board, const struct slices *pins);
int leds_count(const struct leds *leds);
struct led leds_read(const struct leds *leds, int index);
