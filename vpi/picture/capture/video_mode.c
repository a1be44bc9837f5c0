#include "picture/capture/video_mode.h"

#include <stdio.h>
#include <strings.h>

#include "base/memory.h"

#define LOW false
#define HIGH true
#define PANEL .any_polarity = true, .is_of_panel = true

/* A row has the name, the rate, the two axes, and the active levels of hsync and vsync. Where two
 * modes have the same totals, the more common comes first. */
const struct video_mode video_modes[] = {
    {"640x480", 60, {640, 16, 96, 48}, {480, 10, 2, 33}, LOW, LOW},
    {"640x480@72", 72, {640, 24, 40, 128}, {480, 9, 3, 28}, LOW, LOW},
    {"640x480@75", 75, {640, 16, 64, 120}, {480, 1, 3, 16}, LOW, LOW},
    {"640x480@85", 85, {640, 56, 56, 80}, {480, 1, 3, 25}, LOW, LOW},
    {"640x400", 70, {640, 16, 96, 48}, {400, 12, 2, 35}, LOW, HIGH},
    {"640x400@85", 85, {640, 32, 64, 96}, {400, 1, 3, 41}, LOW, HIGH},
    {"640x350", 70, {640, 16, 96, 48}, {350, 37, 2, 60}, HIGH, LOW},
    {"640x350@85", 85, {640, 32, 64, 96}, {350, 32, 3, 60}, HIGH, LOW},
    {"720x400", 70, {720, 18, 108, 54}, {400, 12, 2, 35}, LOW, HIGH},
    {"720x400@85", 85, {720, 36, 72, 108}, {400, 1, 3, 42}, LOW, HIGH},
    {"720x480", 60, {720, 16, 62, 60}, {480, 9, 6, 30}, LOW, LOW},
    {"720x576", 50, {720, 12, 64, 68}, {576, 5, 5, 39}, LOW, LOW},
    {"800x600", 60, {800, 40, 128, 88}, {600, 1, 4, 23}, HIGH, HIGH},
    {"800x600@56", 56, {800, 24, 72, 128}, {600, 1, 2, 22}, HIGH, HIGH},
    {"800x600@72", 72, {800, 56, 120, 64}, {600, 37, 6, 23}, HIGH, HIGH},
    {"800x600@75", 75, {800, 16, 80, 160}, {600, 1, 3, 21}, HIGH, HIGH},
    {"800x600@85", 85, {800, 32, 64, 152}, {600, 1, 3, 27}, HIGH, HIGH},
    {"848x480", 60, {848, 16, 112, 112}, {480, 6, 8, 23}, HIGH, HIGH},
    {"1024x768", 60, {1024, 24, 136, 160}, {768, 3, 6, 29}, LOW, LOW},
    {"1024x768@70", 70, {1024, 24, 136, 144}, {768, 3, 6, 29}, LOW, LOW},
    {"1024x768@75", 75, {1024, 16, 96, 176}, {768, 1, 3, 28}, HIGH, HIGH},
    {"1024x768@85", 85, {1024, 48, 96, 208}, {768, 1, 3, 36}, HIGH, HIGH},
    {"1152x864", 75, {1152, 64, 128, 256}, {864, 1, 3, 32}, HIGH, HIGH},
    {"1280x720", 60, {1280, 110, 40, 220}, {720, 5, 5, 20}, HIGH, HIGH},
    {"1280x720@50", 50, {1280, 440, 40, 220}, {720, 5, 5, 20}, HIGH, HIGH},
    {"1280x768", 60, {1280, 64, 128, 192}, {768, 3, 7, 20}, LOW, HIGH},
    {"1280x800", 60, {1280, 72, 128, 200}, {800, 3, 6, 22}, LOW, HIGH},
    {"1280x960", 60, {1280, 96, 112, 312}, {960, 1, 3, 36}, HIGH, HIGH},
    {"1280x1024", 60, {1280, 48, 112, 248}, {1024, 1, 3, 38}, HIGH, HIGH},
    {"1280x1024@75", 75, {1280, 16, 144, 248}, {1024, 1, 3, 38}, HIGH, HIGH},
    {"1360x768", 60, {1360, 64, 112, 256}, {768, 3, 6, 18}, HIGH, HIGH},
    {"1366x768", 60, {1366, 70, 143, 213}, {768, 3, 3, 24}, HIGH, HIGH},
    {"1400x1050", 60, {1400, 88, 144, 232}, {1050, 3, 4, 32}, LOW, HIGH},
    {"1440x900", 60, {1440, 80, 152, 232}, {900, 3, 6, 25}, LOW, HIGH},
    {"1600x900", 60, {1600, 24, 80, 96}, {900, 1, 3, 96}, HIGH, HIGH},
    {"1600x1200", 60, {1600, 64, 192, 304}, {1200, 1, 3, 46}, HIGH, HIGH},
    {"1680x1050", 60, {1680, 104, 176, 280}, {1050, 3, 6, 30}, LOW, HIGH},
    {"1920x1080", 60, {1920, 88, 44, 148}, {1080, 4, 5, 36}, HIGH, HIGH},
    {"1920x1080@50", 50, {1920, 528, 44, 148}, {1080, 4, 5, 36}, HIGH, HIGH},
    {"1920x1080@30", 30, {1920, 88, 44, 148}, {1080, 4, 5, 36}, HIGH, HIGH},
    {"1920x1080@25", 25, {1920, 528, 44, 148}, {1080, 4, 5, 36}, HIGH, HIGH},
    /* reduced blanking */
    {"1280x768rb", 60, {1280, 48, 32, 80}, {768, 3, 7, 12}, HIGH, LOW},
    {"1280x800rb", 60, {1280, 48, 32, 80}, {800, 3, 6, 14}, HIGH, LOW},
    {"1366x768rb", 60, {1366, 14, 56, 64}, {768, 1, 3, 28}, HIGH, HIGH},
    {"1440x900rb", 60, {1440, 48, 32, 80}, {900, 3, 6, 17}, HIGH, LOW},
    {"1680x1050rb", 60, {1680, 48, 32, 80}, {1050, 3, 6, 21}, HIGH, LOW},
    {"1920x1080rb", 60, {1920, 48, 32, 80}, {1080, 3, 5, 23}, HIGH, LOW},
    {"1920x1200rb", 60, {1920, 48, 32, 80}, {1200, 3, 6, 26}, HIGH, LOW},
    /* 240p and 288p, which are also the fields of 480i and 576i; and a field of 1080i */
    {"720x240", 60, {720, 19, 62, 57}, {240, 4, 3, 15}, LOW, LOW},
    {"720x288", 50, {720, 12, 63, 69}, {288, 2, 3, 19}, LOW, LOW},
    {"1920x540", 60, {1920, 88, 44, 148}, {540, 2, 5, 15}, HIGH, HIGH},
    /* panels, which take either polarity */
    {"320x240", 60, {320, 20, 30, 38}, {240, 4, 3, 15}, LOW, LOW, PANEL},
    {"480x272", 60, {480, 2, 41, 2}, {272, 2, 10, 2}, LOW, LOW, PANEL},
    {"800x480", 60, {800, 40, 128, 88}, {480, 10, 2, 33}, LOW, LOW, PANEL},
    {"1024x600", 60, {1024, 160, 20, 140}, {600, 12, 3, 20}, LOW, LOW, PANEL},
    /* 640x480 and 800x600 from a half and a quarter of their clocks */
    {"320x480", 60, {320, 8, 48, 24}, {480, 10, 2, 33}, LOW, LOW},
    {"160x480", 60, {160, 4, 24, 12}, {480, 10, 2, 33}, LOW, LOW},
    {"400x600", 60, {400, 20, 64, 44}, {600, 1, 4, 23}, HIGH, HIGH},
    {"200x600", 60, {200, 10, 32, 22}, {600, 1, 4, 23}, HIGH, HIGH},
};
const int video_mode_count = COUNT_OF(video_modes);

