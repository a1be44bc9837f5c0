/* input.c passes keys on to the design, and input_recording.c saves them. They share this. */
#pragma once

#include "io/inputs/input_script.h"
#include "io/inputs/keys.h"
#include "run/input.h"

struct listener {
    void (*hear)(void *device, int key, bool down);
    void *device;
};

struct input {
    struct sink sink;
    struct run *run;
    struct screen *screen;
    struct binding *bindings;
    struct listener *listeners;
    int binding_count, listener_count;
    struct text legend;
    bool is_down[KEY_COUNT];
    bool is_by_hand[KEY_COUNT];  /* the window or a script holds it down, and not the testbench */
    bool is_expected[KEY_COUNT]; /* the testbench has a call that may bind it */
    int changes_due[KEY_COUNT]; /* one is made at each frame, so the design sees the shortest tap */
    int64_t frames_begun;

    /* The script of +gamevpi.input. */
    struct call_site *replay_site;
    struct input_script script;
    int next_script_event;

    /* The game that is being replayed after going back. These are empty at any other time. */
    struct text game;
    struct input_script past; /* the same game, parsed */
    int next_past_event;
    int64_t game_frames;

    struct call_site *record_site;
    char *record_path; /* NULL if keys are not being recorded */
    struct text recording;
    bool has_played, is_unsaved;
    double save_at;
};

/* input_recording.c. Returns the path for a script of this name, or NULL after an error. */
char *input_choose_path(struct run *run, const char *name, struct error *error);
void input_save_recording(struct input *input);
void input_close_recording(struct input *input);
