/* Going back. A run depends only on its keys, so any frame can be reached by replaying those from
 * a checkpoint before it. What a replay prints has been printed already, so it is silenced. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/number.h"
#include "io/files/file.h"
#include "io/inputs/input_script.h"
#include "io/programs/checkpoints.h"
#include "run/input.h"
#include "run/log.h"
#include "run/window/state.h"

/* Checkpoints are this much wall time of simulation apart, so a step back takes about as long. */
static const double checkpoint_seconds = 0.08;

#define PAUSED_MARK "# paused\n"

/* A host may deliver frames on a second thread. fork() copies only the calling thread, so
 * checkpoints are left only from the main one. */
static _Thread_local bool is_main_thread;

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

static void take_over(struct window *window, const struct text *message)
{
    struct playback *playback = &window->playback;
    struct text game = {0};
    window_set_note(window, NULL);
    memcpy(playback, message->data, sizeof *playback);
    const char *packed = unpack_text(message->data + sizeof *playback, &window->note);
    packed = unpack_text(packed, &window->all_failures);
    packed = unpack_text(packed, &window->viewer.heard);
    unpack_text(packed, &game);
    input_relive(window->run, &game, playback->furthest);
    if (playback->has_played)
        input_mark_played(window->run);
    text_free(&game);
    silence(window, !playback->starts_afresh);
    if (playback->starts_afresh)
        rewind_go_on(window);
    if (playback->inspection == INSPECTION_EXPLAIN)
        window->run->inspector->explain(window->screen, playback->pixel, &window->note);
    if (playback->inspection == INSPECTION_PAINT)
        window->run->inspector->paint(window->screen, playback->painted, playback->target - 1,
                                      &window->painting);
}

static void leave_checkpoint(struct window *window)
{
    struct text message = {0};
    window->seconds_since_checkpoint = 0;
    if (!has_open_file(window) &&
        checkpoints_leave(window->checkpoints, window->screen->frames, host_now(), &message))
        take_over(window, &message);
    text_free(&message);
}

/* No checkpoint is left during an inspection, since each process that woke from it would repeat the
 * inspection. */
void rewind_pass_frame(struct window *window)
{
    window->playback.furthest = max64(window->playback.furthest, window->screen->frames);
    window->seconds_since_checkpoint += run_wall_time() - window->frame_at;
    if (window->checkpoints && is_main_thread && !window->playback.inspection &&
        window->run->phase != PHASE_CLOSING &&
        window->seconds_since_checkpoint >= checkpoint_seconds)
        leave_checkpoint(window);
}

/* Adds a command that explains the same pixel without a window. The keys that were played are saved
 * for it, unless they came from a script or there are none. */
static void add_command(struct window *window, struct text *text)
{
    struct run *run = window->run;
    const struct drawn_pixel *pixel = &window->playback.pixel;
    const char *keys = option_given(&run->plusargs, OPT_INPUT) ||
                               (!*input_legend(run) && !run->strip && run->has_no_testbench)
                           ? NULL
                           : input_save_game(run, "explain.keys");
    text_add(text, "to see it again: %s", run->command);
    if (keys) {
        text_add(text, " +gamevpi.input=");
        text_add_shell_word(text, keys);
    }
    if (!option_given(&run->plusargs, OPT_FRAMES))
        text_add(text, " +gamevpi.frames=%lld", (long long)pixel->frame + 1);
    text_add(text, " +gamevpi.skip=%lld +gamevpi.explain=%d,%d", (long long)pixel->frame, pixel->x,
             pixel->y);
}

/* `why_not` is NULL if the note has the table. */
static void tell_explanation(struct window *window, const char *why_not)
{
    struct text command = {0};
    add_command(window, &command);
    char *words = memory_copy_string(why_not ? why_not : text_string(&window->note));
    log_note(window->run, "%s\n%s", words, command.data);
    text_free(&window->note);
    text_add(&window->note, "%s\n\n%s%s", command.data,
             why_not ? "" : "Click a signal to paint it.\n", words);
    window->playback.has_list = !why_not;
    text_free(&command);
    free(words);
}

