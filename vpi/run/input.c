#include "run/input.h"

#include <stdlib.h>

#include "base/memory.h"
#include "io/file.h"
#include "io/input_script.h"
#include "io/keys.h"
#include "run/log.h"
#include "run/run.h"

struct binding {
    int key;
    void (*follow)(void *target, bool down);
    void *target;
};

static struct site replay_site = {.place.task = "+gamevpi.input"};
static struct site record_site = {.place.task = "+gamevpi.save_input"};

static struct {
    struct sink sink;
    struct screen *screen;
    struct binding *bindings;
    int binding_count;
    bool is_down[KEY_COUNT];
    int changes_due[KEY_COUNT]; /* by hand */

    struct input_script script;
    int replayed;

    struct text recording;
    size_t saved_length;
    double save_at;
    bool is_recording;
} input;

/* The file is replaced only once there is a game to put in it. */
static void save_recording(void)
{
    if (!input.is_recording || input.recording.length == input.saved_length)
        return;
    char *path = run_output_path(option_text(&run.plusargs, OPT_SAVE_INPUT));
    struct error error;
    input.is_recording = file_write(path, &input.recording, &error);
    if (!input.is_recording)
        site_error(&record_site, "%s", error.message);
    else if (run.has_ended)
        log_note("wrote %s: replay it with +gamevpi.input", path);
    input.saved_length = input.recording.length;
    input.save_at = run_wall_time() + 0.25;
    free(path);
}

static void change_key(int key, bool down, int64_t frame)
{
    input.is_down[key] = down;
    for (int i = 0; i < input.binding_count; i++)
        if (input.bindings[i].key == key)
            input.bindings[i].follow(input.bindings[i].target, down);
    if (input.is_recording)
        input_script_add_event(&input.recording, (struct key_event){key, down, frame, 0});
}

static void begin_frame(int64_t frame)
{
    for (; input.replayed < input.script.count; input.replayed++) {
        const struct key_event *event = &input.script.events[input.replayed];
        if (event->frame > frame)
            break;
        change_key(event->key, event->down, event->frame);
    }
    /* One change a frame, so that the design sees even the shortest tap. */
    for (int key = 0; key < KEY_COUNT; key++) {
        if (input.changes_due[key] > 0) {
            input.changes_due[key]--;
            change_key(key, !input.is_down[key], frame);
        }
    }
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    (void)sink;
    begin_frame(screen->frames);
    if (input.is_recording && run_wall_time() >= input.save_at)
        save_recording();
}

void input_start(void)
{
    input.is_recording = option_given(&run.plusargs, OPT_SAVE_INPUT);
    input_script_add_header(&input.recording);
    const char *path = option_text(&run.plusargs, OPT_INPUT);
    struct text source = {0};
    struct error error;
    if (path && !(file_read(path, INPUT_SCRIPT_MAX_BYTES, &source, &error) &&
                  input_script_parse(&input.script, path, &source, &error))) {
        site_error(&replay_site, "%s", error.message);
        run_abort();
    }
    text_free(&source);
}

void input_bind(struct screen *screen, int key, void (*follow)(void *target, bool down),
                void *target)
{
    if (!input.screen) {
        input.screen = screen;
        input.sink.frame = on_frame;
        screen_add_sink(screen, &input.sink);
        if (input.script.end)
            screen_limit(screen, &replay_site, input.script.end);
        begin_frame(screen->frames);
    }
    GROW(input.bindings, input.binding_count);
    input.bindings[input.binding_count++] = (struct binding){key, follow, target};
    follow(target, input.is_down[key]);
}

bool input_is_bound(int key)
{
    for (int i = 0; i < input.binding_count; i++)
        if (input.bindings[i].key == key)
            return true;
    return false;
}

void input_press(int key, bool down)
{
    bool will_be_down = input.is_down[key] != input.changes_due[key] % 2;
    if (down != will_be_down && !option_given(&run.plusargs, OPT_INPUT))
        input.changes_due[key]++;
}

void input_close(void)
{
    for (int i = 0; i < input.script.count && !run.was_cut_short; i++) {
        const struct key_event *event = &input.script.events[i];
        if (!input_is_bound(event->key)) {
            site_error(&replay_site, "%s:%d: the testbench has no $bind_key for %s",
                       option_text(&run.plusargs, OPT_INPUT), event->line, key_name(event->key));
            break;
        }
    }
    if (input.is_recording && !input.screen && !run.was_cut_short)
        site_error(&record_site, "there are no keys to record: the testbench has no $bind_key");
    if (!input.screen || input.screen->frames == 0)
        return;
    /* A replay stops by itself where the testbench did. Any other end has to be written down. */
    if (run.was_closed || run.signal || input.screen->frames == input.screen->limit)
        input_script_add_end(&input.recording, input.screen->frames);
    input.saved_length = 0;
    save_recording();
}
