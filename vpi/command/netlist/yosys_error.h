/* Turns an error in yosys's log into a message with the user's own file and line. */
#pragma once

#include "base/text.h"

/* The one file that yosys reads. */
#define YOSYS_INPUT "design.v"

/* `text` has the lines of that file, with their `line marks. */
char *yosys_error_explain(const char *log, const struct text *text);
