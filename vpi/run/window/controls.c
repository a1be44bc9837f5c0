/* What the keys and the mouse do in the window. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "io/files/file.h"
#include "run/files.h"
#include "run/input.h"
#include "run/outputs/recorder.h"
#include "run/window/state.h"

#define KEYS_TITLE "The design's keys:"

static const char window_keys[] = "F1   shows and hides this\n"
                                  "F2   starts afresh\n"
                                  "F3   presses the reset\n"
                                  "F5   pauses, and goes on\n"
                                  "F6   one frame on\n"
                                  "F7   one frame back\n"
                                  "F8   paints each pixel by the line that drew it\n"
                                  "F12  saves a screenshot\n"
                                  "Esc  ends the run\n\n"
                                  "While it is paused, drag the bar, or click a pixel.";

/* In seconds. The viewer's events are waited for in whole milliseconds. */
static const double longest_wait = 0.1, shortest_wait = 0.001;

/* It takes the first unused number, so that no earlier screenshot is overwritten. */
static void take_screenshot(struct window *window)
{
    const struct frame *frame = screen_as_saved(window->screen, window_latest(window));
    bool is_taken = true;
    for (int number = 1; frame && is_taken; number++) {
        char *name = string_format("screenshot_%d.png", number);
        char *path = files_output_path(window->run, name);
        is_taken = file_exists(path);
        if (!is_taken) {
            window->site->notes_printed = 0; /* so that every screenshot's name is printed */
            recorder_save(window->site, frame, name, 1);
        }
        free(path);
        free(name);
    }
}

static void toggle_keys(struct window *window)
{
    struct text text = {0};
    const char *legend = input_legend(window->run);
    text_add(&text, KEYS_TITLE "\n%s\n\n%s", *legend ? legend : "none", window_keys);
    window_set_note(window,
                    string_starts_with(text_string(&window->note), KEYS_TITLE) ? NULL : text.data);
    window_show(window, window_latest(window));
    text_free(&text);
}

static void seek(struct window *window, int64_t frames)
{
    window->playback.is_paused = true;
    window_set_note(window, NULL);
    if (frames > window->playback.furthest && !window->playback.target)
        rewind_play_from_here(window);
    rewind_seek(window, max64(frames, 1));
}

static void toggle_pause(struct window *window)
{
    struct playback *playback = &window->playback;
    playback->is_paused = !playback->is_paused;
    if (!playback->is_paused && !playback->target) {
        window_set_note(window, NULL);
        rewind_play_from_here(window);
    }
    window_show(window, window_latest(window));
}

static void start_afresh(struct window *window)
{
    window->playback.is_paused = false;
    window->playback.starts_afresh = true;
    window_set_note(window, NULL);
    rewind_seek(window, 0);
}

static void paint_lines(struct window *window)
{
    window->playback.is_paused = true;
    questions_paint(window, PAINT_LINES);
}

static void handle_command(struct window *window, const char *name)
{
    const struct playback *playback = &window->playback;
    int64_t goal = playback->target ? playback->target : window->screen->frames;
    if (words_include("F1", name))
        toggle_keys(window);
    else if (words_include("F12 S", name))
        take_screenshot(window);
    else if (window->run->phase == PHASE_CLOSING && !words_include("F2 F7", name))
        return;
    else if (words_include("F8", name) && !playback->target)
        paint_lines(window);
    else if (words_include("F2", name))
        start_afresh(window);
    else if (words_include("F5 P", name) || (words_include("F6 N", name) && !playback->is_paused))
        toggle_pause(window);
    else if (words_include("F6 N", name) && (goal < playback->furthest || !playback->target))
        seek(window, goal + 1);
    else if (words_include("F7", name) && goal > 0)
        seek(window, goal - 1);
}

static void press(struct window *window, int key, bool down)
{
    window->playback.is_held[key] = down;
    input_press(window->run, key, down);
}

/* A key that is bound in the design goes to the design, even if it is also a command of the
 * window. */
