/* The keys that have been played: saving them as a script, and replaying them after a rewind. */
#include "run/input_state.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "io/files/file.h"
#include "run/files.h"
#include "run/log.h"

static const double seconds_between_saves = 0.25;

static bool is_script(const char *contents)
{
    struct input_script script;
    struct error ignored;
    bool is_parsed = input_script_parse(
        &script, "", &(struct text){(char *)contents, strlen(contents)}, &ignored);
    free(script.events);
    return is_parsed && (script.count || script.end || strstr(contents, "gamevpi input script"));
}

char *input_choose_path(struct run *run, const char *name, struct error *error)
{
    char *path = run_keep(run, files_output_path(run, name));
    bool is_allowed =
        files_may_write(run, path, 0, error) &&
        files_may_replace(path, is_script, "an input script that gamevpi wrote", error);
    return is_allowed ? path : NULL;
}

void input_save_recording(struct input *input)
{
    struct error error;
    if (!files_write(input->run, input->record_path,
                     input->game.length ? &input->game : &input->recording, &error)) {
        site_error(input->record_site, "%s", error.message);
        input->record_path = NULL;
    }
    input->is_unsaved = false;
    input->save_at = run_wall_time() + seconds_between_saves;
}

static const char *why_no_keys(const struct run *run)
{
    if (run->is_under_cocotb)
        return "cocotb drives the inputs";
    if (option_is_on(&run->plusargs, OPT_AUTO))
        return "bind some with +gamevpi.key=";
    return "the testbench has no $bind_key";
}

void input_close_recording(struct input *input)
{
    struct run *run = input->run;
    if (!input->screen && !run_was_cut_short(run))
        site_error(input->record_site, "there are no keys to record: %s", why_no_keys(run));
    if (!input->screen || input->screen->frames == 0)
        return;
    if (!input->has_played && !input->past.count && file_exists(input->record_path)) {
        log_note(run, "no key was pressed, so %s is left as it was", input->record_path);
        return;
    }
    /* A replay stops by itself where the testbench did. Any other end has to be written down. */
    if (run->ending != ENDING_NONE && run->ending != ENDING_ABORTED)
        input_script_add_end(input->game.length ? &input->game : &input->recording,
                             max64(input->screen->frames, input->game_frames));
    input_save_recording(input);
    if (input->record_path)
        log_note(run, "wrote %s: replay it with +gamevpi.input=%s", input->record_path,
                 input->record_path);
}

void input_add_game(const struct run *run, struct text *script)
{
    const struct input *input = run->input;
    text_add(script, "%s", input->game.length ? input->game.data : input->recording.data);
}

const char *input_save_game(struct run *run, const char *name)
{
    struct text script = {0};
    struct error ignored;
    const char *path = input_choose_path(run, name, &ignored);
    input_add_game(run, &script);
    bool is_saved = path && files_write(run, path, &script, &ignored);
    text_free(&script);
    return is_saved ? path : NULL;
}

void input_replay_game(struct run *run, const struct text *script, int64_t frames)
{
    struct input *input = run->input;
    input_stop_replay(run);
    if (option_given(&run->plusargs, OPT_INPUT))
        return;
    memset(input->changes_due, 0, sizeof input->changes_due);
    if (!input_script_parse(&input->past, "", script, &(struct error){""}))
        return;
    input_script_add_header(&input->game);
    for (const struct key_event *it = input->past.events;
         it < input->past.events + input->past.count; it++) {
        input_script_add_event(&input->game, *it);
        if (it->frame < input->frames_begun)
            input->next_past_event++;
    }
    input->game_frames = frames;
}

void input_stop_replay(struct run *run)
{
    struct input *input = run->input;
    text_free(&input->game);
    free(input->past.events);
    input->past = (struct input_script){0};
    input->game_frames = input->next_past_event = 0;
}

bool input_has_played(const struct run *run)
{
    return run->input->has_played;
}

void input_mark_played(struct run *run)
{
    run->input->has_played = true;
}
