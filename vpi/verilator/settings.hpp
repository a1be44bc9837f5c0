// This is included before Verilator's own sources, to set their hooks. driver.cpp defines those.

int model_printf(const char *format, ...);
#define VL_PRINTF model_printf
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_FATAL
#define VL_TIME_CONTEXT

// These are compiled once for all models.
#include "verilated.h"
#include "verilated_dpi.h"
#include "verilated_syms.h"
#if HAS_DELAYS
#include "verilated_timing.h"
#endif
