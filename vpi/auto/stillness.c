#include "auto/stillness.h"

#include <stdlib.h>
#include <string.h>

enum {
    STILL_POLLS = 3,   /* a design is dead once this many polls in a row find no change */
    RUNNING_LINES = 4, /* it is alive once it has drawn more lines than this */
};

struct stillness {
    const struct driver *driver;
    struct screen *screen;
    handle_t line_signal;
    struct handles variables;
    struct text state;
    int still_polls;
    uint64_t interval;
    struct deferred poll;
};

bool stillness_holds(const struct handles *variables, struct text *state)
{
    struct text now = {0};
    for (int i = 0; i < variables->count; i++)
        text_add(&now, "%s", host_read_digits(variables->items[i]));
    bool holds = strcmp(text_string(&now), text_string(state)) == 0;
    text_free(state);
    *state = now;
    return holds;
}

static void poll_variables(void *context)
{
    struct stillness *stillness = context;
    struct screen *screen = stillness->screen;
    if (screen->frames || screen->source->kind->progress(screen->source).line > RUNNING_LINES)
        return;
    bool is_still = stillness_holds(&stillness->variables, &stillness->state) ||
                    strcmp(host_read_digits(stillness->line_signal), "z") == 0;
    stillness->still_polls =
        is_still && !stillness->driver->is_reset_pressed ? stillness->still_polls + 1 : 0;
    if (stillness->still_polls == STILL_POLLS)
        screen_stall(screen);
    else
        host_defer(AFTER_DELAY, stillness->interval, &stillness->poll);
}

static void free_stillness(void *context)
{
    struct stillness *stillness = context;
    free(stillness->variables.items);
    text_free(&stillness->state);
    free(stillness);
}

void stillness_watch(const struct driver *driver, const struct wiring *wiring,
                     struct screen *screen)
{
    struct stillness *stillness = NEW(struct stillness);
    *stillness =
        (struct stillness){.driver = driver,
                           .screen = screen,
                           .line_signal = wiring_signal(wiring, WIRE_LINE),
                           .variables = variables_within(driver->design, THE_REGISTERS),
                           .interval = 2 * (uint64_t)STILLNESS_CLOCKS * driver->half_period,
                           .poll = {poll_variables, stillness}};
    run_on(driver->run, EVENT_FREE, free_stillness, stillness);
    if (stillness->variables.count)
        host_defer(AFTER_DELAY, stillness->interval, &stillness->poll);
}
