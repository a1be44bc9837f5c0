/* A probe keeps a shadow copy of a signal. Reading through VPI costs about 1,000 instructions and
 * a callback about 140, so following the changes is far cheaper than reading on each clock. */
#pragma once

#include "icarus/simulator.h"

struct probe {
    struct logic value;
    /* Called with the old value still in `value`; it is replaced afterwards. */
    void (*on_change)(struct probe *probe, struct logic value, uint64_t time);
    bool hears_forces; /* a force calls back even if it changes nothing */
    void *owner;
    int id;

    vpiHandle handle;
    int shift;
    uint32_t mask;
};

/* The signal is a constant or can be watched, and has at most 32 bits. Set `on_change` first. */
void probe_attach(struct probe *probe, vpiHandle signal);

/* Verilog's posedge: 0 to X counts, and so does X to 1. */
static inline bool is_rising_edge(struct logic from, struct logic to)
{
    return logic_is(from, 0) || logic_is(to, 1);
}
