/* A list of strings, which it owns. A zeroed struct is empty and ready to use. */
#pragma once

#include <stdbool.h>

struct words {
    char **items; /* ends in NULL once it has any, as a program's arguments do */
    int count;
};

/* Takes over the string. */
void words_add(struct words *words, char *word);
/* Adds copies of strings, up to a NULL. */
void words_add_copies(struct words *words, const char *const *strings);
#define WORDS_ADD(words, ...) words_add_copies((words), (const char *const[]){__VA_ARGS__, NULL})
void words_add_all(struct words *words, const struct words *others);
/* Adds the words of a line, up to one that starts a comment with # or //. A word may be in quotes,
 * or in Tcl's braces. */
void words_add_line(struct words *words, const char *line);
/* Splits a list at any of the separators, and adds the parts that are not empty. */
void words_add_split(struct words *words, const char *list, const char *separators);
bool words_have(const struct words *words, const char *word);
void words_free(struct words *words);
