#include "picture/raster.h"

#include <stdio.h>
#include <stdlib.h>

struct raster_text raster_format(const struct raster *raster)
{
    struct raster_text formatted;
    snprintf(formatted.text, sizeof formatted.text,
             "format=2 line=%d lines=%d hsync=%d,%d vsync=%d,%d origin=%d,%d clocks=%d",
             raster->line_clocks, raster->lines, raster->hsync_clocks, raster->hsync_high,
             raster->vsync_lines, raster->vsync_high, raster->origin_x, raster->origin_y,
             raster->clocks_per_pixel);
    return formatted;
}

bool raster_parse(struct raster *raster, const char *text, struct error *error)
{
    int hsync_high = 0, vsync_high = 0, end = 0;
    /* NOLINTNEXTLINE(cert-err34-c): eight digits cannot overflow */
    sscanf(text,
           "format=2 line=%8d lines=%8d hsync=%8d,%1d vsync=%8d,%1d origin=%8d,%8d clocks=%8d%n",
           &raster->line_clocks, &raster->lines, &raster->hsync_clocks, &hsync_high,
           &raster->vsync_lines, &vsync_high, &raster->origin_x, &raster->origin_y,
           &raster->clocks_per_pixel, &end);
    raster->hsync_high = hsync_high;
    raster->vsync_high = vsync_high;
    if (end == 0 || text[end] || raster->line_clocks <= 0)
        return FAIL(
            error, "the timing stored in it is damaged, or from a later gamevpi: \"%.100s\"", text);
    return true;
}

static void compare_count(struct text *words, const char *subject, const char *unit, int golden,
                          int actual)
{
    if (golden && actual && golden != actual)
        text_add(words, "\n%s is %d %s%s, the golden's is %d", subject, actual, unit,
                 plural(actual), golden);
}

static void compare_polarity(struct text *words, const char *subject, bool golden, bool actual)
{
    if (golden != actual)
        text_add(words, "\n%s is active %s, the golden's is active %s", subject,
                 actual ? "high" : "low", golden ? "high" : "low");
}

static void compare_start(struct text *words, int later_by, const char *unit)
{
    if (later_by)
        text_add(words, "\nthe picture starts %d %s%s %s than the golden's", abs(later_by), unit,
                 plural(abs(later_by)), later_by > 0 ? "later" : "earlier");
}

struct raster raster_in_divided_clock(struct raster raster, int clocks_per_pixel)
{
    int times = clocks_per_pixel ? raster.clocks_per_pixel / clocks_per_pixel : 0;
    if (times < 2 || times * clocks_per_pixel != raster.clocks_per_pixel ||
        raster.line_clocks % times || raster.hsync_clocks % times || raster.origin_x % times)
        return raster;
    raster.line_clocks /= times;
    raster.hsync_clocks /= times;
    raster.origin_x /= times;
    raster.clocks_per_pixel = clocks_per_pixel;
    return raster;
}

void raster_compare(const struct raster *golden, const struct raster *actual, struct text *words)
{
    if (!golden->line_clocks || !actual->line_clocks)
        return;
    compare_count(words, "a line", "clock", golden->line_clocks, actual->line_clocks);
    compare_count(words, "a frame", "line", golden->lines, actual->lines);
    compare_count(words, "a pixel", "clock", golden->clocks_per_pixel, actual->clocks_per_pixel);
    compare_count(words, "hsync", "clock", golden->hsync_clocks, actual->hsync_clocks);
    compare_count(words, "vsync", "line", golden->vsync_lines, actual->vsync_lines);
    if (golden->hsync_clocks && actual->hsync_clocks)
        compare_polarity(words, "hsync", golden->hsync_high, actual->hsync_high);
    if (golden->vsync_lines && actual->vsync_lines)
        compare_polarity(words, "vsync", golden->vsync_high, actual->vsync_high);

    /* An origin from hsync and one from a data enable are measured from different places. */
    if ((golden->hsync_clocks == 0) != (actual->hsync_clocks == 0))
        return;
    int clocks = actual->origin_x - golden->origin_x;
    if (clocks % actual->clocks_per_pixel)
        compare_start(words, clocks, "clock");
    else
        compare_start(words, clocks / actual->clocks_per_pixel, "pixel");
    int lines = actual->origin_y - golden->origin_y;
    if (!golden->lines || !actual->lines) /* then both are counted back from the next vsync */
        lines -= actual->lines - golden->lines;
    if ((golden->lines || golden->origin_y) && (actual->lines || actual->origin_y))
        compare_start(words, lines, "line");
}

bool raster_adds_to(const struct raster *golden, const struct raster *actual)
{
    return (actual->line_clocks && !golden->line_clocks) || (actual->lines && !golden->lines);
}
