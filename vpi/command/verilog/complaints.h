/* Reads what the compilers say of a design that they refuse. */
#pragma once

#include "base/words.h"

struct complaint {
    char *path, *words;
    int line;
};

struct complaints {
    struct complaint *items;
    int count;
};

/* The errors that have a place, in order. */
struct complaints complaints_read(const char *said);
/* Of two refusals, the one error that is most likely the design's own fault, with its line of
 * source. NULL if neither has a place. `is_verilators` tells whose it is. */
char *complaints_choose(const char *of_icarus, const char *of_verilator, bool *is_verilators);
