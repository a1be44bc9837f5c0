#include "run/input.h"

#include <stdlib.h>

#include "io/files/file.h"
#include "run/files.h"
#include "run/input_state.h"

static bool level_of(const struct input *input, const struct binding *binding)
{
    bool is_active = false;
    for (int i = 0; i < input->binding_count; i++)
        is_active |=
            input->bindings[i].target == binding->target && input->is_down[input->bindings[i].key];
    return is_active != binding->is_active_low;
}

static void set_key(struct input *input, int key, bool down)
{
    bool has_changed = input->is_down[key] != down && key_is_on_keyboard(key);
    input->is_down[key] = down;
    for (const struct binding *it = input->bindings; it < input->bindings + input->binding_count;
         it++)
        if (it->key == key)
            it->write(it->target, level_of(input, it));
    for (int i = 0; i < input->listener_count && has_changed; i++)
        input->listeners[i].hear(input->listeners[i].device, key, down);
}

static void change_key(struct input *input, int key, bool down, int64_t frame)
{
    set_key(input, key, down);
    input->is_by_hand[key] = down;
    input_script_add_event(&input->recording, (struct key_event){key, down, frame, 0});
    input->has_played = input->is_unsaved = true;
}

static void begin_frame(struct input *input, int64_t frame)
{
    input->frames_begun = frame + 1;
    for (int key = 0; key < KEY_COUNT; key++) {
        if (input->changes_due[key] > 0) {
            input->changes_due[key]--;
            change_key(input, key, !input->is_down[key], frame);
        }
    }
    for (; input->next_past_event < input->past.count; input->next_past_event++) {
        const struct key_event *event = &input->past.events[input->next_past_event];
        if (event->frame > frame)
            break;
        change_key(input, event->key, event->down, frame);
    }
    bool is_fresh[KEY_COUNT] = {false}; /* pressed as this frame begins */
    for (; input->next_script_event < input->script.count; input->next_script_event++) {
        const struct key_event *event = &input->script.events[input->next_script_event];
        if (event->frame > frame)
            break;
        /* A key that is pressed and released in one frame stays down until the next. */
        bool is_postponed = !event->down && is_fresh[event->key];
        input->changes_due[event->key] = is_postponed ? 1 : 0;
        if (!is_postponed)
            change_key(input, event->key, event->down, event->frame);
        if (event->down && event->frame == frame)
            is_fresh[event->key] = true;
    }
}

/* With a golden or a check of timing, frame 0 is delivered only when frame 1 ends. The keys do not
 * wait for that, so they change on the same clocks as in any other run. */
static void on_held_back(struct sink *sink)
{
    struct input *input = (struct input *)sink;
    if (input->frames_begun == 1)
        begin_frame(input, 1);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct input *input = (struct input *)sink;
    bool was_held_back = screen->frames == 1 && input->frames_begun == 2;
    int64_t next = was_held_back ? 2 : screen->frames;
    if (next >= input->frames_begun)
        begin_frame(input, next);
    if (input->record_path && input->is_unsaved && run_wall_time() >= input->save_at)
        input_save_recording(input);
}

static bool read_script(struct input *input, const char *path, struct error *error)
{
    struct text source = {0};
    bool is_read = files_reserve(input->run, path, READ_AS_SCRIPT, error) &&
                   file_read(path, INPUT_SCRIPT_MAX_BYTES, &source, error) &&
                   input_script_parse(&input->script, path, &source, error);
    text_free(&source);
    return is_read;
}

static void free_input(void *context)
{
    struct input *input = context;
    free(input->bindings);
    free(input->listeners);
    text_free(&input->legend);
    free(input->script.events);
    text_free(&input->recording);
    input_stop_replay(input->run);
    free(input);
}

static void follow_main_screen(void *context)
{
    struct input *input = context;
    struct screen *screen = screen_find(input->run, NULL, &(struct error){""});
    if (screen && input->binding_count + input->listener_count)
        input_follow(screen);
}

void input_start(struct run *run)
{
    struct input *input = run->input = NEW(struct input);
    *input = (struct input){.sink = {.frame = on_frame, .held_back = on_held_back},
                            .run = run,
                            .replay_site = site_of_plusarg(run, "+gamevpi.input"),
                            .record_site = site_of_plusarg(run, "+gamevpi.save_input")};
    input_script_add_header(&input->recording);
    run_on(run, EVENT_FREE, free_input, input);
    run_on(run, EVENT_NEW_SCREEN, follow_main_screen, input);
    const char *replayed = option_text(&run->plusargs, OPT_INPUT);
    const char *recorded = option_text(&run->plusargs, OPT_SAVE_INPUT);
    struct error error;
    if (replayed && !read_script(input, replayed, &error)) {
        site_abort(input->replay_site, &error);
    } else if (recorded) {
        input->record_path = input_choose_path(run, recorded, &error);
        if (!input->record_path)
            site_abort(input->record_site, &error);
    }
}

