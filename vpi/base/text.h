/* A growing buffer of text or bytes, and helpers for plain strings. A zeroed struct is empty and
 * ready to use. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

struct text {
    char *data; /* ends in a NUL that `length` does not count; NULL until something is added */
    size_t length, capacity;
};

void text_add_bytes(struct text *text, const void *bytes, size_t count);
void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_add_va(struct text *text, const char *format, va_list arguments);
/* Adds to a comma-separated list. */
void text_add_item(struct text *text, const char *item);
/* Adds the word, in quotes if a shell would need them. */
void text_add_shell_word(struct text *text, const char *word);
/* Adds the string as a Verilog literal, with its quotes and escapes. */
void text_add_verilog_string(struct text *text, const char *string);
/* Replaces each occurrence of `old`, which must not be empty. */
void text_replace(struct text *text, const char *old, const char *replacement);
const char *text_string(const struct text *text);
void text_free(struct text *text);

/* A new string, which the caller frees. */
char *string_format(const char *format, ...) PRINTF_LIKE(1);
/* Changes the string in place, and returns it. */
char *string_lower_case(char *string);
bool string_starts_with(const char *string, const char *start);
/* Letter case is ignored, as it is in file extensions. */
bool string_ends_with(const char *string, const char *ending);
/* The position of `length` letters of `word` in a list, whatever their case; or -1. */
int words_find(const char *list, const char *separators, const char *word, size_t length);
/* Whether a list of words with spaces between them has this word, whatever its case. */
bool words_include(const char *list, const char *word);
/* Whether `length` letters of `word` give `meant`, which is in lower case, once at most one letter
 * is dropped, added, changed or swapped with its neighbour. */
bool string_is_typo_of(const char *word, size_t length, const char *meant);
/* The ending of an English noun for this count: "" or "s". */
const char *plural(long long count);
