/* The preprocess phase: Icarus's own ivlpp turns a list of files into one text with `line marks. */
#pragma once

#include "command/request.h"
#include "command/verilog/outline.h"

struct preprocessing {
    struct words files; /* as the preprocessor is to open them */
    struct words paths; /* the same, as the user knows them */
    struct words defines;
    const struct words *include_folders;
    /* The file `work`/N is a copy of originals[N]. */
    const char *work;
    const struct words *originals;
};

struct design_text {
    struct text text, warnings;
    struct tokens tokens;
    struct outline outline;
};

/* Replaces what `design` held. */
bool preprocess(struct design_text *design, const struct preprocessing *input,
                const struct request *request, struct error *error);
