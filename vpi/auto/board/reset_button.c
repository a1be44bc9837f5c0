#include "auto/board/reset_button.h"

#include "devices/button.h"
#include "run/input.h"

/* Longer than the usual debouncer needs. */
static const double seconds_without_frames = 0.05;

struct reset_button {
    struct driver *driver;
    struct screen *screen;
    bool is_waiting;
    int64_t frames_seen;
    struct deferred look;
};

static void wait_for_frames(struct reset_button *it)
{
    it->is_waiting = true;
    it->frames_seen = it->screen->frames;
    host_defer(AFTER_DELAY, (uint64_t)(seconds_without_frames * it->driver->clocks->ticks_a_second),
               &it->look);
}

static void set_down(void *context, bool is_down)
{
    struct reset_button *it = context;
    struct button *shown = it->driver->run->board->reset;
    shown->level = is_down;
    driver_press_reset(it->driver, is_down);
    if (is_down && it->is_waiting)
        it->frames_seen = -1; /* this press gets a wait of its own after that one */
    else if (is_down && it->driver->run->phase != PHASE_CLOSING)
        wait_for_frames(it);
}

static void look(void *context)
{
    struct reset_button *it = context;
    it->is_waiting = false;
    if (!it->driver->is_reset_pressed)
        return;
    if (it->screen->frames != it->frames_seen)
        wait_for_frames(it);
    else
        set_down(it, false);
}

void reset_button_bind(struct driver *driver, struct screen *screen, int key)
{
    struct run *run = driver->run;
    if (!driver->reset_button) {
        struct reset_button *it = driver->reset_button = RUN_NEW(run, struct reset_button);
        *it = (struct reset_button){driver, screen, .look = {look, it}};
        *(run->board->reset = RUN_NEW(run, struct button)) =
            (struct button){run->board, driver->resets[0].pin, KEY_RESET};
    }
    struct text name = {0};
    pin_add_name(&name, driver->resets[0].pin);
    input_bind(run, (struct binding){key, set_down, driver->reset_button, .name = name.data});
    text_free(&name);
}
