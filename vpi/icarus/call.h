/* What call.c and call_screen.c share. */
#pragma once

#include "icarus/task.h"

extern const struct options no_options;

void call_forget_values(struct call *call);
bool calls_have_source_to_run(void);

bool call_find_screen(struct call *call, struct error *error);
void call_wait_for_screen(struct call *call);
void call_settle_offer(const struct call *call);
/* Runs the waiting calls whose screen has come, and fails those whose screen never will. */
void calls_serve_waiting(void);
