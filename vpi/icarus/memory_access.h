/* Whole Verilog memories, from the lowest address up. */
#pragma once

#include "base/error.h"
#include "icarus/simulator.h"
#include "picture/bit_memory.h"

int memory_lowest_address(vpiHandle memory);
/* False if it is past the size limit. */
bool memory_read(vpiHandle memory, int word_bits, struct bit_memory *contents, struct error *error);
/* Writes as many words as `contents` has. */
void memory_write(vpiHandle memory, const struct bit_memory *contents);
