/* +gamevpi.update. New goldens are put aside, and written only if the run ends with no failure. */
#pragma once

#include "run/checks/check.h"

/* A golden is settled once a frame of this run has replaced it, or has passed against it. Any other
 * frame with the same golden must then match it. */
bool golden_is_settled(struct run *run, const char *path);
void golden_settle(struct run *run, const char *path);

/* The golden as this run will leave it. */
struct frame *golden_read(struct run *run, const char *path, struct error *error);
/* Settles the golden as this frame. `change` is for the list, as in "3 pixels changed".
 * `is_suspect` marks a new black frame of a series; a check with only such frames is refused. */
bool golden_update(struct call_site *site, const char *path, const struct frame *frame,
                   const char *change, bool is_suspect, struct error *error);

void golden_updates_write(struct run *run);
