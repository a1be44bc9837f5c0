/* Keys, from the window or from a script. A key changes only between two frames, so that a
 * recording, which knows nothing but frame numbers, replays exactly. */
#pragma once

#include "run/screen.h"

/* Reads the script of +gamevpi.input. */
void input_start(struct run *run);

/* Makes a register follow a key, from now on. It is active while any of its keys is down. The first
 * binding's screen counts the frames. */
void input_bind(struct screen *screen, int key, handle_t target, bool is_active_low);
bool input_is_bound(const struct run *run, int key);
/* A key pressed or released by hand. Ignored while a script is replayed. */
void input_press(struct run *run, int key, bool down);

void input_close(struct run *run);
