/* The screens of a run, by name. */
#include <stdlib.h>
#include <strings.h>

#include "run/screens/screen.h"

static struct screen *screen_named(const struct run *run, const char *name)
{
    for (int i = 0; i < run->screen_count; i++)
        if (strcasecmp(run->screens[i]->name, name) == 0)
            return run->screens[i];
    return NULL;
}

static void free_screen(void *context)
{
    struct screen *screen = context;
    for (int i = 0; i < screen->queue_count; i++)
        frame_free(screen->queue[i]);
    frame_free(screen->latest);
    frame_free(screen->with_strip);
    free(screen->queue);
    free(screen->name);
    text_free(&screen->hidden_x);
    free(screen);
}

struct screen *screen_new(struct call_site *site, const char *name, struct source *source)
{
    struct run *run = site->run;
    name = name ? name : "main";
    if (run->screen_count == MAX_SCREENS) {
        site_error(site, "a run can have at most %d screens", MAX_SCREENS);
        return NULL;
    }
    if (screen_named(run, name)) {
        site_error(site,
                   "there is already a screen named \"%s\"\ncall a source once, in an initial "
                   "block, and give each further one its own name=",
                   name);
        return NULL;
    }
    struct screen *screen = NEW(struct screen);
    *screen = (struct screen){run, memory_copy_string(name), site, source};
    source->screen = screen;
    run->screens[run->screen_count++] = screen;
    run_on(run, EVENT_FREE, free_screen, screen);
    run_announce(run, EVENT_NEW_SCREEN);
    return screen;
}

static struct screen *obvious_screen(const struct run *run)
{
    struct screen *found = NULL;
    for (int i = 0; i < run->screen_count; i++) {
        if (run->screens[i]->source->gives_way && run->screen_count > 1)
            continue;
        if (found)
            return NULL;
        found = run->screens[i];
    }
    return found;
}

struct screen *screen_find(const struct run *run, const char *name, struct error *error)
{
    struct screen *found = name ? screen_named(run, name) : obvious_screen(run);
    if (found)
        return found;

    struct text names = {0};
    for (int i = 0; i < run->screen_count; i++)
        text_add_item(&names, run->screens[i]->name);
    if (run->screen_count == 0 && run->is_under_cocotb)
        error_format(error, "there is no screen\nadd +gamevpi.auto, which finds the video signals");
    else if (run->screen_count == 0)
        error_format(error, "there is no screen\nfirst call $capture_vga, $capture_de, "
                            "$capture_pixels or $draw_screen, or run with +gamevpi.auto");
    else if (name)
        error_format(error, "there is no screen named \"%s\"; there %s: %s", name,
                     run->screen_count == 1 ? "is" : "are", names.data);
    else
        error_format(error, "there are several screens, so choose one with +gamevpi.screen=: %s",
                     names.data);
    text_free(&names);
    return NULL;
}
