// Replaces Verilator's functions for files and random numbers, in the model code that is included
// after this file.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>

#include "model.h"
#include "unknowns.hpp"

namespace
{

model_host host;
// Every call of the host goes through this.
const model_host &reach_host();

bool is_enrolling; // While this is set, nothing may print or write a file.
IData seeds[2];    // of $random, and of $urandom
IData latest_seed; // the seed that the latest $random has left

struct Memory {
    uint8_t *words;
    int width;
    int64_t lowest;
};

// This is the generator of IEEE 1364, so the numbers are the same as on Icarus.
inline IData uniform(IData &seed, int64_t least, int64_t most)
{
    seed = 69069 * (seed ? seed : 259341593) + 1;
    const double fraction = (1 + (seed >> 9) / 0x1p23) * (1 + 0x1p-23) - 1;
    const double value = fraction * static_cast<double>(most - least + 1) + least;
    return static_cast<IData>(
        std::max(least, static_cast<int64_t>(value >= 0 ? value : value - 1)));
}

inline IData random_signed(IData &seed = seeds[0])
{
    const IData value = uniform(seed, INT32_MIN, INT32_MAX);
    latest_seed = seed;
    return value;
}

inline IData random_unsigned(IData a, IData b, IData &seed = seeds[1])
{
    const int64_t least = std::min(a, b), most = std::max(a, b);
    return a == b ? a : uniform(seed, least + INT32_MIN, most + INT32_MIN) - INT32_MIN;
}

// A word takes 1, 2, 4 or 8 bytes, or else a multiple of 4, and the machine is little-endian.
void put_word(void *opaque, int64_t address, const char *digits)
{
    const Memory *memory = static_cast<Memory *>(opaque);
    const int width = memory->width, bytes = width <= 16 ? (width + 7) / 8 : (width + 31) / 32 * 4;
    uint8_t *word = memory->words + (address - memory->lowest) * bytes;
    memset(word, 0, bytes);
    for (int bit = 0; bit < width; bit++) {
        const char digit = digits[width - 1 - bit];
        word[bit / 8] |= (digit > '1' ? met_x(x_level) : digit - '0') << bit % 8;
    }
}

inline void read_memory(bool is_hex, int width, QData depth, int lowest, const std::string &name,
                        void *words, QData first, QData last)
{
    Memory memory = {static_cast<uint8_t *>(words), width, lowest};
    const int64_t highest = lowest + static_cast<int64_t>(depth) - 1;
    reach_host().fill(name.c_str(), is_hex, width, lowest, highest, first ? first : lowest,
                      last == ~0ULL ? highest : last, put_word, &memory);
}

inline std::string path_to_open(const std::string &name, const std::string &mode)
{
    char *found = reach_host().path(name.c_str(), mode.c_str());
    std::string path = found ? found : "";
    if (found && is_enrolling && mode[0] != 'r')
        path = "/dev/null";
    free(found);
    return path;
}

// An associative array has no size, so Verilator's own reader fills it.
template <class Array>
void read_memory(bool is_hex, int width, const std::string &name, Array &array, QData first,
                 QData last)
{
    VL_READMEM_N(is_hex, width, path_to_open(name, "r"), array, first, last);
}

} // namespace

#define VL_RANDOM_I random_signed
#define VL_RANDOM_SEEDED_II random_signed
#define VL_URANDOM_RANGE_I random_unsigned
#define VL_URANDOM_SEEDED_II(seed) random_unsigned(0, UINT32_MAX, seeds[1] = (seed))
#define VL_READMEM_N read_memory
#define VL_FOPEN_NN(name, mode) VL_FOPEN_NN(path_to_open(name, mode), mode)
#define VL_FOPEN_MCD_N(name) VL_FOPEN_MCD_N(path_to_open(name, "w"))
