/* A set of strings, which also serves as a map from them. A zeroed struct is empty and ready to
 * use. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct name_entry {
    const char *name;
    struct name_entry *earlier; /* the entry that was added before this one, or NULL */
    /* The rest is for the caller, and starts at zero. */
    int64_t number;
    unsigned flags;
    void *value;
};

struct name_set {
    void *tree;                /* for tsearch */
    struct name_entry *latest; /* starts the list of all the entries, newest first */
};

/* NULL if the name is not in the set. */
struct name_entry *name_set_find(const struct name_set *set, const char *name);
/* The name's entry, made if there was none. */
struct name_entry *name_set_add(struct name_set *set, const char *name);
/* Adds the name, and returns whether it is new. */
bool name_set_add_new(struct name_set *set, const char *name);
void name_set_add_all(struct name_set *set, const struct name_set *other);
void name_set_free(struct name_set *set);

/* Maps words to numbers. A row lists the words for its index, with spaces between, or is NULL. */
struct word_table {
    const char *const *rows;
    int count;
    struct name_set words; /* made at the first search */
};

/* The row that has the word, or `otherwise`. */
int word_table_find(struct word_table *table, const char *word, int otherwise);
