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
/* Counts the commands in the set-up that nearly every design sends. */
int set_up_count_usual(const struct set_up *set_up);
/* Returns the controller whose own commands the set-up has most of, or NULL for a tie. */
const struct controller *set_up_find_controller(const struct set_up *set_up);
