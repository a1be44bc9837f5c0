/* Reads and writes input scripts, which say at which frame each key or switch changes:
 *
 *     Left down 30     # a comment
 *     Switch3 on 45
 *     end 100          # optional
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { INPUT_SCRIPT_MAX_BYTES = 16 << 20 };

struct key_event {
    int key;
    bool down;
    int64_t frame; /* it happens as this frame begins */
    int line;
};

struct input_script {
    struct key_event *events; /* by frame, and within a frame by line */
    int count;
    int64_t end; /* the run finishes after this many frames; 0 if it does not say */
};

/* Errors begin "NAME:LINE: ". The caller frees script->events either way. */
bool input_script_parse(struct input_script *script, const char *name, const struct text *source,
                        struct error *error);

void input_script_add_header(struct text *source);
void input_script_add_event(struct text *source, struct key_event event);
void input_script_add_end(struct text *source, int64_t frames);
