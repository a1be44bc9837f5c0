/* Each record is the letter of its part, a text and a NUL. */
#include "io/programs/brief.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/files/file.h"

static const char variable[] = "GAMEVPI_BRIEF";

enum { MAX_BYTES = 64 << 20 };

bool brief_start(const char *path, struct error *error)
{
    setenv(variable, path, 1);
    return file_write(path, &(struct text){0}, error);
}

char *brief_switch(const char *path)
{
    char *before = getenv(variable) ? memory_copy_string(getenv(variable)) : NULL;
    if (path)
        setenv(variable, path, 1);
    else
        unsetenv(variable);
    return before;
}

void brief_add(enum brief_part part, const char *text)
{
    brief_add_all(part, &(struct words){.items = (char **)&text, .count = 1});
}

void brief_add_all(enum brief_part part, const struct words *texts)
{
    const char *path = getenv(variable);
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file)
        return;
    for (int i = 0; i < texts->count; i++)
        fprintf(file, "%c%s%c", (char)part, texts->items[i], '\0');
    fclose(file);
}

struct words brief_read(enum brief_part part)
{
    return brief_read_file(getenv(variable), part);
}

struct words brief_read_file(const char *path, enum brief_part part)
{
    struct text records = {0};
    struct words texts = {0};
    if (path)
        file_read(path, MAX_BYTES, &records, &(struct error){""});
    for (size_t at = 0; at < records.length; at += strlen(records.data + at) + 1)
        if (records.data[at] == (char)part)
            WORDS_ADD(&texts, records.data + at + 1);
    text_free(&records);
    return texts;
}