const struct video_mode *video_mode_named(const char *name, struct error *error)
{
    for (const struct video_mode *mode = video_modes; mode < video_modes + video_mode_count;
         mode++) {
        char in_full[32];
        snprintf(in_full, sizeof in_full, "%dx%d@%d", mode->horizontal.visible,
                 mode->vertical.visible, mode->rate);
        if (strcasecmp(name, mode->name) == 0 || strcasecmp(name, in_full) == 0)
            return mode;
    }
    struct text names = {0};
    for (int i = 0; i < video_mode_count; i++)
        text_add_item(&names, video_modes[i].name);
    error_format(error,
                 "mode=%s is not in the table: describe it with +gamevpi.horizontal= and "
                 "+gamevpi.vertical=, or use "
                 "one of %s",
                 name, text_string(&names));
    text_free(&names);
    return NULL;
}

static const struct video_mode *mode_of_size(int width, int height)
{
    for (const struct video_mode *mode = video_modes; mode < video_modes + video_mode_count; mode++)
        if (mode->horizontal.visible == width && mode->vertical.visible == height)
            return mode;
    return NULL;
}

bool video_mode_has_size(int width, int height)
{
    return mode_of_size(width, height) != NULL;
}

/* The pixels of television, of DOS's modes and of a divided clock are not square. */
struct aspect video_mode_aspect(int width, int height)
{
    const struct video_mode *mode = mode_of_size(width, height);
    if (mode && !mode->is_of_panel && width <= 720)
        return (struct aspect){4, 3};
    if (mode && height == 540) /* a field of 1080i */
        return (struct aspect){16, 9};
    return (struct aspect){width, height};
}
