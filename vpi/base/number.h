/* Small arithmetic on whole numbers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t clamp64(int64_t value, int64_t low, int64_t high)
{
    return min64(max64(value, low), high);
}

static inline bool is_near(int64_t a, int64_t b, int64_t tolerance)
{
    return a - b <= tolerance && b - a <= tolerance;
}

static inline int common_divisor(int a, int b)
{
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A mask of the lowest `count` bits. */
static inline uint64_t low_bits(int count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline int64_t bits_as_signed(uint64_t value, int width)
{
    return (int64_t)(value >> (width - 1) & 1 ? value | ~low_bits(width) : value);
}

void sort_ascending(int64_t *values, int count);
/* Sorts the values, and returns the middle one, or 0 if there are none. */
int64_t median(int64_t *values, int count);

/* Reads decimal digits at *cursor and moves past them. False if there are none, or too many. */
bool number_scan(const char **cursor, int64_t *value);
