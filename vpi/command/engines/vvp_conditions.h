/* Makes a compiled Icarus design ask the plugin whenever a condition is X. */
#pragma once

#include "base/text.h"

/* `function` is one of those in icarus/unknowns.c. */
struct text vvp_ask_about_x(const char *compiled, const char *function);
