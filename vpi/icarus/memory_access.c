#include "icarus/memory_access.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

int memory_lowest_address(vpiHandle memory)
{
    return (int)min64((int32_t)sim_read(vpi_handle(vpiLeftRange, memory)).bits,
                      (int32_t)sim_read(vpi_handle(vpiRightRange, memory)).bits);
}

bool memory_read(vpiHandle memory, int word_bits, struct bit_memory *contents, struct error *error)
{
    int words = vpi_get(vpiSize, memory);
    if ((int64_t)words * word_bits > BIT_MEMORY_MAX_BITS)
        return FAIL(error, "a memory of %d words of %d bits is past the limit of %d bits", words,
                    word_bits, BIT_MEMORY_MAX_BITS);
    *contents = bit_memory_new(words, word_bits);
    vpiHandle iterator = vpi_iterate(vpiMemoryWord, memory);
    int index = 0;
    for (vpiHandle word; (word = vpi_scan(iterator)); index++)
        strncpy(bit_memory_word(contents, index), sim_read_digits(word), (size_t)word_bits);
    return true;
}

void memory_write(vpiHandle memory, const struct bit_memory *contents)
{
    char *digits = memory_zeroed((size_t)contents->word_bits + 1, 1);
    int lowest = memory_lowest_address(memory);
    for (int index = 0; index < contents->words; index++) {
        memcpy(digits, bit_memory_word(contents, index), (size_t)contents->word_bits);
        sim_write_digits(vpi_handle_by_index(memory, lowest + index), digits);
    }
    free(digits);
}
