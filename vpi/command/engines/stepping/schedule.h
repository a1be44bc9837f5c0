/* Sorts a block's statements into as few runs of one kind as their dependencies allow. */
#pragma once

#include "command/engines/generated/uses.h"

/* Statements are of one kind if they agree in `tempo` and `timer`. */
struct run {
    int tempo;
    const struct variable *timer;
    double pace; /* the highest of its statements' */
    struct block statements;
};

struct runs {
    struct run *items;
    int count;
};

/* `kinds` has a run without statements for each statement. */
struct runs schedule_runs(const struct block *block, const struct run *kinds);