static void handle_key(struct window *window, const char *name, bool down)
{
    int key = words_include("F3", name) ? KEY_RESET : key_named(name, &(struct error){""});
    if (key != KEY_NONE && input_is_bound(window->run, key))
        press(window, key, down);
    else if (down)
        handle_command(window, name);
}

static void click_strip(struct window *window, const int64_t *at)
{
    struct run *run = window->run;
    int key =
        run->strip ? run->strip->key_at(run, WINDOW_STRIP_WIDTH, (int)at[0], (int)at[1]) : KEY_NONE;
    if (key == KEY_NONE)
        return;
    if (!key_is_switch(key)) {
        window->clicked_key = key;
        press(window, key, true);
    } else if (window->playback.is_paused || window->playback.target) {
        window->playback.is_flipped[key] = !window->playback.is_flipped[key];
    } else {
        input_press(run, key, !input_is_down(run, key));
    }
}

static void click_pixel(struct window *window, const int64_t *at)
{
    if (window->playback.is_paused)
        questions_explain(window, (int)at[0], (int)at[1]);
    else
        toggle_pause(window);
}

static void handle_mouse(struct window *window, struct viewer_event event)
{
    bool has_ended = window->run->phase == PHASE_CLOSING;
    if (event.kind == VIEWER_PRESS) {
        click_strip(window, event.numbers);
    } else if (event.kind == VIEWER_RELEASE && window->clicked_key != KEY_NONE) {
        press(window, window->clicked_key, false);
        window->clicked_key = KEY_NONE;
    } else if (event.kind == VIEWER_SEEK && !has_ended) {
        seek(window, min64(event.numbers[0], window->playback.furthest));
    } else if (event.kind == VIEWER_PIXEL && !has_ended && !window->playback.target) {
        click_pixel(window, event.numbers);
    } else if (event.kind == VIEWER_LINE && !has_ended && !window->playback.target) {
        questions_choose(window, event.numbers[0], event.numbers[1]);
    }
}

static void close_window(struct window *window, bool has_died)
{
    window->is_open = false;
    viewer_stop(&window->viewer);
    rewind_end_silence(window);
    if (window->run->phase == PHASE_CLOSING)
        return;
    if (has_died)
        site_error(window->site, "the viewer ended unexpectedly");
    run_finish(window->run, has_died ? ENDING_ABORTED : ENDING_WINDOW_CLOSED);
}

/* During a drag along the bar, a seek is skipped if a later one is already waiting. */
static bool is_outdated(const struct window *window, struct viewer_event event)
{
    return event.kind == VIEWER_SEEK &&
           strstr(text_string(&window->viewer.heard), VIEWER_SAYS_SEEK);
}

/* Handles one event, waiting at most this long for it. False if none came. */
static bool handle_event(struct window *window, double seconds)
{
    struct viewer_event event = viewer_next_event(&window->viewer, (int)(seconds * 1000));
    if (event.kind == VIEWER_KEY_DOWN || event.kind == VIEWER_KEY_UP)
        handle_key(window, event.key, event.kind == VIEWER_KEY_DOWN);
    else if (event.kind == VIEWER_CLOSED || event.kind == VIEWER_DIED)
        close_window(window, event.kind == VIEWER_DIED);
    else if (!is_outdated(window, event))
        handle_mouse(window, event);
    return event.kind != VIEWER_NOTHING;
}

void controls_poll_until(struct window *window, double time)
{
    while (window->is_open && !window->run->signal) {
        double left = time - run_wall_time();
        bool had_event = handle_event(window, fmin(fmax(left, 0), longest_wait));
        if (!had_event && left < shortest_wait)
            return;
    }
}

void controls_wait(struct window *window)
{
    while (window->is_open && window->playback.is_paused && !window->playback.target &&
           window->run->ending == ENDING_NONE && window->run->phase != PHASE_CLOSING)
        handle_event(window, longest_wait);
}
