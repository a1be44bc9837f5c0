// The types and helpers that a model's stepping.h uses. The command writes that file: see
// command/engines/stepping/stepping.h.
#pragma once

#include <cstring>

#include "model.h"

#define IN_LINE __attribute__((always_inline)) inline
#define SET_APART __attribute__((noinline))
#define SELDOM_RUN __attribute__((noinline, cold))
#define STAY_AWAKE(flag, value) (awake.add(flag), (value))

namespace
{

using Root = Vtop___024root;

// A set of triggers, or of the flags of groups.
template <int count> struct Bits {
    QData words[count];

    IN_LINE void add(int bit)
    {
        words[bit / 64] |= 1ULL << bit % 64;
    }

    IN_LINE bool any() const
    {
        QData all = 0;
#pragma GCC unroll 8
        for (int i = 0; i < count; i++)
            all |= words[i];
        return all;
    }

#define OPERATOR(sign)                                                                             \
    IN_LINE Bits operator sign(Bits other) const                                                   \
    {                                                                                              \
        _Pragma("GCC unroll 8") for (int i = 0; i < count; i++) other.words[i] =                   \
            words[i] sign other.words[i];                                                          \
        return other;                                                                              \
    }
    OPERATOR(|)
    OPERATOR(&)
    OPERATOR(^)
#undef OPERATOR

    IN_LINE bool operator==(Bits other) const
    {
        return !(*this ^ other).any();
    }

    IN_LINE Bits without(Bits other) const
    {
        return *this ^ (*this & other);
    }
};

constexpr bool includes(int wanted, int kind)
{
    return wanted == kind || wanted == SOURCES_OF_ALL_KINDS;
}

template <class Word> IN_LINE bool differ(const Word &a, const Word &b)
{
    return memcmp(&a, &b, sizeof a) != 0;
}

template <int queue> CData is_filled;

// Verilator 5.052 searches the arms of a `case` one by one, and a sprite's ROM may have thousands.
template <int place, int bits, class Arms> IN_LINE IData find_arm(IData value, const Arms &arms)
{
    if constexpr (bits > 20) {
        return VL_MATCHMASKED_I(bits, value, arms);
    } else {
        static IData after_arms[1 << bits];
        IData &after = after_arms[value & ((1 << bits) - 1)];
        if (VL_UNLIKELY(!after))
            after = VL_MATCHMASKED_I(bits, value, arms) + 1;
        return after - 1;
    }
}
#define VL_MATCHMASKED_I(bits, value, arms) find_arm<__COUNTER__, bits>(value, arms)

} // namespace
