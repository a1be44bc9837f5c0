/* Reads the errors that Icarus and Verilator print for a design that does not compile:
 *
 *     top.v:12: error: ...        %Error-KIND: top.v:12:5: ... */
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

/* Lists the errors that name a file and a line, in order. */
struct complaints complaints_read(const char *said);
/* Takes the output of both compilers, and returns the one error that is most likely the design's
 * own fault, with its line of source. NULL if no error names a line. Sets `is_verilators` if the
 * error is Verilator's. */
char *complaints_choose(const char *of_icarus, const char *of_verilator, bool *is_verilators);
