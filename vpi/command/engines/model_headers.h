/* Reads the headers that Verilator generates, for what verilator/signals.hpp lists. */
#pragma once

#include "base/error.h"
#include "base/words.h"

#define ROOT_CLASS "Vtop___024root"

/* Each adds a line of C++ for each signal. */
bool model_list_ports(struct text *lines, const char *folder, struct error *error);
/* `inputs` receives the one-bit members of the root that the host writes. */
bool model_list_state(struct text *lines, struct words *inputs, const struct words *clocks,
                      const char *folder, struct error *error);
/* The Verilog path of a member of the model's root, as struct wire_source has it. */
char *model_path_of(const char *member);
