/* All that gamevpi prints goes through here. Each call is one message; its later lines are
 * indented. */
#pragma once

#include "base/text.h"

void log_always(const char *format, ...) PRINTF_LIKE(1);
/* Starts with "gamevpi: ", is kept for the reports, and is silenced by +gamevpi.quiet. */
void log_note(const char *format, ...) PRINTF_LIKE(1);

/* A status line that the next message replaces. Only a terminal gets one. */
bool log_has_status_line(void);
void log_status(const char *status);
