/* Follows each signal that the host may toggle through a model, to find what its edges need. */
#pragma once

#include "base/words.h"
#include "command/engines/generated/regions.h"
#include "verilator/model.h"

struct clock {
    struct uses levels; /* the signal, and then the wires and the ports that only copy it */
    struct uses pasts;  /* of the sources that are one of those; none if the clock is data */
    enum model_clock_use use;
    bool is_likely; /* to be toggled, unlike a button that has edges too */
};

struct clocks {
    struct clock *items;
    int count;
    struct name_set written_by_processes; /* the names of all such members, and not only clocks */
};

/* Gives one for each name. Each source that is a clock gets the kind of that clock. */
struct clocks clocks_follow(struct regions *regions, const struct words *names,
                            const struct words *likely);
