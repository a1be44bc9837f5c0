/* Copies a crop's picture out of the trace, and finds what is lit around it. */
#include "base/number.h"
#include "picture/capture/vga/crop.h"

static enum level idle_hsync(const struct rows *rows)
{
    return rows->field->hsync_high ? LEVEL_LOW : LEVEL_HIGH;
}

static bool has_row(const struct rows *rows, int row)
{
    return row >= rows->first && row < rows->end;
}

/* A guessed row is real unless reset lasted into it. A registered hsync takes a few clocks to
 * recover. */
static bool first_row_is_real(const struct crop *crop, const struct rows *rows)
{
    int k = crop->clocks_per_pixel;
    int64_t start = rows_line(rows, crop->y).start + crop->x;
    int64_t recovered = start + min64(CROP_NEAR_PIXELS * (int64_t)k, crop->width * k - 1);
    if (!trace_holds(rows->trace, start + k / 2) ||
        (rows->field->follows_other_run && recovered < rows->field->start))
        return false;
    return crop->y > rows->first || !rows->first_is_guessed ||
           crop->x < rows->field->hsync_clocks ||
           trace_line_level(rows->trace, recovered) == idle_hsync(rows);
}

bool crop_is_covered(const struct crop *crop, const struct rows *rows)
{
    /* The picture's place is unknown, so a lead-in may lack a quarter of the rows, as blanking. */
    if (crop->is_whole_raster)
        return rows->end == crop->lines && 4 * rows->first <= crop->lines;
    int last_row = crop->y + crop->height - 1, k = crop->clocks_per_pixel;
    if (!has_row(rows, crop->y) || !has_row(rows, last_row))
        return false;
    int64_t last = rows_line(rows, last_row).start + crop->x + (crop->width - 1) * k + k / 2;
    return first_row_is_real(crop, rows) && trace_holds(rows->trace, last) &&
           (rows->field->is_closed || last < rows->field->end);
}

static struct frame *copy_rows(const struct rows *rows, struct box area, int clocks_per_pixel)
{
    struct error ignored;
    if (!frame_size_allowed(area.width, area.height, &ignored))
        return NULL;
    struct frame *frame = frame_new(area.width, area.height, PIXEL_UNWRITTEN);
    for (int y = 0; y < area.height; y++)
        if (has_row(rows, area.y + y))
            trace_copy(rows->trace, rows_line(rows, area.y + y).start + area.x, clocks_per_pixel,
                       area.width, frame, y * area.width);
    return frame;
}

/* Blanking before a lead-in, or after vsync's edge, is not part of the field. It is black. */
static void blank_outside_field(struct frame *frame, const struct rows *rows, int clocks_per_pixel)
{
    for (int y = 0; y < frame->height; y++) {
        bool is_guessed = y == rows->first && rows->first_is_guessed;
        int64_t start = is_guessed ? rows_line(rows, y).start : 0;
        for (int x = 0; x < frame->width; x++) {
            pixel_t *pixel = &frame_row(frame, y)[x];
            bool is_too_early = is_guessed && (start + x * clocks_per_pixel <= rows->field->start ||
                                               *pixel == PIXEL_UNKNOWN);
            if (*pixel == PIXEL_UNWRITTEN || is_too_early)
                *pixel = 0;
        }
    }
}

static struct frame *show_raster(const struct crop *crop, const struct rows *rows)
{
    enum { BLANKING = 0x303030, HSYNC = 0x2050A0, VSYNC = 0xA05020, BOTH = 0x907090 };
    const struct field *field = rows->field;
    int k = crop->clocks_per_pixel, phase = (crop->x + k / 2) % k;
    struct frame *frame =
        copy_rows(rows, (struct box){phase, 0, crop->line_clocks / k, crop->lines}, k);
    struct box picture = {(crop->x + k / 2) / k, crop->y, crop->width, crop->height};
    for (int y = 0; frame && y < frame->height; y++) {
        int64_t start = has_row(rows, y) ? rows_line(rows, y).start + phase : 0;
        for (int x = 0; x < frame->width; x++) {
            pixel_t *pixel = &frame_row(frame, y)[x];
            bool is_real = *pixel != PIXEL_UNWRITTEN &&
                           !(y == rows->first && rows->first_is_guessed && x < picture.x);
            bool is_picture = box_contains(picture, x, y) && (is_real || !crop->is_whole_raster);
            if (is_picture || (is_real && *pixel != 0))
                continue;
            int64_t clock = start + (int64_t)x * k;
            bool hsync = is_real && trace_line_level(rows->trace, clock) != idle_hsync(rows);
            bool vsync = is_real && field->is_opened && clock >= field->start &&
                         clock < field->start + field->vsync_clocks;
            if (hsync)
                *pixel = vsync ? BOTH : HSYNC;
            else
                *pixel = vsync ? VSYNC : BLANKING;
        }
    }
    return frame;
}

