/* Rewrites the C++ that Verilator has generated, so that it uses verilator/unknowns.hpp. */
#pragma once

#include "base/text.h"

struct text model_guard_unknowns(const char *code, const char *headers);
