/* One design's reset stops its sync, and another's does not. A design and its reference must have
 * the same frames either way. So in that comparison the button always springs back, and frames are
 * dropped until it does. */
#include "auto/board/reset_button.h"

#include "devices/button.h"
#include "run/input.h"

/* Longer than the usual debouncer needs. */
static const double seconds_without_frames = 0.05;

/* A clock that is taken as 25 MHz may be one of 100 MHz. Two frames must fit in the wait even then.
 */
enum { MOST_TIMES_GUESSED_RATE = 4 };

struct reset_button {
    struct driver *driver;
    struct screen *screen;
    bool is_waiting;
    int64_t dropped, frames_seen;
    uint64_t pressed_at, released_at;
    struct deferred poll;
};

static uint64_t ticks_of_wait(const struct reset_button *it)
{
    bool is_guessed = it->screen->drops && !it->screen->source->ticks_a_second;
    return (uint64_t)(seconds_without_frames * (is_guessed ? MOST_TIMES_GUESSED_RATE : 1) *
                      it->driver->clocks->ticks_a_second);
}

static void wait_for_frames(struct reset_button *it)
{
    it->is_waiting = true;
    it->frames_seen = it->screen->frames + it->dropped;
    host_defer(AFTER_DELAY, ticks_of_wait(it), &it->poll);
}

static void set_down(struct reset_button *it, bool is_down)
{
    it->driver->run->board->reset->level = is_down;
    it->screen->is_held_in_reset = is_down;
    if (is_down)
        it->pressed_at = host_now();
    it->released_at = is_down ? UINT64_MAX : host_now();
    driver_press_reset(it->driver, is_down);
    if (is_down && it->is_waiting)
        it->frames_seen = -1; /* An earlier press is being timed. This makes a new wait follow. */
    else if (is_down && it->driver->run->phase != PHASE_CLOSING)
        wait_for_frames(it);
}

static void on_key(void *context, bool is_down)
{
    struct reset_button *it = context;
    if (is_down || !it->screen->drops)
        set_down(it, is_down);
}

/* Drops a frame that was drawn while the button was down. The time at which it is delivered does
 * not count, since that may be much later, as it is for frame 0. */
static bool drops(void *context, const struct frame *frame)
{
    struct reset_button *it = context;
    if (frame_time_of(frame, frame_area(frame) - 1) < it->pressed_at ||
        frame_time_of(frame, 0) >= it->released_at)
        return false;
    it->dropped++;
    if (it->driver->is_reset_pressed && host_now() - it->pressed_at >= ticks_of_wait(it))
        set_down(it, false);
    return true;
}

static void poll_frames(void *context)
{
    struct reset_button *it = context;
    it->is_waiting = false;
    if (!it->driver->is_reset_pressed)
        return;
    if (it->screen->frames + it->dropped != it->frames_seen)
        wait_for_frames(it);
    else
        set_down(it, false);
}

void reset_button_bind(struct driver *driver, struct screen *screen, int key)
{
    struct run *run = driver->run;
    if (!driver->reset_button) {
        struct reset_button *it = driver->reset_button = RUN_NEW(run, struct reset_button);
        *it = (struct reset_button){driver, screen, .poll = {poll_frames, it}};
        if (option_given(&run->plusargs, OPT_REFERENCE) && screen->source->has_sync) {
            screen->drops = drops;
            screen->dropper = it;
        }
        run->board->reset = RUN_NEW(run, struct button);
        *run->board->reset = (struct button){run->board, driver->resets[0].pin, KEY_RESET};
    }
    struct text name = {0};
    pin_add_name(&name, driver->resets[0].pin);
    input_bind(run, (struct binding){key, on_key, driver->reset_button, .name = name.data});
    text_free(&name);
}
