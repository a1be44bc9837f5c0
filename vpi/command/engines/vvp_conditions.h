/* Makes a compiled Icarus design ask the plugin whenever a condition is X. */
#pragma once

#include "base/text.h"

/* Returns the edited assembly. Its questions are answered by icarus/unknowns.c. */
struct text vvp_ask_about_x(const char *compiled);
