#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void (*exhausted)(void) = abort;

void memory_on_exhausted(void (*handler)(void))
{
    exhausted = handler;
}

static void *checked(void *block)
{
    if (!block) {
        exhausted();
        abort();
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return checked(realloc(block, (count ? count : 1) * size));
}

void *memory_grow(void *items, size_t count, size_t size)
{
    if (items && (count & (count - 1)) != 0)
        return items;
    return memory_resize(items, 2 * count, size);
}

char *memory_copy_string(const char *string)
{
    return checked(strdup(string));
}

char *memory_copy_start(const char *string, size_t length)
{
    return checked(strndup(string, length));
}