struct frame *crop_take_picture(const struct crop *crop, const struct rows *rows, bool shows_raster)
{
    if (shows_raster)
        return show_raster(crop, rows);
    /* The middle of a pixel is the safest place to sample it. */
    int k = crop->clocks_per_pixel;
    struct frame *frame =
        copy_rows(rows, (struct box){crop->x + k / 2, crop->y, crop->width, crop->height}, k);
    if (frame && crop->is_whole_raster && rows->end == crop->lines)
        blank_outside_field(frame, rows, k);
    if (frame && crop->mode) {
        int offset = crop->x - k * axis_origin(crop->mode->horizontal);
        frame->standard_dx = offset % k ? 0 : offset / k;
        frame->standard_dy = crop->y - (crop->lines - axis_total(crop->mode->vertical)) -
                             axis_origin(crop->mode->vertical);
    }
    return frame;
}

void crop_find_stray(const struct crop *crop, const struct rows *rows, struct timing *timing)
{
    int k = crop->clocks_per_pixel;
    for (int row = rows_first_measured(rows); row < rows->end; row++) {
        struct span line = rows_line(rows, row);
        int64_t left = line.start + crop->x;
        int64_t end = min64(line.start + line.length, rows->field->end);
        int64_t lit = trace_first_lit(rows->trace, line.start, min64(left, end), false);
        bool is_picture = row >= crop->y && row < crop->y + crop->height;
        if (lit >= left)
            lit =
                trace_first_lit(rows->trace, left + (is_picture ? crop->width * k : 0), end, false);
        if (lit < end) {
            timing->stray.is_seen = true;
            timing->stray.x = (int)(lit - left - (lit < left ? k - 1 : 0)) / k;
            timing->stray.y = row - crop->y;
            timing->stray.time = trace_time(rows->trace, lit);
            const struct origin_rule *rule = is_picture ? crop->x_rule : crop->y_rule;
            timing->stray.placed_by = rule->is_proof ? NULL : rule->name;
            return;
        }
    }
}

static pixel_t *copy_margins(const struct crop *crop, const struct rows *rows)
{
    int k = crop->clocks_per_pixel;
    struct frame *both = frame_new(2 * FRAME_MARGIN, crop->height, 0);
    for (int y = 0; y < crop->height; y++) {
        if (!has_row(rows, crop->y + y))
            continue;
        int64_t left = rows_line(rows, crop->y + y).start + crop->x + k / 2;
        /* What came before a guessed row was in reset. */
        if (crop->y + y > rows->first || !rows->first_is_guessed)
            trace_copy(rows->trace, left - FRAME_MARGIN * k, k, FRAME_MARGIN, both,
                       y * both->width);
        trace_copy(rows->trace, left + crop->width * k, k, FRAME_MARGIN, both,
                   y * both->width + FRAME_MARGIN);
    }
    pixel_t *margins = both->pixels;
    both->pixels = NULL;
    frame_free(both);
    return margins;
}

/* The colour may lag the pins, so the pixels at either end of a row are left out. */
static struct blanking_seen measure_blanking(const struct crop *crop, const struct rows *rows,
                                             int pin_count)
{
    const struct trace *trace = rows->trace;
    struct light light = {0};
    rows_find_opening(rows, pin_count, &light);
    struct blanking_seen blanking_seen = {.width = light.x.open.size / crop->clocks_per_pixel,
                                          .height = light.y.open.size};
    blanking_seen.is_needed = crop->is_blanked_by_pins &&
                              is_near(blanking_seen.width, crop->width, CROP_NEAR_PIXELS) &&
                              is_near(blanking_seen.height, crop->height, 1);
    int end_row = (int)min64(crop->y + crop->height, rows->end);
    for (int row = (int)max64(crop->y, rows_first_measured(rows)); row < end_row; row++) {
        int64_t start = rows_line(rows, row).start + crop->x;
        int64_t from = start + (int64_t)CROP_NEAR_PIXELS * crop->clocks_per_pixel;
        int64_t to = start + (int64_t)(crop->width - CROP_NEAR_PIXELS) * crop->clocks_per_pixel;
        for (int i = trace_blanking_at(trace, from);
             i < trace->blanking_count && trace->blankings[i].clock < to; i++)
            blanking_seen.is_ever[trace->blankings[i].pins & 1] = true;
    }
    return blanking_seen;
}

void crop_keep_surround(const struct crop *crop, const struct rows *rows, int blanking_pins,
                        struct frame *picture)
{
    picture->blanking_seen = measure_blanking(crop, rows, blanking_pins);
    if (picture->blanking_seen.is_needed)
        return;
    struct crop wider = *crop;
    struct timing timing = {0};
    int near = (int)min64(CROP_NEAR_PIXELS, crop->x / crop->clocks_per_pixel);
    wider.x -= near * crop->clocks_per_pixel;
    wider.width += near + CROP_NEAR_PIXELS;
    crop_find_stray(&wider, rows, &timing);
    picture->stray = (struct stray){timing.stray.is_seen, timing.stray.x - near, timing.stray.y};
    picture->margins = copy_margins(crop, rows);
}
