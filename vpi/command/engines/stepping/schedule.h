/* Sorts a block's statements into as few runs of one kind as their dependencies allow. */
#pragma once

#include "command/engines/generated/uses.h"

/* A run is a list of statements of one kind. They are of one kind if they agree in `tempo`, which
 * is any number that the caller sorts them by, and in `timer`. */
struct run {
    int tempo;
    const struct variable *timer;
    double pace; /* how often in a clock its busiest statement has something new to do */
    struct block statements;
};

struct runs {
    struct run *items;
    int count;
};

/* `kinds[i]` is an empty run that gives the kind of statement i. */
struct runs schedule_runs(const struct block *block, const struct run *kinds);
