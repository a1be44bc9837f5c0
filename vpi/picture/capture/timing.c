#include "picture/capture/timing.h"

#include <stdlib.h>

static void compare_count(struct text *words, const char *subject, const char *unit, int measured,
                          int standard, const struct video_mode *mode)
{
    if (measured && measured != standard)
        text_add(words, "%s is %d %s%s, %s has %d", subject, measured, unit, plural(measured),
                 mode->name, standard);
}

static void compare_polarity(struct text *words, const char *subject, bool high, bool standard_high,
                             const struct video_mode *mode)
{
    if (high != standard_high && !mode->any_polarity)
        text_add(words, "%s is active %s, %s has it active %s", subject, high ? "high" : "low",
                 mode->has_given_polarity ? "polarity=" : mode->name,
                 standard_high ? "high" : "low");
}

static void compare_origin_x(struct text *words, const struct raster *raster,
                             const struct video_mode *mode)
{
    int k = raster->clocks_per_pixel;
    int offset = raster->origin_x - k * axis_origin(mode->horizontal);
    int swapped = k * (mode->horizontal.sync + mode->horizontal.front_porch);
    if (offset == 0)
        return;
    if (abs(offset) > 4 * k && abs(raster->origin_x - swapped) <= k)
        text_add(words, "horizontal porches look swapped: ");
    int size = abs(offset % k ? offset : offset / k);
    text_add(words, "picture is %d %s%s %s of standard", size, offset % k ? "clock" : "pixel",
             plural(size), offset > 0 ? "right" : "left");
}

/* Until a whole period has been seen, the frame is taken to have the mode's lines. */
static void compare_origin_y(struct text *words, const struct raster *raster,
                             const struct video_mode *mode)
{
    int origin = raster->origin_y + (raster->lines ? 0 : axis_total(mode->vertical));
    int offset = origin - axis_origin(mode->vertical);
    int swapped = mode->vertical.sync + mode->vertical.front_porch;
    if (offset == 0 || (!raster->lines && !raster->origin_y))
        return;
    if (abs(offset) > 2 && abs(origin - swapped) <= 1)
        text_add(words, "vertical porches look swapped: ");
    text_add(words, "picture is %d line%s %s standard", abs(offset), plural(abs(offset)),
             offset > 0 ? "below" : "above");
}

static void compare_with_mode(const struct timing *timing, const struct video_mode *mode,
                              enum departure departure, struct text *words)
{
    const struct raster *raster = &timing->raster;
    int k = raster->clocks_per_pixel;
    bool has_hsync = raster->hsync_clocks > 0;
    if (departure == DEPARTURE_SIZE && (!has_hsync || timing->mode) &&
        (timing->width != mode->horizontal.visible || timing->height != mode->vertical.visible))
        text_add(words, "the picture is %dx%d, %s has %dx%d", timing->width, timing->height,
                 mode->name, mode->horizontal.visible, mode->vertical.visible);
    if (departure == DEPARTURE_LINE_LENGTH)
        compare_count(words, "a line", "clock", raster->line_clocks,
                      k * axis_total(mode->horizontal), mode);
    if (departure == DEPARTURE_LINE_COUNT)
        compare_count(words, "a frame", "line", raster->lines, axis_total(mode->vertical), mode);
    if (departure == DEPARTURE_VSYNC_WIDTH && timing->is_complete && !raster->vsync_lines &&
        mode->vertical.sync)
        text_add(words, "vsync is under a line, %s has %d", mode->name, mode->vertical.sync);
    else if (departure == DEPARTURE_VSYNC_WIDTH)
        compare_count(words, "vsync", "line", raster->vsync_lines, mode->vertical.sync, mode);
    if (departure == DEPARTURE_VSYNC_POLARITY && (raster->vsync_lines || timing->is_complete))
        compare_polarity(words, "vsync", raster->vsync_high, mode->vsync_high, mode);
    if (!has_hsync)
        return;
    if (departure == DEPARTURE_HSYNC_WIDTH)
        compare_count(words, "hsync", "clock", raster->hsync_clocks, k * mode->horizontal.sync,
                      mode);
    if (departure == DEPARTURE_HSYNC_POLARITY)
        compare_polarity(words, "hsync", raster->hsync_high, mode->hsync_high, mode);
    if (departure == DEPARTURE_ORIGIN_X && timing->mode)
        compare_origin_x(words, raster, mode);
    if (departure == DEPARTURE_ORIGIN_Y && timing->mode)
        compare_origin_y(words, raster, mode);
}

bool timing_departs(const struct timing *timing, const struct video_mode *mode,
                    enum departure departure, struct text *words)
{
    size_t before = words->length;
    if (departure == DEPARTURE_SILENCE && timing->silent_clocks)
        text_add(words, "%s has stopped: none for %lld clocks", timing->silent_sync,
                 (long long)timing->silent_clocks);
    if (departure == DEPARTURE_SILENCE && timing->clock_has_stopped)
        text_add(words, "the signal has stopped: its clock stood still for longer than a frame");
    if (departure == DEPARTURE_UNKNOWN_SYNC && timing->unknown_sync)
        text_add(words, "%s is X or Z", timing->unknown_sync);
    if (departure == DEPARTURE_RESTING_HSYNC && timing->resting_lines)
        text_add(words,
                 "hsync stops during vertical blanking: %d line%s no pulse, and a monitor needs "
                 "one on every line to stay locked",
                 timing->resting_lines, timing->resting_lines == 1 ? " has" : "s have");
    if (departure == DEPARTURE_NO_HALF_LINE && timing->alternating_lines)
        text_add(words,
                 "fields of %d and %d lines, but vsync has no half-line offset: a monitor draws "
                 "one over the other, and does not interlace them",
                 timing->alternating_lines, timing->alternating_lines + 1);
    if (departure == DEPARTURE_LAG && timing->lag)
        text_add(words, "colour %s de by %d clock%s, so a screen shows it shifted%s",
                 timing->lag > 0 ? "lags" : "leads", abs(timing->lag), plural(abs(timing->lag)),
                 timing->lag_is_corrected ? "; gamevpi has shifted its own picture back" : "");
    if (departure == DEPARTURE_LAG && timing->lag > 0)
        text_add(words, "\nif a later stage makes up for it, declare it with +gamevpi.delay=%d",
                 timing->lag);
    if (departure == DEPARTURE_ODD_PULSE && timing->odd_pulse_clocks)
        text_add(words, "%s differs from line to line: once it is %d clocks",
                 timing->raster.hsync_clocks ? "hsync" : "de", timing->odd_pulse_clocks);
    if (departure == DEPARTURE_ODD_LINE && timing->odd_line_clocks)
        text_add(
            words, "lines differ in length: one is %d clocks, most are %d", timing->odd_line_clocks,
            timing->usual_line_clocks ? timing->usual_line_clocks : timing->raster.line_clocks);
    if (departure == DEPARTURE_ODD_LINE && timing->is_complete && !timing->raster.line_clocks)
        text_add(words, "a period of vsync has hardly any lines");
    if (departure == DEPARTURE_BLANKING && timing->stray.is_seen)
        text_add(words, "colour during blanking, first at (%d,%d)", timing->stray.x,
                 timing->stray.y);
    if (mode && timing->raster.line_clocks)
        compare_with_mode(timing, mode, departure, words);
    return words->length > before;
}
