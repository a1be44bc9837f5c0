/* How the lower layers report a problem: they return false or NULL, and say why in an error. */
#pragma once

#include "base/text.h"

struct error {
    char message[2048];
};

void error_format(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Always false, so that a function can `return FAIL(error, ...)`. */
#define FAIL(...) (error_format(__VA_ARGS__), false)
