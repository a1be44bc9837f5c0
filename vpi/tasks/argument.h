/* Reading a call's arguments, whatever kind of object each is. */
#pragma once

#include "picture/memory_picture.h"
#include "tasks/task.h"

/* Anything numeric, or a string, as bits. The caller frees the digits. */
struct bits {
    char *digits;
    bool is_signed;
};

struct bits argument_bits(const struct object *argument);
/* NAN if it has an X. */
double argument_real(const struct object *argument);
/* Returns false if it is X. A value is clamped to 32 signed bits, but one that is 32 bits wide
 * wraps, so that an unsigned `x - 4` can be negative. */
bool argument_integer(const struct object *argument, int64_t *value);
/* A string, or bits that spell one. NULL if they do not. The caller frees it. */
char *argument_text(const struct object *argument);

/* Returns the first argument if it is numeric, and `otherwise` if not. An X gives 0. */
int call_first_integer(const struct call *call, int otherwise);
/* The signals to show in a waveform when a call fails: its arguments, and its module's signals. */
const char *call_signals(const struct call *call);
struct memory_layout call_memory_layout(const struct call *call);
