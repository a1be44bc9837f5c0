/* Follows each signal that the host may toggle through a model, to find what its edges need. */
#pragma once

#include "base/words.h"
#include "command/engines/generated/regions.h"
#include "verilator/model.h"

struct clock {
    struct uses levels; /* the signal, and then the wires and the ports that only copy it */
    struct uses pasts;  /* the past values of those levels; none if the clock is data */
    enum model_clock_use use;
    bool is_likely; /* The host is likely to toggle it, which it is not for a button. */
};

struct clocks {
    struct clock *items;
    int count;
    struct name_set written_by_processes; /* the names of all members that a process writes */
};

/* Returns a clock for each name. Each source that is a clock gets the kind of that clock. */
struct clocks clocks_follow(struct regions *regions, const struct words *names,
                            const struct words *likely);
/* Returns whether the host is likely to toggle the clock, and the model uses it. */
bool clock_is_running(const struct clock *clock);
