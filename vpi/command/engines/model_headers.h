/* Reads the headers that Verilator generates, and writes the lists of signals that
 * verilator/signals.hpp includes. */
#pragma once

#include "base/error.h"
#include "base/words.h"

#define ROOT_CLASS "Vtop___024root"

/* Adds a line PORT(...) for each port of the top. */
bool model_list_ports(struct text *lines, const char *folder, struct error *error);
/* Adds a line STATE(...) for each variable. `inputs` receives the one-bit members of the root that
 * the host may toggle: the input pins, and the signals that `clocks` names. */
bool model_list_state(struct text *lines, struct words *inputs, const struct words *clocks,
                      const char *folder, struct error *error);
/* Returns the Verilog path of a member of the model's root, in the form of struct wire_source. */
char *model_path_of(const char *member);
