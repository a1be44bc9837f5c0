/* Names the source of an X: the registers and memories that were X when it reached the pins. */
#pragma once

#include "run/screens/screen.h"

/* A list of the variables that may be the source. Each line starts with its line break. */
struct suspects {
    struct text lines;
    int count;
    size_t named_length; /* the length of `lines` without its closing "and N more" */
};

void suspects_add(struct suspects *suspects, handle_t variable, bool never_had_value,
                  int unknown_words);

/* It costs nothing until the first unknowns_inspect. */
struct unknowns *unknowns_new(struct run *run, handle_t scope);
/* Call at a clock at which the pins have become X, before that clock has its effect. */
void unknowns_inspect(struct unknowns *unknowns, uint64_t time);
/* Adds a line for each variable that was X at the last inspection up to this time. Returns whether
 * there was any. */
bool unknowns_name(struct unknowns *unknowns, uint64_t time, struct text *text);
/* Adds those lines under a heading. If there are none, it adds the other usual causes of an X. */
void unknowns_blame(struct unknowns *unknowns, uint64_t time, struct text *text);
