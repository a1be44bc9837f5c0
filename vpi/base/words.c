#include "base/words.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

void words_add(struct words *words, char *word)
{
    if (!words->items)
        GROW(words->items, 0);
    GROW(words->items, words->count + 1);
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void words_add_copies(struct words *words, const char *const *strings)
{
    for (; strings && *strings; strings++)
        words_add(words, memory_copy_string(*strings));
}

void words_add_all(struct words *words, const struct words *others)
{
    words_add_copies(words, (const char *const *)others->items);
}

void words_add_line(struct words *words, const char *line)
{
    static const char blanks[] = " \t\r\n";
    line += strspn(line, blanks);
    while (*line && *line != '#' && !string_starts_with(line, "//")) {
        const char *closing = NULL;
        if (strchr("\"'{", *line))
            closing = strchr(line + 1, *line == '{' ? '}' : *line);
        const char *start = closing ? line + 1 : line;
        const char *end = closing ? closing : line + strcspn(line, blanks);
        words_add(words, memory_copy_start(start, (size_t)(end - start)));
        line = closing ? end + 1 : end;
        line += strspn(line, blanks);
    }
}

void words_add_split(struct words *words, const char *list, const char *separators)
{
    list += strspn(list, separators);
    while (*list) {
        size_t length = strcspn(list, separators);
        words_add(words, memory_copy_start(list, length));
        list += length + strspn(list + length, separators);
    }
}

bool words_have(const struct words *words, const char *word)
{
    for (int i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

void words_free(struct words *words)
{
    for (int i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (struct words){0};
}
