/* Going back. A run depends only on its keys, so any frame can be reached by replaying those from
 * a checkpoint before it. What a replay prints has been printed already, so it is silenced. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/files/file.h"
#include "io/inputs/input_script.h"
#include "run/input.h"
#include "run/window/state.h"

#define PAUSED_MARK "# paused\n"
#define PIXEL_MARK "# pixel "

static void silence(struct window *window, bool is_silenced)
{
    if (is_silenced == window->is_silenced || window->terminal < 0)
        return;
    fflush(stdout);
    int nothing = open("/dev/null", O_WRONLY);
    dup2(is_silenced ? nothing : window->terminal, STDOUT_FILENO);
    close(nothing);
    window->is_silenced = is_silenced;
}

static bool has_open_file(const struct window *window)
{
    return checkpoints_has_open_file(window->viewer.socket, window->terminal);
}

/* Packs the message for the process that takes over: the playback, and then the note, the failures,
 * the viewer's unread events and the game's keys, each ending in a NUL. */
static struct text pack(const struct window *window)
{
    struct text message = {0};
    text_add_bytes(&message, &window->playback, sizeof window->playback);
    text_add_bytes(&message, text_string(&window->note), window->note.length + 1);
    text_add_bytes(&message, text_string(&window->all_failures), window->all_failures.length + 1);
    text_add_bytes(&message, text_string(&window->viewer.heard),
                   strlen(text_string(&window->viewer.heard)) + 1);
    input_add_game(window->run, &message);
    return message;
}

static const char *unpack_text(const char *packed, struct text *text)
{
    text_free(text);
    text_add(text, "%s", packed);
    return packed + text->length + 1;
}

static bool may_take_over(const void *window)
{
    return !has_open_file(window);
}

static void take_over(void *context, const struct text *message)
{
    struct window *window = context;
    struct playback *playback = &window->playback;
    struct text game = {0};
    window_set_note(window, NULL);
    memcpy(playback, message->data, sizeof *playback);
    const char *packed = unpack_text(message->data + sizeof *playback, &window->note);
    packed = unpack_text(packed, &window->all_failures);
    packed = unpack_text(packed, &window->viewer.heard);
    unpack_text(packed, &game);
    input_replay_game(window->run, &game, playback->furthest);
    if (playback->has_played)
        input_mark_played(window->run);
    text_free(&game);
    silence(window, !playback->starts_afresh);
    if (playback->starts_afresh)
        rewind_play_from_here(window);
}

void rewind_arrive(struct window *window)
{
    silence(window, false);
    window->playback.target = 0;
    if (!window->playback.is_paused)
        rewind_play_from_here(window);
}

static void refuse_seek(struct window *window)
{
    silence(window, false);
    window_set_note(window,
                    has_open_file(window)
                        ? "The run cannot go back while it has a file open, such as a film, a "
                          "sound or a dump. Save the keys instead, and record their replay."
                        : "The run cannot go back that far.");
    window->playback.starts_afresh = false;
    window->playback.target = 0;
    window_show(window, window_latest(window));
}

void rewind_seek(struct window *window, int64_t frames)
{
    struct playback *playback = &window->playback;
    int64_t here = window->screen->frames;
    playback->target = frames;
    int64_t checkpoint = window->past && !has_open_file(window)
                             ? checkpoints_find(window->past->checkpoints, frames)
                             : NO_CHECKPOINT;
    if (frames >= here && checkpoint <= here && !playback->starts_afresh) {
        silence(window, frames > here && frames <= playback->furthest);
        playback->target = frames > here ? frames : 0;
        window_show(window, window_latest(window));
        return;
    }
    if (checkpoint != NO_CHECKPOINT) {
        playback->has_played = input_has_played(window->run);
        struct text message = pack(window);
        checkpoints_hand_over(window->past->checkpoints, checkpoint, &message,
                              &window->run->signal);
        text_free(&message);
    }
    refuse_seek(window);
}

void rewind_play_from_here(struct window *window)
{
    struct playback *playback = &window->playback;
    playback->furthest = window->screen->frames;
    playback->starts_afresh = false;
    if (window->past)
        checkpoints_drop_after(window->past->checkpoints, playback->furthest);
    input_stop_replay(window->run);
    for (int key = 0; key < FIRST_SWITCH; key++)
        if (playback->is_held[key] && input_is_bound(window->run, key))
            input_press(window->run, key, true);
        else if (input_is_by_hand(window->run, key))
            input_press(window->run, key, false);
    for (int key = FIRST_SWITCH; key < KEY_COUNT; key++)
        if (playback->is_flipped[key])
            input_press(window->run, key, !input_is_down(window->run, key));
    memset(playback->is_flipped, 0, sizeof playback->is_flipped);
}

/* Under --watch, replays the previous run's game. It then pauses for the player, unless that game
 * had no keys and was not paused. */
static void resume_game(struct window *window)
{
    struct text game = {0};
    struct input_script script = {0};
    struct error ignored;
    if (file_read(window->run->game_file, INPUT_SCRIPT_MAX_BYTES, &game, &ignored) &&
        input_script_parse(&script, "", &game, &ignored) && script.end > window->screen->frames) {
        input_replay_game(window->run, &game, script.end);
        window->playback.target = script.end;
        window->playback.is_paused = script.count || strstr(game.data, PAUSED_MARK);
        const char *pixel = strstr(game.data, PIXEL_MARK);
        if (pixel) {
            char *rest;
            int x = (int)strtol(pixel + strlen(PIXEL_MARK), &rest, 10);
            window->saved_pixel = (struct box){x, (int)strtol(rest, NULL, 10), 1, 1};
        }
    }
    free(script.events);
    text_free(&game);
}

static void set_status(void *context)
{
    const struct window *window = context;
    checkpoints_set_status(window->past->checkpoints, window->run->status);
}

void rewind_end_silence(void *window)
{
    silence(window, false);
}

void rewind_begin(struct window *window)
{
    struct run *run = window->run;
    window->terminal = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    run_on(run, EVENT_END, rewind_end_silence, window);
    if (run->game_file)
        resume_game(window);
    window->past = past_of(window->screen);
    if (!window->past)
        return;
    window->past->may_take_over = may_take_over;
    window->past->take_over = take_over;
    window->past->window = window;
    run_on(run, EVENT_VERDICT, set_status, window);
    run->inspector->prepare(window->screen);
    past_leave_checkpoint(window->past);
}

/* Saves the game for the next run of --watch. A run that was aborted or had no frames leaves the
 * file alone, so that an edit that breaks the design does not lose the game. */
void rewind_end(struct window *window)
{
    const struct run *run = window->run;
    int64_t frames = window->playback.target ? window->playback.target : window->screen->frames;
    struct text game = {0};
    if (!run->game_file || run->ending == ENDING_ABORTED || !frames)
        return;
    input_add_game(run, &game);
    text_add(&game, "%s", window->playback.is_paused ? PAUSED_MARK : "");
    struct box pixel = window->cause.count ? window->playback.outline : window->saved_pixel;
    if (pixel.width)
        text_add(&game, PIXEL_MARK "%d %d\n", pixel.x, pixel.y);
    if (window_is_reloading(run))
        input_script_add_end(&game, frames);
    file_write(run->game_file, &game, &(struct error){""});
    text_free(&game);
}
