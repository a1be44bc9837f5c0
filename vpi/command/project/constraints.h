/* Reads the rates of clock pins from an .xdc, .sdc, .ucf, .lpf or .pcf, and the package pins from
 * an .xdc or a .ucf:
 *
 *     create_clock -period 10 [get_ports clk]        NET "seg<0>" LOC = W7; */
#pragma once

#include "base/name_set.h"
#include "command/project/script.h"

struct constraints {
    struct clock_rate {
        char *pins; /* a name in lower case, in which * and ? are wildcards */
        double hz;  /* 0 if it cannot be read */
        int line;
    } * rates;
    int rate_count;
    struct name_set package_pins; /* in lower case; the value is the port or its bit */
};

void constraints_read(struct constraints *constraints, const struct script *script);
void constraints_add_rate(struct constraints *constraints, const char *pins, double hz, int line);
/* The pin's last constraint that could be read, or else its last that could not; or NULL. */
const struct clock_rate *constraints_rate_of(const struct constraints *constraints,
                                             const char *pin);
