/* The files that the command carries within it: stand-ins, and the Verilator model's driver. The
 * Makefile makes the list. */
#pragma once

struct embedded {
    const char *name, *text;
};

/* Ends in an empty row. */
extern const struct embedded embedded_files[];
/* The file must be one of them. */
const char *embedded_text(const char *name);
