/* What the first bytes that a design sends to a panel show about it. */
#pragma once

#include "devices/displays/panel.h"

enum { LONGEST_SET_UP = 1024 };

struct spi_byte {
    struct logic bits;
    bool is_data;
    uint64_t time;
};

struct set_up {
    struct spi_byte bytes[LONGEST_SET_UP];
    int count;
};

/* Whether pixels have begun, or there is no room for more. */
bool set_up_is_over(const struct set_up *set_up);
/* How many of the commands that nearly every design sends it has. */
int set_up_count_usual(const struct set_up *set_up);
/* The controller to which some of its commands are special, or NULL. */
const struct controller *set_up_find_controller(const struct set_up *set_up);
