/* The schematic, tied to the simulator's signals. It also has what follows from the schematic
 * alone, which is worked out when it is first needed. */
#pragma once

#include "base/name_set.h"
#include "base/words.h"
#include "run/run.h"
#include "watch/causes/trace/bits.h"
#include "watch/causes/trace/schematic.h"

struct wired_net {
    handle_t handle; /* NULL if the simulator does not keep it */
    /* The simulator keeps the net up to date. If not, a model may hold it only as a latch. */
    bool is_in_view;
    enum { COUNTS_UNKNOWN, COUNTS_YES, COUNTS_NO } counts; /* what net_counts has found */
};

struct net_list {
    int *items;
    int count;
};

/* When a clocked process runs. */
struct wired_process {
    const struct term *clock; /* the event that is not a reset */
    int level;                /* the level of a time step at which it runs */
    struct net_list sources;  /* the stored nets from which its events follow */
};

struct wired {
    struct run *run;
    const struct schematic *schematic;
    struct wired_net *nets;
    struct wired_process *processes;
    struct name_set nets_by_path; /* the number is the net, or -1 if several share the path */
};

/* NULL if the command has made no schematic. It lasts as long as the run. */
struct wired *wired_new(struct run *run, struct text *why_not);
/* The net with this path, or -1. */
int wired_find(const struct wired *wired, const char *path);
/* The bits of a signal, or of a part select. Their net is -1 if the schematic lacks the signal. */
struct bits wired_find_bits(const struct wired *wired, handle_t signal);

static inline const char *wired_string(const struct wired *wired, int string)
{
    return wired->schematic->strings + string;
}

static inline const struct net *wired_net(const struct wired *wired, int net)
{
    return &wired->schematic->nets[net];
}

/* structure.c */

/* Whether the net has a driver of this kind. */
bool net_has_driver(const struct wired *wired, int net, enum driver_kind kind);
/* Whether a clocked block, or one with delays, writes it. */
bool net_changes(const struct wired *wired, int net);
/* Whether its values must come from the simulator: it is not a wire or combinational logic. */
bool net_is_stored(const struct wired *wired, int net);
/* Whether it is a counter or the like: its next value is computed from its own. */
bool net_counts(struct wired *wired, int net);
/* The level of a time step at which it changes. */
int net_level(struct wired *wired, int net);
/* Marks the net and all that it depends on. It stops at registers unless `passes_registers`. */
void net_mark_sources(const struct wired *wired, int net, bool passes_registers, bool *marks);

const struct wired_process *process_describe(struct wired *wired, const struct term *process);
