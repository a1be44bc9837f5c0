/* Taking pictures through the window that vga_window.c chooses. */
#include "picture/capture/vga_window.h"

#include "base/number.h"

static int64_t row_start(const struct window *window, const struct raster *raster, int row)
{
    return raster_line_start(raster, window->y + row) + window->x;
}

static enum level idle_hsync(const struct raster *raster)
{
    return raster->field->hsync_high ? LEVEL_LOW : LEVEL_HIGH;
}

bool window_is_covered(const struct window *window, const struct raster *raster)
{
    if (window->y < raster->first || window->y + window->height > raster->end)
        return false;
    int k = window->clocks_per_pixel, clocks = window->width * k;
    int64_t first = row_start(window, raster, 0);
    int64_t last = row_start(window, raster, window->height - 1) + clocks - k + k / 2;
    bool is_whole_raster = window->x == 0 && window->height == window->lines;
    if (is_whole_raster) /* its last line may run on past vsync */
        return true;
    if (!trace_holds(raster->trace, first + k / 2) || !trace_holds(raster->trace, last))
        return false;
    if (window->y > raster->first || !raster->first_is_guessed)
        return true;
    /* A guessed line is real unless hsync shows that reset lasted into it. A registered hsync
     * takes a few clocks to recover. */
    int64_t recovered = first + min64(4 * (int64_t)k, clocks - 1);
    return window->x < raster->field->hsync_clocks ||
           trace_line_level(raster->trace, recovered) == idle_hsync(raster);
}

static struct frame *blank_frame(int width, int height)
{
    struct error ignored;
    return frame_size_allowed(width, height, &ignored) ? frame_new_timed(width, height) : NULL;
}

struct frame *window_crop(const struct window *window, const struct raster *raster)
{
    struct frame *frame = blank_frame(window->width, window->height);
    if (!frame)
        return NULL;
    /* The middle of a pixel is the safest place to sample it. */
    int k = window->clocks_per_pixel;
    for (int row = 0; row < window->height; row++)
        if (window->y + row >= raster->first && window->y + row < raster->end)
            trace_copy(raster->trace, row_start(window, raster, row) + k / 2, k, window->width,
                       frame, row * window->width);
    if (window->x == 0 && window->height == window->lines) /* blanking that is yet to come */
        for (int i = 0; i < frame_area(frame); i++)
            if (frame->pixels[i] == PIXEL_UNWRITTEN)
                frame->pixels[i] = 0;
    if (window->mode) {
        int offset = window->x - k * axis_origin(window->mode->horizontal);
        frame->standard_dx = offset % k ? 0 : offset / k;
    }
    return frame;
}

struct frame *window_show_raster(const struct window *window, const struct raster *raster)
{
    enum { BLANKING = 0x303030, HSYNC = 0x2050A0, VSYNC = 0xA05020, BOTH = 0x907090 };
    int k = window->clocks_per_pixel, phase = (window->x + k / 2) % k;
    struct frame *frame = blank_frame(window->period / k, window->lines);
    if (!frame)
        return NULL;
    struct box picture = {(window->x + k / 2) / k, window->y, window->width, window->height};
    for (int y = 0; y < frame->height; y++) {
        bool is_held = y >= raster->first && y < raster->end;
        int64_t start = is_held ? raster_line_start(raster, y) + phase : 0;
        if (is_held)
            trace_copy(raster->trace, start, k, frame->width, frame, y * frame->width);
        for (int x = 0; x < frame->width; x++) {
            pixel_t *pixel = &frame_row(frame, y)[x];
            bool is_real = *pixel != PIXEL_UNWRITTEN &&
                           !(y == raster->first && raster->first_is_guessed && x < picture.x);
            if (box_contains(picture, x, y) || (is_real && *pixel != 0))
                continue;
            int64_t clock = start + (int64_t)x * k;
            bool hsync = is_real && trace_line_level(raster->trace, clock) != idle_hsync(raster);
            bool vsync = is_real && trace_vsync_level(raster->trace, clock) ==
                                        (raster->field->vsync_high ? LEVEL_HIGH : LEVEL_LOW);
            *pixel = hsync ? (vsync ? BOTH : HSYNC) : (vsync ? VSYNC : BLANKING);
        }
    }
    return frame;
}

void window_find_stray(const struct window *window, const struct raster *raster,
                       struct timing *timing)
{
    int k = window->clocks_per_pixel;
    for (int line = raster->first + raster->first_is_guessed; line < raster->end; line++) {
        int64_t start = raster_line_start(raster, line), left = start + window->x;
        int64_t end = min64(raster_line_start(raster, line + 1), raster->field->end);
        int64_t lit = trace_first_lit(raster->trace, start, min64(left, end), true);
        bool is_picture = line >= window->y && line < window->y + window->height;
        if (lit >= left)
            lit = trace_first_lit(raster->trace, left + (is_picture ? window->width * k : 0), end,
                                  true);
        if (lit < end) {
            timing->stray.seen = true;
            timing->stray.x = (int)(lit - left - (lit < left ? k - 1 : 0)) / k;
            timing->stray.y = line - window->y;
            timing->stray.time = trace_time(raster->trace, lit);
            return;
        }
    }
}
