/* Values are worked out up to 64 bits at a time, however wide a net is. */
#pragma once

#include "base/logic.h"
#include "base/number.h"

/* Some neighbouring bits of a net, within one word. */
struct bits {
    int net;
    int width;
    int64_t offset;
};

static inline bool bits_same(struct bits a, struct bits b)
{
    return a.net == b.net && a.offset == b.offset && a.width == b.width;
}

static inline struct logic logic_unknown(int width)
{
    return (struct logic){0, low_bits(width)};
}

static inline struct logic logic_part(struct logic value, int offset, int width)
{
    return (struct logic){value.bits >> offset & low_bits(width),
                          value.unknown >> offset & low_bits(width)};
}

/* Puts a part into the whole, whose bits at that offset must still be 0. */
static inline void logic_put(struct logic *whole, int offset, struct logic part)
{
    whole->bits |= part.bits << offset;
    whole->unknown |= part.unknown << offset;
}
