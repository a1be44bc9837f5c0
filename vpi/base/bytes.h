/* Searching and sampling lists of bytes, several at a time. */
#pragma once

#include <stdint.h>
#include <string.h>

/* Returns the first index in [from, to) whose byte differs from the one before it in the mask's
 * bits, or `to`. It reads up to a word past the end, and assumes a little-endian machine. */
static inline int bytes_find_change(const uint8_t *bytes, int from, int to, uint8_t mask)
{
    const uint64_t in_each_byte = UINT64_C(0x0101010101010101);
    uint64_t before = bytes[from - 1] * in_each_byte, word;
    for (; from < to; from += (int)sizeof word) {
        memcpy(&word, bytes + from, sizeof word);
        uint64_t changed = (word ^ before) & (mask * in_each_byte);
        if (changed) {
            from += __builtin_ctzll(changed) / 8;
            break;
        }
    }
    return from < to ? from : to;
}

typedef uint8_t bytes_vector __attribute__((vector_size(16)));

/* Returns the first index in [from, to) whose byte is not the one `stride` before it plus `step`,
 * in the mask's bits; or `to`. */
static inline int bytes_find_break(const uint8_t *bytes, int from, int to, int stride, uint8_t step,
                                   uint8_t mask)
{
    for (bytes_vector now, before; from + (int)sizeof now <= to; from += (int)sizeof now) {
        uint64_t halves[2];
        memcpy(&now, bytes + from, sizeof now);
        memcpy(&before, bytes + from - stride, sizeof before);
        now = (now ^ (before + step)) & mask;
        memcpy(halves, &now, sizeof halves);
        if (halves[0] | halves[1])
            break;
    }
    while (from < to && !((bytes[from] ^ (bytes[from - stride] + step)) & mask))
        from++;
    return from;
}

/* Copies `count` bytes that lie `stride` apart in `from`. */
static inline void bytes_gather(uint8_t *restrict to, const uint8_t *from, int count, int stride)
{
    int i = 0;
    for (; i + 4 <= count; i += 4, from += 4 * (size_t)stride) {
        const uint8_t four[] = {from[0], from[stride], from[2 * stride], from[3 * stride]};
        memcpy(to + i, four, sizeof four);
    }
    for (; i < count; i++, from += stride)
        to[i] = *from;
}
