/* The contents of a Verilog memory, with words of any width, from the lowest address up. */
#pragma once

#include <stddef.h>

#include "base/logic.h"

enum { BIT_MEMORY_MAX_BITS = 1 << 27 };

struct bit_memory {
    int words, word_bits;
    char *digits; /* '0', '1', 'x' or 'z'; each word as it is printed, top bit first */
};

/* Every bit starts as 0. */
struct bit_memory bit_memory_new(int words, int word_bits);
void bit_memory_free(struct bit_memory *memory);

static inline char *bit_memory_word(const struct bit_memory *memory, int word)
{
    return memory->digits + (size_t)word * (size_t)memory->word_bits;
}

/* These read and write `count` bits of a word, at most 32, from bit `low` upwards. */
struct logic bit_memory_get(const struct bit_memory *memory, int word, int low, int count);
void bit_memory_set(struct bit_memory *memory, int word, int low, int count, uint32_t value);