void input_follow(struct screen *screen)
{
    struct run *run = screen->run;
    struct input *input = run->input;
    if (input->screen)
        return;
    input->screen = screen;
    if (!run->has_no_testbench || options_any(&run->plusargs, OPTIONS(OPT_SHOW, OPT_INPUT)))
        run->awaits_frames = true;
    screen_add_sink(screen, &input->sink);
    if (input->script.end)
        screen_limit(screen, input->replay_site, input->script.end);
    begin_frame(input, screen->frames);
}

static void add_to_legend(struct input *input, const char *key, const char *name)
{
    text_add(&input->legend, "%s%s=%s", input->legend.length ? " " : "", key, name);
}

bool input_bind(struct run *run, struct binding binding)
{
    struct input *input = run->input;
    GROW(input->bindings, input->binding_count);
    input->bindings[input->binding_count++] = binding;
    follow_main_screen(input);
    if (!key_is_switch(binding.key))
        add_to_legend(input, key_name(binding.key), binding.name);
    bool level = level_of(input, &binding);
    binding.write(binding.target, level);
    return level;
}

void input_listen(struct run *run, const char *name, void (*hear)(void *device, int key, bool down),
                  void *device)
{
    struct input *input = run->input;
    GROW(input->listeners, input->listener_count);
    input->listeners[input->listener_count++] = (struct listener){hear, device};
    add_to_legend(input, "all", name);
    for (int key = 0; key < KEYBOARD_KEYS; key++)
        if (input->is_down[key])
            hear(device, key, true);
    follow_main_screen(input);
}

void input_start_down(struct run *run, int key)
{
    const struct input *input = run->input;
    for (int i = 0; i < input->next_script_event; i++)
        if (input->script.events[i].key == key)
            return;
    run->input->is_down[key] = true;
}

bool input_is_by_hand(const struct run *run, int key)
{
    return run->input->is_by_hand[key] && !run->input->changes_due[key];
}

const char *input_legend(const struct run *run)
{
    return text_string(&run->input->legend);
}

int64_t input_script_frames(const struct run *run)
{
    const struct input_script *script = &run->input->script;
    if (script->end)
        return script->end;
    return script->count ? script->events[script->count - 1].frame + 1 : 0;
}

bool input_has_target(const struct run *run, int key)
{
    for (int i = 0; i < run->input->binding_count; i++)
        if (run->input->bindings[i].key == key)
            return true;
    return false;
}

bool input_has_listener(const struct run *run)
{
    return run->input->listener_count;
}

bool input_is_bound(const struct run *run, int key)
{
    return input_has_target(run, key) || (input_has_listener(run) && key_is_on_keyboard(key));
}

bool input_is_down(const struct run *run, int key)
{
    return run->input->is_down[key];
}

bool input_set(struct run *run, int key, bool down)
{
    set_key(run->input, key, down);
    return input_is_bound(run, key) || run->input->is_expected[key];
}

void input_press(struct run *run, int key, bool down)
{
    struct input *input = run->input;
    bool will_be_down = input->is_down[key] != input->changes_due[key] % 2;
    if (down != will_be_down && !input->game.length && !option_given(&run->plusargs, OPT_INPUT))
        input->changes_due[key]++;
}

void input_expect_binding(struct run *run, int key)
{
    run->input->is_expected[key] = true;
}

static char *explain_unbound_key(const struct run *run, int key)
{
    const char *name = key_name(key);
    bool lacks_reset_pin = key == KEY_RESET && run->has_no_testbench;
    if (run->is_under_cocotb)
        return string_format(
            "the key %s cannot be pressed under cocotb: drive its input from the test", name);
    if (!option_is_on(&run->plusargs, OPT_AUTO) && !lacks_reset_pin)
        return string_format("the testbench has no $bind_key for %s", name);
    if (key_is_switch(key))
        return string_format("there is no switch for %s\n+gamevpi.switches= names the switches",
                             name);
    if (lacks_reset_pin)
        return string_format("the design has no reset pin for %s\n+gamevpi.reset= names one", name);
    return string_format("there is no +gamevpi.key= for %s\nbind it with +gamevpi.key=%s=INPUT",
                         name, name);
}

void input_check_keys(struct run *run)
{
    struct input *input = run->input;
    for (int i = 0; input && i < input->script.count && !run_was_cut_short(run); i++) {
        const struct key_event *event = &input->script.events[i];
        bool may_be_bound_later = input->is_expected[event->key] && run->phase != PHASE_CLOSING;
        if (!input_is_bound(run, event->key) && !may_be_bound_later) {
            site_error(input->replay_site, "%s:%d: %s", option_text(&run->plusargs, OPT_INPUT),
                       event->line, (char *)run_keep(run, explain_unbound_key(run, event->key)));
            run_abort(run);
        }
    }
}

void input_close(struct run *run)
{
    input_check_keys(run);
    if (run->input && run->input->record_path)
        input_close_recording(run->input);
}
