// The functions that the design calls through $c, where the command has rewritten its source.
#pragma once

#include <initializer_list>
#include <utility>

#include "files.hpp"

namespace
{

inline model_value gamevpi_value()
{
    return {model_value::VALUE_UNKNOWN};
}

inline model_value gamevpi_value(const std::string &text, int = 0, bool = false)
{
    return {model_value::VALUE_TEXT, 0, false, {}, text.c_str()};
}

inline model_value gamevpi_value(double real, int, bool)
{
    model_value value = {model_value::VALUE_REAL};
    value.real = real;
    return value;
}

template <class Bits> model_value gamevpi_value(const Bits &bits, int width, bool is_signed)
{
    if constexpr (std::is_integral<Bits>::value)
        return {model_value::VALUE_BITS, width, is_signed, {static_cast<uint64_t>(bits)}};
    else if constexpr (std::is_pointer<Bits>::value)
        return {model_value::VALUE_BITS, width, is_signed, {}, bits};
    else
        return {model_value::VALUE_BITS, width, is_signed, {}, &bits};
}

inline IData gamevpi_enrol(int number, bool exists, const std::string &scope,
                           std::initializer_list<model_value> values)
{
    return exists ? host.enrol(number, scope.c_str(), values.begin()) : 0;
}

__attribute__((noinline)) IData gamevpi_call(int number, std::initializer_list<model_value> values)
{
    return reach_host().call(number, values.begin());
}

inline IData gamevpi_urandom(IData random)
{
    seeds[1] = latest_seed;
    return random ^ 0x80000000U;
}

// gamevpi_delay leaves a delay's true length here. The command puts `true_delay |` before the
// length that Verilator has computed, and so the operator replaces that.
struct {
    double ticks_a_second, ticks = -1;

    uint64_t operator|(uint64_t worked_out)
    {
        return ticks < 0 ? worked_out : static_cast<uint64_t>(std::exchange(ticks, -1) + 0.5);
    }
} true_delay;

// A negative delay never ends.
inline IData gamevpi_delay(double seconds)
{
    true_delay.ticks = seconds < 0 ? 0x1p62 : seconds * true_delay.ticks_a_second;
    return 1;
}

inline bool gamevpi_is_copy()
{
    return host.is_copy();
}

} // namespace
