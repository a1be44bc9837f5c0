/* Finds a signal's line in the sources. A simulator knows only the line of its module. */
#pragma once

#include "base/text.h"
#include "run/host.h"

/* Adds "file:line" and then `ending`, for the first line of the module that has the signal's name,
 * and `also` unless that is NULL. Adds nothing if there is none. */
void declaration_add_place(struct text *text, handle_t signal, const char *also,
                           const char *ending);
