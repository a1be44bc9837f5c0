/* A set of strings, each with a number and a pointer. A zeroed struct is empty and ready to use. */
#pragma once

#include <stdint.h>

struct name_entry {
    const char *name;
    int64_t number;    /* the caller's; 0 at first */
    const void *value; /* the same; NULL at first */
    struct name_entry *earlier;
};

struct name_set {
    void *tree;
    struct name_entry *latest;
};

/* NULL if the name is not in the set. */
struct name_entry *name_set_find(const struct name_set *set, const char *name);
/* The name's entry, made if there was none. */
struct name_entry *name_set_add(struct name_set *set, const char *name);
void name_set_add_all(struct name_set *set, const struct name_set *other);
void name_set_free(struct name_set *set);
