/* Keys, from the window or from a script. A key changes only between two frames, so that a
 * recording, which knows nothing but frame numbers, replays exactly. */
#pragma once

#include "run/screen.h"

/* Reads the script of +gamevpi.input. */
void input_start(void);

/* `follow` is called at once, and at each change. The first binding's screen counts the frames. */
void input_bind(struct screen *screen, int key, void (*follow)(void *target, bool down),
                void *target);
bool input_is_bound(int key);
/* A key pressed or released by hand. Ignored while a script is replayed. */
void input_press(int key, bool down);

void input_close(void);
