/* Finds the functions in the C++ that Verilator generates, and the members of the model's root. */
#pragma once

#include "base/name_set.h"
#include "base/text.h"
#include "command/engines/model_headers.h"

struct function {
    const char *name, *start, *end;
    bool is_process; /* a coroutine, which waits for a time or an edge */
};

struct code {
    const char *source;
    struct name_set functions; /* each value is a struct function */
    struct name_set members;   /* of the root: each value is its type; an input has a flag */
};

/* Lists the functions, and the members that the root's header declares. */
struct code code_open(const char *source, const char *root_header);
/* Returns NULL if there is no such function. */
const struct function *code_function(const struct code *code, const char *name);
/* Whether the function, which may be NULL, has this text. */
bool code_mentions(const struct function *function, const char *text);
