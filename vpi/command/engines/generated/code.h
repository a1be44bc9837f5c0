/* Finds the functions in the C++ that Verilator generates, and the members of the model's root. */
#pragma once

#include "base/name_set.h"
#include "base/text.h"
#include "command/engines/model_headers.h"

struct function {
    const char *name, *start, *end;
    bool is_process; /* a coroutine, which waits for a time or an edge */
};

enum { MEMBER_IS_INPUT = 1 };

struct code {
    const char *source;
    struct name_set functions; /* Each value is a struct function. */
    struct name_set members;   /* Each value is the type of a member of the root. */
};

/* Lists the functions, and the members that the root's header declares. */
struct code code_open(const char *source, const char *root_header);
/* Returns NULL if there is no such function. */
const struct function *code_function(const struct code *code, const char *name);
/* Whether the function, which may be NULL, has this text. */
bool code_mentions(const struct function *function, const char *text);
