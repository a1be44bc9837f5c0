/* Names the source of an X: the registers and memories that were X when it reached the pins. */
#pragma once

#include "run/screens/screen.h"

/* A list of the variables that may be the source. Each line starts with its line break. */
struct suspects {
    struct text lines;
    int count;
    size_t named_length; /* of the lines, without a last one that counts the rest */
};

void suspects_add(struct suspects *suspects, handle_t variable, bool never_had_value,
                  int unknown_words);

/* It costs nothing until it is first asked to look. */
struct unknowns *unknowns_new(struct run *run, handle_t scope);
/* Call at a clock at which the pins have become X, before that clock has its effect. */
void unknowns_inspect(struct unknowns *unknowns, uint64_t time);
/* Adds a line for each that was X at the last look that was not after this time. False if none was.
 */
bool unknowns_name(struct unknowns *unknowns, uint64_t time, struct text *text);
/* The same under a heading, or else where to look. */
void unknowns_blame(struct unknowns *unknowns, uint64_t time, struct text *text);
