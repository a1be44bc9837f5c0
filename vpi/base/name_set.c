#include "base/name_set.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"

static int by_name(const void *left, const void *right)
{
    const struct name_entry *a = left, *b = right;
    return strcmp(a->name, b->name);
}

struct name_entry *name_set_find(const struct name_set *set, const char *name)
{
    struct name_entry *const *node = tfind(&(struct name_entry){name}, &set->tree, by_name);
    return node ? *node : NULL;
}

struct name_entry *name_set_add(struct name_set *set, const char *name)
{
    struct name_entry *entry = name_set_find(set, name);
    if (!entry) {
        entry = NEW(struct name_entry);
        entry->name = memory_copy_string(name);
        entry->earlier = set->latest;
        set->latest = entry;
        tsearch(entry, &set->tree, by_name);
    }
    return entry;
}

bool name_set_add_new(struct name_set *set, const char *name)
{
    const struct name_entry *latest = set->latest;
    name_set_add(set, name);
    return set->latest != latest;
}

void name_set_add_all(struct name_set *set, const struct name_set *other)
{
    for (const struct name_entry *entry = other->latest; entry; entry = entry->earlier)
        name_set_add(set, entry->name);
}

void name_set_free(struct name_set *set)
{
    while (set->tree) {
        struct name_entry *root = *(struct name_entry **)set->tree;
        tdelete(root, &set->tree, by_name);
        free((char *)root->name);
        free(root);
    }
    set->latest = NULL;
}

static void index_rows(struct word_table *table)
{
    for (int row = 0; row < table->count; row++) {
        struct words words = {0};
        words_add_split(&words, table->rows[row] ? table->rows[row] : "", " ");
        for (int i = 0; i < words.count; i++)
            name_set_add(&table->words, words.items[i])->number = row;
        words_free(&words);
    }
}

int word_table_find(struct word_table *table, const char *word, int otherwise)
{
    if (!table->words.latest)
        index_rows(table);
    const struct name_entry *entry = name_set_find(&table->words, word);
    return entry ? (int)entry->number : otherwise;
}
