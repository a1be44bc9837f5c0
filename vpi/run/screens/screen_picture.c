/* A screen's picture, as it is shown, saved or checked. */
#include "base/number.h"
#include "run/screens/screen.h"

const struct frame *screen_picture(struct screen *screen, const struct palette *palette)
{
    struct source *source = screen->source;
    return source->kind->picture ? source->kind->picture(source, palette) : screen->latest;
}

/* A frame that is being delivered is current, however late it comes. */
static bool is_stale(const struct screen *screen, struct text *why)
{
    const struct source *source = screen->source;
    return screen->frames > 0 && !screen->is_delivering && source->kind->is_stale &&
           source->kind->is_stale(source, why);
}

const struct frame *screen_frame_to_show(struct screen *screen, struct call_site *site,
                                         const struct palette *palette)
{
    if (!screen_takes_palette(screen, site, palette))
        return NULL;
    screen_catch_up(screen);
    struct text why = {0};
    const struct frame *picture = screen_picture(screen, palette);
    if (!picture) {
        screen_fail_empty(screen, site,
                          screen->latest || screen->source->gives_way ? "there is no picture"
                                                                      : "no frame is whole yet");
    } else if (is_stale(screen, &why)) {
        struct text text = {0};
        text_add(&text, "there is no current frame: %s\nthe last was frame %lld, at ", why.data,
                 (long long)picture->number);
        results_add_time(&text, &screen->run->results, picture->time);
        struct check *check = site_check(site, "has a frame");
        check->result.signals = screen->source->signals;
        check_fail(site, check, &(struct failure){"stale", text.data});
        text_free(&text);
        picture = NULL;
    }
    text_free(&why);
    return picture;
}

const struct frame *screen_frame_to_check(struct screen *screen, struct call_site *site,
                                          const struct palette *palette)
{
    const struct frame *picture = screen_frame_to_show(screen, site, palette);
    if (picture && *picture->flaw) {
        screen_fail_broken(screen, site);
        return NULL;
    }
    if (picture)
        screen->checked_by = site;
    return picture;
}

const struct frame *screen_add_strip(struct screen *screen, const struct frame *picture)
{
    struct run *run = screen->run;
    if (!picture || !run->strip || screen->source->is_board)
        return picture;
    struct frame *strip = run->strip->draw(run, picture->width, false);
    frame_free(screen->with_strip);
    screen->with_strip = frame_enlarged(picture, (int)max64(picture->width, strip->width),
                                        picture->height + strip->height);
    frame_paste(screen->with_strip, strip, 0, picture->height);
    screen->with_strip->has_strip = true;
    screen->with_strip->drawn = (struct box){0, 0, picture->width, picture->height};
    frame_free(strip);
    return screen->with_strip;
}

const struct frame *screen_as_saved(struct screen *screen, const struct frame *picture)
{
    return option_is_on(&screen->run->plusargs, OPT_STRIP) ? screen_add_strip(screen, picture)
                                                           : picture;
}

/* A monitor spreads a line over the same width, however many pixels it has. */
static struct aspect aspect_in_mode(const struct frame *picture, const struct video_mode *mode)
{
    enum { NEAR_PIXELS = 8 };
    int width = mode->horizontal.visible, height = mode->vertical.visible;
    int64_t covered = (int64_t)picture->width * picture->raster.clocks_per_pixel *
                      axis_total(mode->horizontal) / picture->raster.line_clocks;
    struct aspect shown = video_mode_aspect(width, height);
    if (is_near(covered, width, NEAR_PIXELS) && is_near(picture->height, height, NEAR_PIXELS))
        return shown;
    return (struct aspect){(int)max64(covered * height * shown.width / shown.height / width, 1),
                           picture->height};
}

struct aspect screen_pixel_aspect(const struct screen *screen, const struct frame *picture,
                                  const struct options *options)
{
    struct aspect whole = {picture->width, picture->height};
    if (option_given(options, OPT_ASPECT))
        whole = (struct aspect){option_part(options, OPT_ASPECT, 0),
                                option_part(options, OPT_ASPECT, 1)};
    else if (picture->raster.line_clocks && screen->mode_taken)
        whole = aspect_in_mode(picture, screen->mode_taken);
    else if (picture->raster.line_clocks)
        whole = video_mode_aspect(picture->width, picture->height);
    return (struct aspect){whole.width * picture->height, whole.height * picture->width};
}

struct frame *screen_snapshot(const struct run *run)
{
    struct error ignored;
    struct screen *screen = screen_find(run, NULL, &ignored);
    if (!screen && run->screen_count > 0)
        screen = run->screens[0];
    if (!screen)
        return NULL;
    struct text why = {0};
    const struct frame *picture = is_stale(screen, &why) ? NULL : screen_picture(screen, NULL);
    text_free(&why);
    return picture ? frame_copy(picture) : screen_preview(screen, NULL);
}

bool screen_takes_palette(const struct screen *screen, struct call_site *site,
                          const struct palette *palette)
{
    int needed = screen->source->colors;
    if (palette && !needed)
        site_error(site, "palette= is for the NES screen; a capture takes it in its own options");
    else if (palette && palette->count != needed)
        site_error(site, "palette= needs %d colours here, and has %d", needed, palette->count);
    return !palette || palette->count == needed;
}
