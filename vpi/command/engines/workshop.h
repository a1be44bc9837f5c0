/* Turns the C++ that Verilator has written into a shared library. That C++ is the key to the cache.
 */
#pragma once

#include "command/engines/engine.h"

/* One compilation, from Verilog to a library. */
struct workshop {
    struct build *build;
    char *folder;          /* of the generated files */
    struct words compiler; /* with the flags that both the runtime and the model need */
    struct text recipe;    /* all that the next build depends on */
    bool has_delays, unrolls_far, has_several_roots;
    bool may_divide_by_zero;
    const char *why_plain; /* why the model needs plain eval(), or NULL */
    struct error error;
};

/* Writes a file into the folder, and adds it to the recipe. */
bool workshop_write(struct workshop *shop, const char *name, const struct text *text);
/* Runs a tool. If the tool fails, its output is added to the build's. */
bool workshop_run(struct workshop *shop, struct words *arguments, const char *folder,
                  struct text *said);
/* Returns the library's path, or NULL. */
char *workshop_build(struct workshop *shop);
