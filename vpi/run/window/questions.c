/* Clicks on a pixel and on its cause. Copies from the past answer them, so the game stays where it
 * is. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "run/input.h"
#include "run/log.h"
#include "run/window/state.h"

/* The time that is spent on finding when each register last changed. Any date that is still missing
 * is looked for when its line is opened. */
static const double seconds_for_dates = 0.4;

static void drop_painting(struct window *window)
{
    frame_free(window->painting.picture);
    text_free(&window->painting.legend);
    free(window->painted);
    window->painting.picture = NULL;
    window->painted = NULL;
}

void questions_forget(struct window *window)
{
    drop_painting(window);
    cause_free(&window->cause);
    free(window->command);
    window->command = NULL;
}

/* A command that explains the same pixel without a window. The keys that were played are saved for
 * it, unless they came from a script or there are none. */
static char *make_command(struct run *run, struct drawn_pixel pixel)
{
    bool has_no_keys = !*input_legend(run) && !run->strip && run->has_no_testbench;
    bool needs_script = !option_given(&run->plusargs, OPT_INPUT) && !has_no_keys;
    const char *keys = needs_script ? input_save_game(run, "explain.keys") : NULL;
    struct text text = {0};
    text_add(&text, "to see it again: %s", run->command);
    if (keys) {
        text_add(&text, " +gamevpi.input=");
        text_add_shell_word(&text, keys);
    }
    if (!option_given(&run->plusargs, OPT_FRAMES))
        text_add(&text, " +gamevpi.frames=%lld", (long long)pixel.frame + 1);
    text_add(&text, " +gamevpi.skip=%lld +gamevpi.explain=%d,%d", (long long)pixel.frame, pixel.x,
             pixel.y);
    return text.data;
}

static void show_cause(struct window *window)
{
    text_free(&window->note);
    cause_add_text(&window->note, &window->cause, true);
    text_add(&window->note, "%s\n\n%s",
             window->cause.count ? "\n\nClick a + to open its line, or a signal to paint it. F8 "
                                   "paints each pixel by its line."
                                 : "The run cannot go back to that pixel.",
             window->command);
    window_show(window, window_latest(window));
}

void questions_explain(struct window *window, int x, int y)
{
    struct screen *screen = window->screen;
    if (!screen->source->scope || !screen->latest) {
        window_set_note(window,
                        "Only a picture that is captured from video signals can be explained.");
        window_show(window, NULL);
        return;
    }
    if (!frame_contains(screen->latest, x, y))
        return;
    struct drawn_pixel pixel = frame_pixel_at(screen->latest, x, y);
    struct text words = {0};
    window_set_note(window, NULL);
    window->playback.outline = (struct box){x, y, 1, 1};
    window->cause = window->run->inspector->explain(
        screen, pixel, (struct deadlines){INFINITY, run_wall_time() + seconds_for_dates});
    window->command = make_command(window->run, pixel);
    show_cause(window);
    cause_add_text(&words, &window->cause, false);
    log_answer(window->run, "%s%s%s", text_string(&words), words.length ? "\n" : "",
               window->command);
    text_free(&words);
}

/* Paints the signal, or removes its paint if it has that already. Returns false, with the reason,
 * if it cannot be painted. */
static bool paint(struct window *window, const char *path, struct text *why_not)
{
    if (window->painted && strcmp(path, window->painted) == 0) {
        drop_painting(window);
        return true;
    }
    struct painting painting = window->run->inspector->paint(window->screen, path);
    if (!painting.picture) {
        *why_not = painting.legend;
        return false;
    }
    drop_painting(window);
    window->painting = painting;
    window->painted = memory_copy_string(path);
    log_answer(window->run, "%s", painting.legend.data);
    return true;
}

/* The legend is shown at the foot of a note, so there must be one. */
void questions_paint(struct window *window, const char *path)
{
    static const char hint[] =
        "F8 takes the paint away. Click a pixel to see why its line drew it.";
    struct text why_not = {0};
    if (!paint(window, path, &why_not))
        window_set_note(window, why_not.data);
    else if (!window->painted && strcmp(text_string(&window->note), hint) == 0)
        window_set_note(window, NULL);
    else if (!window->note.length)
        text_add(&window->note, hint);
    window_show(window, window_latest(window));
    text_free(&why_not);
}

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

/* The caller frees it. */
static char *word_at(const char *note, int64_t row, int64_t column)
{
    for (; row > 0 && strchr(note, '\n'); row--)
        note = strchr(note, '\n') + 1;
    size_t length = strcspn(note, "\n");
    size_t start = (size_t)column < length ? (size_t)column : length, end = start;
    while (is_in_name(note[end]))
        end++;
    while (end > start && start > 0 && is_in_name(note[start - 1]))
        start--;
    return memory_copy_start(note + start, end - start);
}

static void open_or_close(struct window *window, int line)
{
    struct cause *cause = &window->cause;
    bool is_closed = cause_is_closed(cause, line);
    if (cause->lines[line].state != LINE_COMPLETE)
        window->run->inspector->open(window->screen, cause, line);
    cause_set_open(cause, line, is_closed);
}

/* A line with nothing below it, as in the table, paints its signal wherever it is clicked. */
void questions_choose(struct window *window, int64_t row, int64_t column)
{
    int line = cause_line_in_row(&window->cause, row);
    if (line <= 0)
        return;
    const struct cause_line *it = &window->cause.lines[line];
    bool is_leaf = it->state == LINE_COMPLETE && cause_end_of(&window->cause, line) == line + 1;
    char *word = word_at(window->note.data, row, column);
    char *path = is_leaf ? memory_copy_start(it->signals, strcspn(it->signals, " "))
                         : cause_find_signal(it, word);
    struct text why_not = {0};
    if (!path || !paint(window, path, &why_not))
        open_or_close(window, line);
    show_cause(window);
    text_free(&why_not);
    free(word);
    free(path);
}
