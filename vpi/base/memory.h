/* Allocation that does not fail. Every size is checked against a stated limit before it gets
 * here, so running out is the machine's fault, and the top layer decides how the run ends. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define NEW(type) ((type *)memory_zeroed(1, sizeof(type)))

/* Makes room for one more item at items[count]. Capacity is implied: the next power of two. */
#define GROW(items, count) ((items) = memory_grow((items), (size_t)(count), sizeof *(items)))

/* Sets the function that is called when memory runs out. It must not return. */
void memory_on_exhausted(void (*handler)(void));

void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t count, size_t size);
void *memory_grow(void *items, size_t count, size_t size);
char *memory_copy_string(const char *string);
char *memory_copy_start(const char *string, size_t length);
