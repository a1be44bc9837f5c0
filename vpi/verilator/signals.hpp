// Lists a model's signals for the host. The command writes ports.h and state.h, from the headers
// that Verilator has generated.
#pragma once

#include <cstring>
#include <type_traits>

#include "verilated_syms.h"

// See stepping_avoid_stalls.
__attribute__((always_inline)) inline IData widen(IData value)
{
    return value;
}

// Optimising what runs only once would take much of the time of a build.
#undef VL_ATTR_COLD
#ifdef __clang__
#define VL_ATTR_COLD __attribute__((optnone, noinline))
#else
#define VL_ATTR_COLD __attribute__((optimize("O0"), noinline))
#endif

#include "whole_model.h"

namespace
{

struct Pins : Vtop {
    void list(model_finder *found)
    {
        const auto add = [&](model_role role, const char *name, void *data, int bytes, int left,
                             int right) {
            // The name is spelt as "&port", and Verilator puts __SYM__ before a word of C++.
            const char *plain = name + 1;
            if (strncmp(plain, "__SYM__", strlen("__SYM__")) == 0)
                plain += strlen("__SYM__");
            const model_signal signal = {role, "", plain, data, bytes, left, right};
            found(&signal);
        };
#define PORT(role, address, left, right, ...)                                                      \
    add(role, #address, address, sizeof *address, left, right)
#include "ports.h"
    }
};

// Later versions leave packed() out, and give 0 for left(0).
template <class Variable>
auto range_of(const Variable &variable, int) -> decltype(variable.packed())
{
    return variable.packed();
}

template <class Variable> const VerilatedRange &range_of(const Variable &variable, long)
{
    return *variable.range(0);
}

void list_public(VerilatedContext &context, model_finder *found)
{
    for (const auto &scope : *context.scopeNameMap()) {
        if (!scope.second->varsp() || strcmp(scope.first, "TOP") == 0)
            continue;
        for (const auto &entry : *scope.second->varsp()) {
            const VerilatedVar &variable = entry.second;
            if (variable.udims() > 0 || variable.vltype() > VLVT_WDATA)
                continue;
            const bool has_range = variable.dims() > 0;
            const model_signal signal = {variable.isParam() ? MODEL_PARAMETER : MODEL_PUBLIC,
                                         scope.first,
                                         entry.first,
                                         variable.datap(),
                                         static_cast<int>(variable.entSize()),
                                         has_range ? range_of(variable, 0).left() : 0,
                                         has_range ? range_of(variable, 0).right() : 0};
            found(&signal);
        }
    }
}

template <class Word> void describe(model_signal &signal, Word &word)
{
    signal.data = &word;
    signal.bytes = sizeof word;
    if (!std::is_trivially_copyable<Word>::value)
        signal.role = MODEL_OPAQUE;
}

// A memory of several dimensions is one row of words.
template <class Word, std::size_t depth>
void describe(model_signal &signal, VlUnpacked<Word, depth> &memory)
{
    signal.words = depth * (signal.words ? signal.words : 1);
    describe(signal, memory[0]);
}

void list_state(Vtop__Syms &symbols, model_finder *found)
{
#define STATE(role, scope, name, member, width)                                                    \
    {                                                                                              \
        model_signal signal = {role, scope, name, nullptr, 0, width - 1};                          \
        describe(signal, symbols.member);                                                          \
        found(&signal);                                                                            \
    }
#include "state.h"
}

} // namespace
