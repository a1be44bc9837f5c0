/* Keys, from the window or from a script. A key changes only between two frames, so that a
 * recording, which knows nothing but frame numbers, replays exactly. */
#pragma once

#include "run/screens/screen.h"

/* Reads the script of +gamevpi.input. */
void input_start(struct run *run);

struct binding {
    int key;
    void (*write)(void *target, bool level);
    void *target; /* it is active while any of its keys is down */
    bool is_active_low;
    const char *name; /* of the target; it is copied */
};

/* Names the screen that counts the frames, unless there is one already. Without it, that is the
 * run's main screen. */
void input_follow(struct screen *screen);
/* Makes a target follow a key, from now on, and returns its present level. */
bool input_bind(struct run *run, struct binding binding);
/* For a device that takes every key of the keyboard. */
void input_listen(struct run *run, const char *name, void (*hear)(void *device, int key, bool down),
                  void *device);
/* Turns a switch on from the start, unless the script has already set it. Call before it is
 * bound. */
void input_start_down(struct run *run, int key);
/* "Left=btn_l Space=fire" */
const char *input_legend(const struct run *run);
/* How many frames the script of +gamevpi.input needs to show its effect, or 0. */
int64_t input_script_frames(const struct run *run);
bool input_has_target(const struct run *run, int key);
/* Whether it has a target, or a device takes every key. */
bool input_is_bound(const struct run *run, int key);
bool input_has_listener(const struct run *run);
bool input_is_down(const struct run *run, int key);
/* For a testbench: the key changes at once, and is not recorded. False if nothing takes it. */
bool input_set(struct run *run, int key, bool down);
/* A key pressed or released by hand. Ignored while a script is replayed. */
void input_press(struct run *run, int key, bool down);

/* Adds the keys of the whole game as a script, with no end. */
void input_add_game(const struct run *run, struct text *script);
/* Replays the rest of such a script from the present frame, and ignores keys pressed by hand
 * meanwhile. `frames` is the game's length. */
void input_relive(struct run *run, const struct text *script, int64_t frames);
/* Drops the rest of that replay, so that keys can be pressed by hand again. */
void input_go_on(struct run *run);
/* A game with no keys leaves an older script alone, unless the run has already written over it. */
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
