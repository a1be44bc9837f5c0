/* The Verilator host simulates a compiled model, under the same auto/ and run/ as on Icarus.
 *
 * Verilator has no X: registers start at 0, and auto/power_up/ tries other values. docs/engines.md
 * lists where it differs from Icarus. */
#pragma once

#include "run/lifecycle.h"
#include "verilator/source_calls.h"

/* Verilator cuts a source's path at its first space, so this character replaces each space. */
#define OPEN_BOX "\xE2\x90\xA3"

/* A port that has lost its driver has this before its name. */
#define UNWATCHED_PREFIX "gamevpi_unwatched_"

/* A wire with this before its name stands for a signal that is forced. */
#define FORCED_PREFIX "gamevpi_forced_"

/* This module holds a testbench's roots, if there are several. */
#define ROOTS_MODULE "gamevpi_roots"

/* What the source declares about a signal or a scope, and the model no longer has. */
struct declared {
    enum relation relation; /* THE_INPUTS, THE_OUTPUTS or THE_SIGNALS */
    bool is_variable, is_signed;
    bool is_block;    /* It is not an instance. If it is a scope, it is a named block. */
    const char *file; /* where its module starts */
    int line;
    bool counts_up; /* Its range is like [0:7], which Verilator reports as [7:0]. */
};

struct simulation_setting {
    const char *library;
    const struct source_call *calls;
    bool has_timescale, is_testbench;
    /* The design writes files or has a final block, so the model must not run past the end. */
    bool has_lasting_effects;
    struct declared (*look_up)(void *context, const char *scope, const char *name);
    bool (*find_constant)(void *context, const char *scope, const char *name, uint64_t *value);
    void *context;
};

/* Returns the exit status. */
int simulation_run(const struct simulation_setting *setting, const struct launch *launch);
