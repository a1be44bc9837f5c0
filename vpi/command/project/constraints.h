/* The rates of clock pins, as an .xdc, .sdc, .ucf, .lpf or .pcf states them; and the package pins
 * of an .xdc. */
#pragma once

#include "base/name_set.h"
#include "base/words.h"

struct constraints {
    struct name_set *rates, *package_pins; /* as struct project_file has them */
    struct words groups, pins; /* a .ucf puts a pin in a group, and gives that the period */
};

void constraint_read(struct constraints *constraints, const struct words *line);
