/* What a task's argument is, and how it may be read. Most VPI properties abort vvp when asked of
 * the wrong kind of handle, so every handle is classified once, at load time, by its type alone. */
#pragma once

#include "base/error.h"
#include "icarus/simulator.h"

enum argument_kind {
    ARGUMENT_SIGNAL,     /* bits that can be kept and watched */
    ARGUMENT_CONSTANT,   /* bits that never change */
    ARGUMENT_EXPRESSION, /* bits that can be read only during the call */
    ARGUMENT_REAL,
    ARGUMENT_TIME,
    ARGUMENT_STRING,
    ARGUMENT_MEMORY,
    ARGUMENT_INSTANCE,
    ARGUMENT_OMITTED,
    ARGUMENT_OTHER,
};

struct argument {
    vpiHandle handle;
    enum argument_kind kind;
    const char *description; /* "a memory" */
    int width;               /* of bits, or of a memory's words */
    bool is_signed;
    bool is_constant; /* its value may be read at load time */
    bool is_writable; /* and outlives the call */
};

struct argument argument_classify(vpiHandle handle);
bool argument_has_bits(const struct argument *argument);
bool argument_is_numeric(const struct argument *argument);

/* A digit for each bit, top bit first, of anything numeric or a string. The caller frees it. */
char *argument_digits(const struct argument *argument);
double argument_real(const struct argument *argument);
/* False if it is X. What does not fit 32 signed bits is held to their range; but a 32-bit value
 * wraps, so that an unsigned `x - 4` is negative where the user means it to be. */
bool argument_integer(const struct argument *argument, int64_t *value);
/* A string, or bits that spell one. NULL if they do not. The caller frees it. */
char *argument_text(const struct argument *argument);
