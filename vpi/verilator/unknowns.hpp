// Gives each X in a model a value: 0 in the run, and something else in a twin. The model notes
// whether it has used one, since only then is such a twin needed.
#pragma once

#include <string>

#include "verilated.h"

namespace
{

bool x_level, x_varies;
bool has_met_x, has_met_wider_x;

void wake_all();

// The command puts one of these around each use of the variables that Verilator makes for an X.
// They hold all ones in a twin. met_x is for an X of one bit or of more than 64, and for a constant
// that has some known bits. met_wider_x is for the rest.
template <class Bits> inline Bits &met_x(Bits &bits)
{
    has_met_x = true;
    return bits;
}

// The value must be the same throughout a time step, or logic might never settle.
template <class Bits> inline Bits met_wider_x(Bits ones)
{
    has_met_x = has_met_wider_x = true;
    if (VL_LIKELY(!x_varies))
        return ones;
    wake_all();
    QData mixed = (Verilated::threadContextp()->time() + 1) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    return ones & (mixed ^ mixed >> 32);
}

// Verilator cuts a quotient to its width afterwards.
template <class Bits> inline Bits x_if_zero(Bits divisor, Bits quotient)
{
    return VL_UNLIKELY(divisor == 0) ? met_wider_x<Bits>(Bits(0) - x_level) : quotient;
}

template <class Wide, class Quotient>
inline Quotient x_if_zero(int bits, const Wide &divisor, Quotient quotient)
{
    bool is_zero = true;
    for (int i = 0; i < VL_WORDS_I(bits); i++)
        is_zero &= divisor[i] == 0;
    for (int i = 0; is_zero && i < VL_WORDS_I(bits); i++)
        quotient[i] = EData(0) - met_x(x_level);
    return quotient;
}

// The command gives each of Verilator's divisions the prefix GUARDED_.
#define GUARD_NARROW(name, Bits)                                                                   \
    inline Bits GUARDED_##name(int bits, Bits dividend, Bits divisor)                              \
    {                                                                                              \
        return x_if_zero<Bits>(divisor, name(bits, dividend, divisor));                            \
    }
#define GUARD(name)                                                                                \
    GUARD_NARROW(name##_III, IData)                                                                \
    GUARD_NARROW(name##_QQQ, QData)                                                                \
    template <class Out, class A, class B>                                                         \
    inline auto GUARDED_##name##_WWW(int bits, Out &&out, const A &dividend, const B &divisor)     \
    {                                                                                              \
        return x_if_zero(bits, divisor, name##_WWW(bits, out, dividend, divisor));                 \
    }
GUARD(VL_DIV)
GUARD(VL_DIVS)
GUARD(VL_MODDIV)
GUARD(VL_MODDIVS)

// These serve command/guards/indices.c.
template <int place> QData gamevpi_kept;

inline QData gamevpi_refuse_index(const std::string &file, int line)
{
    vl_fatal(file.c_str(), line, "",
             "an index is out of range, at a place where Verilator cannot do as Icarus does");
    return 0;
}

inline IData gamevpi_check_index(int index, int low, int high, const std::string &file, int line)
{
    return index < low || index > high ? gamevpi_refuse_index(file, line) : index;
}

} // namespace

// Some versions pick an X's bits at random, whatever level they have been told to start bits at.
#define VL_RAND_RESET_ASSIGN_I VL_RAND_RESET_I
#define VL_RAND_RESET_ASSIGN_Q VL_RAND_RESET_Q
#define VL_RAND_RESET_ASSIGN_W VL_RAND_RESET_W
