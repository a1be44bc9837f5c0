/* Makes a compiled Icarus design ask the plugin whenever a condition is X. */
#pragma once

#include "base/text.h"

/* icarus/unknowns.c answers. */
struct text vvp_ask_about_x(const char *compiled);
