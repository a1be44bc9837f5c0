/* Choosing the window. vga_crop.c takes pictures through it. */
#include "picture/capture/vga_window.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"

enum { MAX_CLOCKS_PER_PIXEL = 8, NEAR_PIXELS = 4 };

/* Totals this close to a mode's are that mode. */
static const double tolerance = 0.025;

void evidence_add(struct evidence *evidence, const struct raster *raster)
{
    raster_find_lit(raster, false, &evidence->lit);
    raster_find_lit(raster, true, &evidence->lit_or_unknown);
    if (!raster->first_is_guessed || !evidence->lit.width)
        return;
    /* In a guessed first line, reset may have lit anything. So it tells only how far up the
     * picture reaches, and only by the far end of the columns that other lines have lit. */
    int64_t start = raster_line_start(raster, raster->first) + evidence->lit.x;
    int64_t end = start + evidence->lit.width;
    int64_t last = trace_last_lit(raster->trace, start, end, false);
    bool is_running = last > start && trace_last_lit(raster->trace, end, end + 8, false) == end;
    if (is_running) {
        box_include(&evidence->lit, evidence->lit.x, raster->first);
        box_include(&evidence->lit_or_unknown, evidence->lit.x, raster->first);
    }
}

static double error_of(int measured, int standard)
{
    return fabs((double)measured / standard - 1);
}

/* The clocks per pixel at which a mode has this line length, or 0. */
static int clocks_for(const struct capture_settings *settings, const struct video_mode *mode,
                      int period)
{
    int total = axis_total(mode->horizontal);
    int k = settings->clocks_per_pixel ? settings->clocks_per_pixel
                                       : (int)max64((period + total / 2) / total, 1);
    if (mode == &settings->mode)
        return k;
    bool allowed = settings->clocks_per_pixel || k <= MAX_CLOCKS_PER_PIXEL;
    return allowed && error_of(period, k * total) <= tolerance ? k : 0;
}

static bool starts_at_picture(const struct evidence *evidence, struct video_axis vertical)
{
    return is_near(evidence->start_lines, vertical.visible + vertical.front_porch, 1);
}

/* Tells apart modes with equal totals, such as 640x400 and 640x350. Smaller is likelier. */
static double tie_break(const struct evidence *evidence, const struct video_mode *mode, int k)
{
    return 4e-4 * (evidence->field->hsync_clocks != k * mode->horizontal.sync) +
           2e-4 * !starts_at_picture(evidence, mode->vertical) +
           1e-4 * (evidence->lit.height != mode->vertical.visible);
}

/* How far the lines before the first vsync are from a place where counters usually start: the
 * picture, the front porch, the sync pulse or the back porch. */
static int distance_from_usual_start(int start_lines, struct video_axis vertical)
{
    int total = axis_total(vertical);
    int usual[] = {vertical.visible + vertical.front_porch, total + vertical.front_porch, total,
                   total - vertical.sync};
    int distance = INT32_MAX;
    for (int i = 0; i < 4; i++)
        distance = (int)min64(distance, abs(start_lines - usual[i]));
    return distance;
}

const struct video_mode *window_guess_mode(const struct capture_settings *settings,
                                           const struct evidence *evidence, bool certain)
{
    const struct field *field = evidence->field;
    const struct video_mode *modes = settings->mode.name ? &settings->mode : video_modes;
    const struct video_mode *best = NULL;
    double best_error = INFINITY;
    for (int i = 0; i < (settings->mode.name ? 1 : video_mode_count); i++) {
        const struct video_mode *mode = &modes[i];
        int k = clocks_for(settings, mode, field->period);
        int distance = distance_from_usual_start(field->tail + 1, mode->vertical);
        bool exact = field->period == k * axis_total(mode->horizontal) && distance == 0 &&
                     field->hsync_clocks == k * mode->horizontal.sync &&
                     evidence->vsync_lines == mode->vertical.sync;
        bool possible =
            k && field->tail + 1 >= mode->vertical.visible && distance <= mode->vertical.back_porch;
        if (!(certain ? exact : possible))
            continue;
        double error = error_of(field->period, k * axis_total(mode->horizontal)) +
                       (distance > 1 ? 1e-3 * distance : 0) + tie_break(evidence, mode, k);
        if (error < best_error) {
            best = mode;
            best_error = error;
        }
    }
    return best;
}

static const struct video_mode *match_mode(const struct capture_settings *settings,
                                           const struct evidence *evidence)
{
    if (settings->mode.name)
        return &settings->mode;
    const struct video_mode *best = NULL;
    double best_error = INFINITY;
    for (int i = 0; i < video_mode_count; i++) {
        const struct video_mode *mode = &video_modes[i];
        int k = clocks_for(settings, mode, evidence->field->period);
        double vertical = error_of(evidence->lines, axis_total(mode->vertical));
        if (!k || vertical > tolerance)
            continue;
        double error = vertical + tie_break(evidence, mode, k) +
                       error_of(evidence->field->period, k * axis_total(mode->horizontal));
        if (error < best_error) {
            best = mode;
            best_error = error;
        }
    }
    return best;
}

