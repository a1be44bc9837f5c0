/* A screen's frames in colour. A known design's are drawn, or given their palette, on demand. */
#include <string.h>

#include "run/run.h"
#include "run/screen.h"

static bool is_indexed(const struct screen *screen)
{
    return screen->design && screen->design->palette.count;
}

static const struct frame *drawn_view(struct screen *screen)
{
    const struct design *design = screen->design;
    if (!screen->view ||
        memcmp(screen->view_state, design->step.after, sizeof screen->view_state) != 0) {
        frame_free(screen->view);
        screen->view = design->kind->draw(design);
        memcpy(screen->view_state, design->step.after, sizeof screen->view_state);
    }
    screen->view->number = screen->frames ? screen->frames - 1 : 0;
    screen->view->time = screen->is_delivering ? design->step.time : run.host.now();
    return screen->view;
}

const struct frame *screen_picture(struct screen *screen, const struct palette *palette)
{
    if (screen->design && screen->design->kind->draw)
        return drawn_view(screen);
    if (!screen->latest || !is_indexed(screen))
        return screen->latest;
    if (!palette)
        palette = &screen->latest_palette;
    if (!screen->view || screen->view->number != screen->latest->number ||
        memcmp(palette, &screen->view_palette, sizeof *palette) != 0) {
        frame_free(screen->view);
        screen->view = frame_copy(screen->latest);
        screen->view_palette = *palette;
        palette_apply(palette, screen->view);
    }
    return screen->view;
}

struct frame *screen_preview(const struct screen *screen, const struct palette *palette)
{
    struct frame *preview =
        screen->capture ? screen->capture->kind->preview(screen->capture) : NULL;
    if (preview && is_indexed(screen))
        palette_apply(palette ? palette : &screen->design->palette, preview);
    if (preview)
        preview->number = screen->frames;
    return preview;
}

bool screen_takes_palette(const struct screen *screen, struct site *site,
                          const struct options *options)
{
    const struct palette *palette = option_palette(options);
    if (!palette || (options == &run.plusargs && !is_indexed(screen))) /* then it is the source's */
        return true;
    if (!is_indexed(screen))
        site_error(site, "palette= is for the NES screen; a capture takes it in its own options");
    else if (palette->count != screen->design->palette.count)
        site_error(site, "palette= needs %d colours here, and has %d",
                   screen->design->palette.count, palette->count);
    return is_indexed(screen) && palette->count == screen->design->palette.count;
}
