/* Reads -f FILE: a list of files and flags, as Icarus and Verilator take one.
 *
 *     +incdir+rtl  +define+SIM  -s top  $ROOT/rtl/top.v   // a comment */
#pragma once

#include "base/error.h"
#include "base/words.h"

/* Adds its words as the command's own arguments. With `is_relative`, as for -F, its paths start
 * from its own folder. */
bool list_file_read(struct words *arguments, const char *path, bool is_relative,
                    struct error *error);