static void place_by_mode(struct window *window, const struct evidence *evidence)
{
    struct video_axis vertical = window->mode->vertical;
    int k = window->clocks_per_pixel;
    window->width = window->mode->horizontal.visible;
    window->height = vertical.visible;

    /* Most generators step the line counter, and so vsync, as the visible line begins. */
    window->x = k * axis_origin(window->mode->horizontal);
    if (is_near(evidence->field->vsync_phase, window->x, (int64_t)NEAR_PIXELS * k))
        window->x = evidence->field->vsync_phase;

    /* Where the vertical timing is not the mode's, neither are the porches. Then trust that the
     * counters started at the top of the picture. */
    window->y = axis_origin(vertical);
    int by_start = window->lines - evidence->start_lines;
    bool follows_hsync = abs(evidence->field->vsync_phase) < window->x / 2;
    bool is_odd =
        window->lines != axis_total(vertical) ||
        (starts_at_picture(evidence, vertical) && (follows_hsync || evidence->lines_are_guessed)) ||
        (evidence->vsync_lines >= 0 && evidence->vsync_lines != vertical.sync) ||
        is_near(evidence->start_lines, vertical.visible + vertical.back_porch, 1);
    if (is_odd && by_start > evidence->vsync_lines && by_start + window->height <= window->lines)
        window->y = by_start;
    window->y = (int)clamp64(window->y, 0, max64(window->lines - window->height, 0));
}

/* With no mode to go by, what is lit is the picture if it fills over half of the raster. */
static void place_by_light(struct window *window, const struct capture_settings *settings,
                           struct box lit)
{
    int k = window->clocks_per_pixel;
    bool is_picture = 2 * (int64_t)lit.width * lit.height > (int64_t)window->period * window->lines;
    if (!is_picture && !(settings->width && lit.width))
        lit = (struct box){0, 0, window->period / k * k, window->lines};
    window->x = lit.x;
    window->y = lit.y;
    window->width = (int)max64((lit.width + k - 1) / k, 1);
    window->height = lit.height;
    if (settings->width) {
        window->x = (int)clamp64(window->period - settings->width * k, 0, window->x);
        window->y = (int)clamp64(window->lines - settings->height, 0, window->y);
    }
}

/* Moves one axis of the window the least that holds the light, if any move does. */
static bool hold(int *start, int size, int total, int lit_start, int lit_size)
{
    if (lit_size == 0 || lit_size > size)
        return false;
    int moved = (int)clamp64(*start, lit_start + lit_size - size, lit_start);
    if (moved >= 0 && moved + size <= total)
        *start = moved;
    return true;
}

struct window window_choose(const struct capture_settings *settings,
                            const struct evidence *evidence)
{
    struct box lit = evidence->lit, all = evidence->lit_or_unknown;
    struct window window = {.mode = match_mode(settings, evidence),
                            .period = evidence->field->period,
                            .lines = evidence->lines,
                            .clocks_per_pixel = (int)max64(settings->clocks_per_pixel, 1),
                            .has_seen_light = all.width > 0};
    if (window.mode) {
        window.clocks_per_pixel = clocks_for(settings, window.mode, window.period);
        place_by_mode(&window, evidence);
    } else {
        place_by_light(&window, settings, all.width < window.period ? all : lit);
    }
    if (settings->width) {
        window.width = settings->width;
        window.height = settings->height;
    }
    int clocks = window.width * window.clocks_per_pixel;
    if (!hold(&window.x, clocks, window.period, all.x, all.width))
        hold(&window.x, clocks, window.period, lit.x, lit.width);
    if (!hold(&window.y, window.height, window.lines, all.y, all.height))
        hold(&window.y, window.height, window.lines, lit.y, lit.height);
    window.x_is_proven = settings->has_origin || lit.width == clocks;
    window.y_is_proven = settings->has_origin || lit.height == window.height;
    if (settings->has_origin) {
        window.x = settings->origin_x;
        window.y = settings->origin_y;
    }
    return window;
}

void window_review(struct window *window, const struct capture_settings *settings,
                   const struct evidence *evidence)
{
    struct box lit = evidence->lit;
    if (!window->has_seen_light && evidence->lit_or_unknown.width) {
        *window = window_choose(settings, evidence);
        return;
    }
    /* Less than a full picture proves nothing: it may be a sprite that strays into blanking. */
    if (!window->x_is_proven && lit.width == window->width * window->clocks_per_pixel) {
        window->x = lit.x;
        window->x_is_proven = true;
    }
    if (!window->y_is_proven && lit.height == window->height) {
        window->y = lit.y;
        window->y_is_proven = true;
    }
}
