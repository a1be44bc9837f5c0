/* The screens of a run, by name. */
#include <strings.h>

#include "base/memory.h"
#include "run/reports.h"
#include "run/screen.h"

static struct screen *screens[MAX_SCREENS];
static int count;

int screen_count(void)
{
    return count;
}

struct screen *screen_at(int index)
{
    return screens[index];
}

static struct screen *screen_named(const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp(screens[i]->name, name) == 0)
            return screens[i];
    return NULL;
}

struct screen *screen_new(struct site *site, const char *name)
{
    if (count == MAX_SCREENS) {
        site_error(site, "a run can have at most %d screens", MAX_SCREENS);
        return NULL;
    }
    if (screen_named(name ? name : "main")) {
        site_error(site,
                   "there is already a screen named \"%s\"\ncall a source once, in an initial "
                   "block, and give each further one its own name=",
                   name ? name : "main");
        return NULL;
    }
    struct screen *screen = screens[count++] = NEW(struct screen);
    screen->name = memory_copy_string(name ? name : "main");
    screen->site = site;
    reports_follow(screen);
    return screen;
}

static struct screen *obvious_screen(void)
{
    struct screen *found = NULL;
    for (int i = 0, candidates = 0; i < count; i++)
        if (!screens[i]->design || count == 1)
            found = candidates++ ? NULL : screens[i];
    return found;
}

struct screen *screen_find(const char *name, struct error *error)
{
    struct screen *found = name ? screen_named(name) : obvious_screen();
    if (found)
        return found;

    struct text names = {0};
    for (int i = 0; i < count; i++)
        text_add_item(&names, screens[i]->name);
    if (count == 0)
        error_format(error, "there is no screen\nfirst call $capture_vga, $capture_de, "
                            "$capture_pixels or $draw_screen, or run with +gamevpi.auto");
    else if (name)
        error_format(error, "there is no screen named \"%s\"; there %s: %s", name,
                     count == 1 ? "is" : "are", names.data);
    else
        error_format(error, "there are several screens, so choose one with screen=: %s",
                     names.data);
    text_free(&names);
    return NULL;
}
