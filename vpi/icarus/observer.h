/* Watches an instance of a known design, and hands it each time step once that is complete. */
#pragma once

#include "icarus/simulator.h"
#include "run/screen.h"

/* The kind whose signals the instance has, or NULL. */
const struct design_kind *observer_recognise(vpiHandle instance);

/* The instance's screen, made on first use. `kind` may be NULL for any known design. */
struct screen *observer_screen(vpiHandle instance, const struct design_kind *kind,
                               struct site *site, struct error *error);
vpiHandle observer_memory(const struct design *design, int memory);

void observers_start(void);
void observers_close(void);
