/* The keys that can be bound, numbered from 0. A board's reset and its switches are keys too. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum {
    KEY_NONE = -1,
    KEYBOARD_KEYS = 49,
    KEY_RESET = KEYBOARD_KEYS,
    FIRST_SWITCH,
    MAX_SWITCHES = 32,
    KEY_COUNT = FIRST_SWITCH + MAX_SWITCHES
};

struct key_codes {
    const char *name;
    uint16_t set_2;    /* a PS/2 keyboard's make code, with the E0 of an extended key */
    uint8_t usb;       /* 0 for a modifier, which a USB report has elsewhere */
    const char *typed; /* what a terminal sends */
};

extern const struct key_codes key_codes[KEYBOARD_KEYS];

/* Letter case is ignored. KEY_NONE, with an error that lists the keys, if there is no such key. */
int key_named(const char *name, struct error *error);
/* Valid until the next call. */
const char *key_name(int key);

static inline bool key_is_on_keyboard(int key)
{
    return key < KEYBOARD_KEYS;
}

static inline bool key_is_switch(int key)
{
    return key >= FIRST_SWITCH;
}
