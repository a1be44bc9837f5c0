/* Splits a vendor's text file into statements and words. Nothing in it is run.
 *
 *     set p 20; create_clock -period $p [get_ports {a b}]     Tcl: .qsf, .xdc, .sdc, .pcf
 *     NET "clk" PERIOD = 20 ns;                               .ucf, .lpf, .cst
 *
 * The first gives `create_clock`, `-period`, `20` and `[get_ports {a b}]`: Tcl's variables and
 * `expr` are worked out, and any other command in brackets stays one word. */
#pragma once

#include "base/words.h"

struct statement {
    struct words words;
    int line;
    bool is_in_body; /* of an `if` or a loop, so it may never run */
};

struct script {
    struct statement *items;
    int count;
};

enum dialect { DIALECT_TCL, DIALECT_SEMICOLONS };

struct script script_read(const char *text, enum dialect dialect);
