#include "picture/capture/rates.h"

#include <math.h>
#include <string.h>

static const double tolerance = 0.05;

static bool is_within(double measured, double standard, double share)
{
    return fabs(measured / standard - 1) <= share;
}

static double line_hz_of(const struct video_mode *mode)
{
    return (double)mode->rate * axis_total(mode->vertical);
}

const struct video_mode *rates_nearest_mode(const struct video_mode *mode, double line_hz)
{
    for (const struct video_mode *it = video_modes; it < video_modes + video_mode_count; it++)
        if (memcmp(&it->horizontal, &mode->horizontal, sizeof it->horizontal) == 0 &&
            memcmp(&it->vertical, &mode->vertical, sizeof it->vertical) == 0 &&
            is_within(line_hz, line_hz_of(it), tolerance))
            return it;
    return mode;
}

const struct video_mode *rates_mode_taken(const struct raster *raster, double line_hz)
{
    if (!raster->hsync_clocks)
        return NULL;
    for (const struct video_mode *it = video_modes; it < video_modes + video_mode_count; it++) {
        bool has_its_lines =
            line_hz > 0
                ? is_within(line_hz, line_hz_of(it), tolerance)
                : is_within((double)raster->hsync_clocks / raster->line_clocks,
                            (double)it->horizontal.sync / axis_total(it->horizontal), tolerance);
        if (has_its_lines && !it->is_of_panel && !video_mode_may_interlace(it) &&
            is_within(raster->lines, axis_total(it->vertical), 0.01))
            return it;
    }
    return NULL;
}

void rates_describe(struct text *words, double line_hz, int lines)
{
    text_add(words, "lines come at %.2f kHz", line_hz / 1e3);
    if (lines)
        text_add(words, " and frames at %.2f Hz", line_hz / lines);
}

static void add_cause(struct text *words, double pixel_hz, double standard_hz)
{
    double ratio = pixel_hz / standard_hz;
    text_add(words, "\nlikely cause: the pixel clock is %.4g MHz, and should be %.3g MHz",
             pixel_hz / 1e6, standard_hz / 1e6);
    if (ratio > 1 && is_within(ratio, round(ratio), tolerance))
        text_add(words, ": a divider by %.0f is missing", ratio);
    else if (ratio < 1 && is_within(1 / ratio, round(1 / ratio), tolerance))
        text_add(words, ": it is divided by %.0f too much", 1 / ratio);
    else
        text_add(words, ": make that with a PLL, or choose a mode for this clock");
}

bool rates_depart(const struct timing *timing, const struct video_mode *mode, double line_hz,
                  struct text *words)
{
    const struct raster *raster = &timing->raster;
    int lines = raster->lines ? raster->lines : axis_total(mode->vertical);
    if (is_within(line_hz, line_hz_of(mode), tolerance) &&
        is_within(line_hz / lines, mode->rate, tolerance))
        return false;
    rates_describe(words, line_hz, lines);
    text_add(words, ", %s has %.1f kHz and %d Hz: a monitor may show nothing", mode->name,
             line_hz_of(mode) / 1e3, mode->rate);
    /* If the counters are wrong too, those are reported as departures of their own. */
    int pixels = axis_total(mode->horizontal);
    if (is_within(raster->line_clocks, raster->clocks_per_pixel * pixels, tolerance) &&
        is_within(lines, axis_total(mode->vertical), tolerance))
        add_cause(words, line_hz * pixels, line_hz_of(mode) * pixels);
    return true;
}
