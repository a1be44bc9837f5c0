/* Keys, from the window or from a script. A key changes only between two frames, so that a
 * recording, which knows nothing but frame numbers, replays exactly. */
#pragma once

#include "run/screens/screen.h"

/* Reads the script of +gamevpi.input. */
void input_start(struct run *run);

struct binding {
    int key;
    void (*write)(void *target, bool level);
    void *target; /* it is active while any key that is bound to it is down */
    bool is_active_low;
    const char *name; /* of the target; it is copied */
};

/* Makes this the screen whose frames time the keys, unless one has been chosen already. The default
 * is the run's main screen. */
void input_follow(struct screen *screen);
/* Makes a target follow a key, from now on, and returns its present level. */
bool input_bind(struct run *run, struct binding binding);
/* For a device that takes every key of the keyboard. */
void input_listen(struct run *run, const char *name, void (*hear)(void *device, int key, bool down),
                  void *device);
/* Turns a switch on from the start, unless the script has already set it. Call before it is
 * bound. */
void input_start_down(struct run *run, int key);
/* Lists the keys and their targets, as in "Left=btn_l Space=fire". */
const char *input_legend(const struct run *run);
/* How many frames the script of +gamevpi.input needs to show its effect, or 0. */
int64_t input_script_frames(const struct run *run);
bool input_has_target(const struct run *run, int key);
/* Whether the key has a target, or a device takes every key. */
bool input_is_bound(const struct run *run, int key);
bool input_has_listener(const struct run *run);
bool input_is_down(const struct run *run, int key);
/* For a testbench: the key changes at once, and is not recorded. False if nothing takes it. */
bool input_set(struct run *run, int key, bool down);
/* A key pressed or released by hand. Ignored while a script is replayed. */
void input_press(struct run *run, int key, bool down);

/* Adds the keys of the whole game as a script, without the line that ends one. */
void input_add_game(const struct run *run, struct text *script);
/* Replays the rest of such a script from the present frame, and ignores keys pressed by hand
 * meanwhile. `frames` is the game's length. */
void input_replay_game(struct run *run, const struct text *script, int64_t frames);
/* Drops the rest of that replay, so that keys can be pressed by hand again. */
void input_stop_replay(struct run *run);
/* Whether a key has changed. If none has, an older script is not overwritten. The window passes
 * this on when it goes back, since the run may have written the script already. */
bool input_has_played(const struct run *run);
void input_mark_played(struct run *run);
/* Whether the key is down because it was pressed by hand, and not by the testbench. */
bool input_is_by_hand(const struct run *run, int key);
/* Saves the game under this name, and returns the path; or NULL. */
const char *input_save_game(struct run *run, const char *name);

/* Says that the testbench will bind this key. */
void input_expect_binding(struct run *run, int key);
/* Ends the run if the script has a key that is neither bound nor expected to be. */
void input_check_keys(struct run *run);
void input_close(struct run *run);
