/* The files that the command carries within it: stand-ins, and the Verilator model's driver. The
 * Makefile makes the list. */
#pragma once

struct embedded {
    const char *name, *text;
};

/* Ends in an empty row. */
extern const struct embedded embedded_files[];
/* The name must be in the list. */
const char *embedded_text(const char *name);
