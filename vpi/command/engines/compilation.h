/* Compiles the C++ that Verilator has written into a shared library, which is cached by that
 * C++. */
#pragma once

#include "command/engines/engine.h"

/* One compilation, from Verilog to a library. */
struct compilation {
    struct build *build;
    char *folder;          /* where the generated files are */
    struct words compiler; /* the command, with the flags that the runtime and the model share */
    struct text recipe;    /* all that the next build depends on */
    bool has_delays, has_several_roots, may_divide_by_zero;
    bool unrolls_far;      /* Verilator's limits on unrolling loops are raised. */
    const char *why_plain; /* why the model needs plain eval(), or NULL */
    struct error error;
};

/* Writes a file into the folder, and adds it to the recipe. */
bool compilation_write(struct compilation *compilation, const char *name, const struct text *text);
/* Runs a tool. If the tool fails, its output is added to the build's `said`. */
bool compilation_run(struct compilation *compilation, struct words *arguments, const char *folder,
                     struct text *said);
/* Returns the library's path, or NULL. */
char *compilation_build(struct compilation *compilation);
