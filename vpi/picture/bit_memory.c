#include "picture/bit_memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct bit_memory bit_memory_new(int words, int word_bits)
{
    size_t bits = (size_t)words * (size_t)word_bits;
    char *digits = memory_resize(NULL, bits, 1);
    memset(digits, '0', bits);
    return (struct bit_memory){.words = words, .word_bits = word_bits, .digits = digits};
}

void bit_memory_free(struct bit_memory *memory)
{
    free(memory->digits);
    *memory = (struct bit_memory){0};
}

struct logic bit_memory_get(const struct bit_memory *memory, int word, int low, int count)
{
    const char *digits = bit_memory_word(memory, word) + memory->word_bits - low - count;
    return logic_from_digits(digits, (size_t)count);
}

void bit_memory_set(struct bit_memory *memory, int word, int low, int count, uint32_t value)
{
    char *lowest = bit_memory_word(memory, word) + memory->word_bits - 1 - low;
    for (int i = 0; i < count; i++)
        lowest[-i] = (value >> i & 1) ? '1' : '0';
}