void rewind_arrive(struct window *window)
{
    silence(window, false);
    if (window->playback.inspection == INSPECTION_EXPLAIN)
        tell_explanation(window, NULL);
    if (window->painting.picture)
        log_note(window->run, "%s", window->painting.legend.data);
    window->playback.inspection = INSPECTION_NONE;
    window->playback.target = 0;
    if (!window->playback.is_paused)
        rewind_go_on(window);
}

/* With clicks=no, Verilator does not keep the signals that an inspection reads. */
static bool lacks_signals(const struct window *window)
{
    return window->playback.inspection && window->run->is_compiled &&
           !option_number(&window->run->plusargs, OPT_CLICKS, true);
}

static void refuse_seek(struct window *window)
{
    struct playback *playback = &window->playback;
    const char *why = lacks_signals(window) ? "With clicks=no, the signals are not kept."
                      : has_open_file(window)
                          ? "The run cannot go back while it has a file open, such as a film, a "
                            "sound or a dump. Save the keys instead, and record their replay."
                          : "The run cannot go back that far.";
    silence(window, false);
    if (playback->inspection == INSPECTION_EXPLAIN)
        tell_explanation(window, why);
    else
        window_set_note(window, why);
    playback->inspection = INSPECTION_NONE;
    playback->starts_afresh = false;
    playback->target = 0;
    window_show(window, window_latest(window));
}

/* Finds the checkpoint to replay from. An inspection needs one from a few pixels before the pixel
 * that it is about. */
static int64_t find_checkpoint(const struct window *window)
{
    enum { PIXELS_BEFORE = 3 };
    const struct playback *playback = &window->playback;
    uint64_t lead = PIXELS_BEFORE * playback->pixel.ticks;
    if (!window->checkpoints || has_open_file(window) || lacks_signals(window))
        return NO_CHECKPOINT;
    if (!playback->inspection)
        return checkpoints_find(window->checkpoints, playback->target, UINT64_MAX);
    return checkpoints_find(window->checkpoints, playback->target - 1,
                            playback->pixel.time > lead ? playback->pixel.time - lead : 0);
}

void rewind_seek(struct window *window, int64_t frames)
{
    struct playback *playback = &window->playback;
    int64_t here = window->screen->frames;
    playback->target = frames;
    int64_t checkpoint = find_checkpoint(window);
    if (frames >= here && checkpoint <= here && !playback->inspection && !playback->starts_afresh) {
        silence(window, frames > here && frames <= playback->furthest);
        playback->target = frames > here ? frames : 0;
        window_show(window, window_latest(window));
        return;
    }
    if (checkpoint != NO_CHECKPOINT) {
        playback->has_played = input_has_played(window->run);
        struct text message = pack(window);
        checkpoints_hand_over(window->checkpoints, checkpoint, &message, &window->run->signal);
        text_free(&message);
    }
    refuse_seek(window);
}

void rewind_go_on(struct window *window)
{
    struct playback *playback = &window->playback;
    playback->furthest = window->screen->frames;
    playback->starts_afresh = false;
    if (window->checkpoints)
        checkpoints_drop_after(window->checkpoints, playback->furthest);
    input_go_on(window->run);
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
        input_relive(window->run, &game, script.end);
        window->playback.target = script.end;
        window->playback.is_paused = script.count || strstr(game.data, PAUSED_MARK);
    }
    free(script.events);
    text_free(&game);
}

static void set_status(void *context)
{
    const struct window *window = context;
    checkpoints_set_status(window->checkpoints, window->run->status);
}

void rewind_end_silence(void *window)
{
    silence(window, false);
}

void rewind_begin(struct window *window)
{
    struct run *run = window->run;
    is_main_thread = true;
    window->terminal = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    run_on(run, EVENT_END, rewind_end_silence, window);
    if (run->game_file)
        resume_game(window);
    if ((window->checkpoints = run_keep(run, checkpoints_new()))) {
        run_on(run, EVENT_VERDICT, set_status, window);
        leave_checkpoint(window);
    }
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
    if (window_is_reloading(run))
        input_script_add_end(&game, frames);
    file_write(run->game_file, &game, &(struct error){""});
    text_free(&game);
}
