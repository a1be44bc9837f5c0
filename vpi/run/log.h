/* All that gamevpi prints goes through here. Each call is one message; its later lines are
 * indented. */
#pragma once

#include "run/run.h"

void log_always(struct run *run, const char *format, ...) PRINTF_LIKE(2);
/* Prints what the user asked for, such as a pixel's cause. It starts with "gamevpi: ", and is kept
 * for the reports. */
void log_answer(struct run *run, const char *format, ...) PRINTF_LIKE(2);
/* The same for what nobody asked for. +gamevpi.quiet silences a note, and so does --watch if the
 * run before had the same one. */
void log_note(struct run *run, const char *format, ...) PRINTF_LIKE(2);
/* Whether --watch silences a note with these words. */
bool log_is_repeated(const struct run *run, const char *words);

/* Adds words to a text as they would be printed: for a user of the command, +gamevpi.NAME becomes
 * --NAME. */
void log_add_words(const struct run *run, struct text *text, const char *words);

/* Adds a line that suggests +gamevpi.zero, unless that is on already. */
void log_advise_zero(const struct run *run, struct text *text);

/* A status line that the next message replaces. Only a terminal gets one. */
bool log_has_status_line(const struct run *run);
void log_status(struct run *run, const char *status);
