#include "auto/stillness.h"

#include <stdlib.h>
#include <string.h>

enum {
    CLOCKS_BETWEEN_LOOKS = 10080, /* a multiple of what a clock divider is likely to count */
    STILL_LOOKS = 3,
    RUNNING_LINES = 4,
};

struct stillness {
    struct screen *screen;
    handle_t line_signal;
    struct handles variables;
    struct text state;
    int still_looks;
    uint64_t interval;
    struct deferred look;
};

static void look(void *context)
{
    struct stillness *stillness = context;
    struct screen *screen = stillness->screen;
    if (screen->frames || screen->source->kind->progress(screen->source).line > RUNNING_LINES)
        return;
    struct text state = {0};
    for (int i = 0; i < stillness->variables.count; i++)
        text_add(&state, "%s", host_read_digits(stillness->variables.items[i]));
    bool is_still = strcmp(text_string(&state), text_string(&stillness->state)) == 0 ||
                    strcmp(host_read_digits(stillness->line_signal), "z") == 0;
    text_free(&stillness->state);
    stillness->state = state;
    stillness->still_looks = is_still ? stillness->still_looks + 1 : 0;
    if (stillness->still_looks == STILL_LOOKS)
        screen_stall(screen);
    else
        host_defer(AFTER_DELAY, stillness->interval, &stillness->look);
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
    *stillness = (struct stillness){
        screen, wiring_signal(wiring, WIRE_LINE), variables_within(driver->design, THE_SIGNALS),
        .interval = 2 * (uint64_t)CLOCKS_BETWEEN_LOOKS * driver->half_period,
        .look = {look, stillness}};
    run_on(driver->run, EVENT_FREE, free_stillness, stillness);
    if (stillness->variables.count)
        host_defer(AFTER_DELAY, stillness->interval, &stillness->look);
}
