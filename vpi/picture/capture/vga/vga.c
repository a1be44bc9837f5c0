/* The decoder for video with hsync and vsync: numbers the lines of each field, and crops them. */
#include <stdio.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/scan.h"
#include "picture/capture/vga/crop.h"

struct vga {
    struct scan scan;
    struct crop crop;      /* a guess until the scan is locked; its width is 0 before any guess */
    struct crop announced; /* the crop that the user last heard of; its width is 0 before that */
    int lead_in_lines;     /* from the signal's start to its first vsync; 0 if not known */
    /* These two are for an interlaced signal. */
    int shorter_phase; /* the phase of the vsync that ends the shorter field */
    int longer_shift;  /* 1 if the picture starts a row later in the longer field, or else 0 */
};

static const struct capture_settings *settings_of(const struct scan *scan)
{
    return &scan->capture.settings;
}

static void measure(const struct scan *scan, struct field *field)
{
    vga_measure(field, &scan->trace, settings_of(scan)->hsync);
}

static struct evidence evidence_of(const struct vga *vga, const struct rows *rows, int lines)
{
    struct evidence evidence = {.field = rows->field,
                                .lines = lines,
                                .vsync_lines =
                                    field_lines_in(rows->field, rows->field->vsync_clocks),
                                .lead_in_lines = vga->lead_in_lines,
                                .light = rows_find_light(rows, lines)};
    rows_find_opening(rows, settings_of(&vga->scan)->blanking_pins, &evidence.light);
    return evidence;
}

/* A period's rows are its own lines. A lead-in's are its last regular lines, numbered so that they
 * end a frame of `frame_lines`. */
static struct rows rows_of(const struct scan *scan, const struct field *field, int frame_lines)
{
    if (!field->is_opened)
        return rows_from_end(&scan->trace, field, field->tail, frame_lines);
    return rows_from_start(&scan->trace, field, field->is_closed ? field->line_count : field->head);
}

static bool is_standard(const struct scan *scan, const struct field *period)
{
    struct evidence evidence = {.field = period, .lines = period->shape.lines};
    const struct video_mode *mode = mode_match(settings_of(scan), &evidence);
    return mode && period->shape.lines == axis_total(mode->vertical) &&
           period->shape.line_clocks % axis_total(mode->horizontal) == 0;
}

static int picture_lines(const struct scan *scan, const struct field *field)
{
    struct rows rows = rows_of(scan, field, field->tail + 1);
    struct lit_axis down = evidence_of((const struct vga *)scan, &rows, rows.end).light.y;
    return down.open.size ? down.open.size : down.body.size;
}

static void lock(struct scan *scan, const struct field *period, const struct field *lead_in)
{
    struct vga *vga = (struct vga *)scan;
    int lines = period->shape.lines;
    if (lead_in)
        vga->lead_in_lines = lead_in->tail + 1;
    else if (scan->is_locked)
        vga->lead_in_lines = 0;
    struct rows rows = rows_of(scan, period, lines);
    struct evidence evidence = evidence_of(vga, &rows, lines);
    if (lead_in && is_near(lead_in->shape.line_clocks, period->shape.line_clocks, 2)) {
        rows = rows_of(scan, lead_in, lines);
        evidence.light = light_join(evidence.light, rows_find_light(&rows, lines));
    }
    vga->crop = crop_choose(settings_of(scan), &evidence);
    /* In the standards, the upper field is the one whose vsync starts with a line. */
    vga->shorter_phase = period->vsync_phase;
    vga->longer_shift = is_near(period->vsync_phase, 0, period->shape.line_clocks / 4) ? 0 : 1;
}

static void announce(struct vga *vga, const struct field *field)
{
    const struct crop *now = &vga->crop, *before = &vga->announced;
    bool same_mode = now->mode == before->mode && now->width == before->width &&
                     now->height == before->height && now->line_clocks == before->line_clocks;
    if (same_mode && now->x == before->x && now->y == before->y)
        return;
    bool is_from_table = now->mode && now->mode->rate;
    struct text remark = {0};
    if (!before->width)
        text_add(&remark, "found ");
    else
        text_add(&remark, same_mode ? "the picture moved in " : "changed to ");
    if (now->mode)
        text_add(&remark, "%s", now->mode->name);
    else
        text_add(&remark, "%dx%d in no known mode", now->width, now->height);
    text_add(&remark, ": %d clocks a line, %d a pixel, hsync active %s, vsync active %s\n",
             now->line_clocks, now->clocks_per_pixel, field->hsync_high ? "high" : "low",
             field->vsync_high ? "high" : "low");
    if (is_from_table)
        text_add(&remark, "as options: \"mode=%s", now->mode->name);
    else
        text_add(&remark, "as options: \"size=%dx%d", now->width, now->height);
    text_add(&remark, " clocks=%d origin=%d,%d\"", now->clocks_per_pixel, now->x, now->y);
    if (is_from_table && video_mode_is_divided(now->mode))
        text_add(&remark, "\nits aspect on a monitor is 4:3, as in the window and in an MP4; a PNG "
                          "keeps its pixels");
    capture_remark(&vga->scan.capture, "%s", remark.data);
    text_free(&remark);
    vga->announced = *now;
}

/* Fills in the timing, announces a crop that is new, and returns the picture. */
static struct frame *take_picture(struct vga *vga, const struct crop *crop, const struct rows *rows,
                                  struct timing *timing)
{
    const struct field *field = rows->field;
    bool is_locked = vga->scan.is_locked;
    int locked_lines = is_locked ? crop->lines : 0;
    timing->mode = crop->mode;
    timing->width = crop->width;
    timing->height = crop->height;
    timing->raster =
        (struct raster){.line_clocks = field->shape.line_clocks,
                        .lines = timing->is_complete ? field->shape.lines : locked_lines,
                        .hsync_clocks = field->hsync_clocks,
                        .vsync_lines = field_lines_in(field, field->vsync_clocks),
                        .hsync_high = field->hsync_high,
                        .vsync_high = field->vsync_high,
                        .origin_x = crop->x,
                        .clocks_per_pixel = crop->clocks_per_pixel};
    if (is_locked)
        timing->raster.origin_y = crop->y;
    else if (field->is_closed && !field->is_opened)
        timing->raster.origin_y = crop->y - crop->lines;
    if (timing->is_complete) {
        timing->odd_line_clocks = field->odd_line_clocks;
        timing->odd_pulse_clocks = field->odd_pulse_clocks;
    }
    if (!timing->is_broken) {
        announce(vga, field);
        if (!crop->is_blanked_by_pins)
            crop_find_stray(crop, rows, timing);
    }
    const struct capture_settings *settings = settings_of(&vga->scan);
    struct frame *frame = crop_take_picture(crop, rows, settings->shows_raster);
    if (frame && settings->keeps_margins && !settings->shows_raster)
        crop_keep_surround(crop, rows, settings->blanking_pins, frame);
    return frame;
}

/* A period with a quite different line length is shown as a monitor would, once it had locked. */
static struct frame *picture_of_broken(struct vga *vga, const struct field *period,
                                       struct timing *timing)
{
    struct rows rows = rows_of(&vga->scan, period, 0);
    struct crop crop = vga->crop;
    if (field_is_regular(period) && !is_near(period->shape.line_clocks, crop.line_clocks, 8)) {
        struct evidence evidence = evidence_of(vga, &rows, period->shape.lines);
        evidence.lead_in_lines = 0;
        crop = crop_choose(settings_of(&vga->scan), &evidence);
        crop.mode = vga->crop.mode;
    }
    return take_picture(vga, &crop, &rows, timing);
}

/* A lead-in with room for a picture, but with an odd line in the middle of it. */
static struct frame *picture_of_broken_lead_in(struct vga *vga, const struct field *field,
                                               struct timing *timing)
{
    const struct crop *crop = &vga->crop;
    struct rows rows = rows_from_end(&vga->scan.trace, field, field->line_count, crop->lines);
    if (field->line_count - field->tail < 2 || !crop_is_covered(crop, &rows))
        return NULL;
    timing->is_broken = true;
    timing->odd_line_clocks = field->odd_line_clocks;
    struct frame *frame = take_picture(vga, crop, &rows, timing);
    if (frame)
        snprintf(frame->flaw, sizeof frame->flaw, "one of its lines is %d clocks, not %d",
                 field->odd_line_clocks, field->shape.line_clocks);
    return frame;
}

/* The rows of the longer of two interlaced fields, less the one that the shorter lacks. */
static struct rows rows_of_longer_field(struct vga *vga, const struct field *field)
{
    const struct crop *crop = &vga->crop;
    struct rows rows = rows_of(&vga->scan, field, crop->lines + 1);
    struct extent lit = rows_find_light(&rows, crop->lines + 1).y.all;
    if (lit.size == crop->height && (lit.start == crop->y || lit.start == crop->y + 1))
        vga->longer_shift = lit.start - crop->y;
    if (rows.first < vga->longer_shift)
        rows.first_is_guessed = false;
    rows.first = (int)max64(rows.first - vga->longer_shift, 0);
    rows.shift += vga->longer_shift;
    rows.end = (int)min64(rows.end - vga->longer_shift, crop->lines);
    return rows;
}

static struct frame *picture(struct scan *scan, const struct field *field, struct timing *timing)
{
    struct vga *vga = (struct vga *)scan;
    struct crop *crop = &vga->crop;
    if (timing->is_broken)
        return picture_of_broken(vga, field, timing);
    if (!is_near(field->shape.line_clocks, crop->line_clocks, 2))
        return NULL;
    bool is_lead_in = !field->is_opened;
    /* A lead-in that is still open is taken to run as the first one did. */
    int end = is_lead_in && !field->is_closed ? crop->lines - vga->lead_in_lines + field->tail + 1
                                              : crop->lines;
    bool is_longer = scan->is_interlaced &&
                     !is_near(field->vsync_phase, vga->shorter_phase, crop->line_clocks / 4);
    struct rows rows =
        is_longer ? rows_of_longer_field(vga, field) : rows_of(scan, field, (int)max64(end, 0));
    if ((crop->is_whole_raster || settings_of(scan)->shows_raster) && !field->is_closed)
        return NULL;
    if (!crop_is_covered(crop, &rows))
        return is_lead_in && field->is_closed ? picture_of_broken_lead_in(vga, field, timing)
                                              : NULL;
    if (crop_is_in_doubt(crop) && timing->is_complete && !is_longer && !field->is_delivered &&
        field->reset_at == NO_CLOCK) {
        struct evidence evidence = evidence_of(vga, &rows, crop->lines);
        crop_review(crop, settings_of(scan), &evidence);
    }
    return take_picture(vga, crop, &rows, timing);
}

/* The crop of a lead-in that one vsync has ended. Its width is 0 if no crop is plausible. */
static struct crop guess_at_vsync(struct vga *vga, const struct field *field, bool must_be_sure)
{
    const struct capture_settings *settings = settings_of(&vga->scan);
    vga->lead_in_lines = field->tail + 1;
    struct rows rows = rows_of(&vga->scan, field, vga->lead_in_lines);
    struct evidence evidence = evidence_of(vga, &rows, vga->lead_in_lines);
    const struct video_mode *mode = mode_guess(settings, &evidence, must_be_sure);
    if (!mode && (must_be_sure || settings->has_origin || settings->mode.name))
        return (struct crop){0};
    if (mode) {
        rows = rows_of(&vga->scan, field, axis_total(mode->vertical));
        evidence = evidence_of(vga, &rows, rows.end);
    }
    evidence.lines_are_guessed = true;
    struct crop crop = crop_choose(settings, &evidence);
    /* Without a mode the frame's length is unknown, and only light shows where the picture is. */
    bool is_plausible = mode ? crop.mode != NULL : !crop.mode && !crop.is_whole_raster && !crop.y;
    return is_plausible ? crop : (struct crop){0};
}

/* The crop to expect for lines of this length: the one in use, or that of the commonest mode. */
static struct crop likely_crop(const struct vga *vga, const struct field *field)
{
    struct crop crop = vga->crop;
    for (int i = 0; !crop.width && i < video_mode_count; i++) {
        struct evidence evidence = {.field = field, .lines = axis_total(video_modes[i].vertical)};
        crop = crop_choose(settings_of(&vga->scan), &evidence);
        if (!crop.mode)
            crop.width = 0;
    }
    return crop;
}

/* Numbers the lines of a field that is still open: from an edge of vsync, or else from a picture
 * that is lit from top to bottom. There are no rows if there is neither. */
static struct rows number_open_field(const struct scan *scan, struct field *field,
                                     const struct crop *likely)
{
    const struct span *last = &field->lines[field->line_count - 1];
    if (field->is_opened) {
        field->vsync_phase = (int)(field->start - field->lines[0].start);
        return rows_of(scan, field, 0);
    }
    int sync_lines = likely->mode ? likely->mode->vertical.sync : 0;
    int64_t since_vsync = last->start + last->length - scan->vsync.changed_at;
    int lines = field_lines_in(field, since_vsync);
    if (scan->vsync.changed_at > field->start && scan->vsync.changes > 0 &&
        is_near(field->tail - lines, sync_lines, 1)) { /* the signal began in vsync */
        field->vsync_phase = (int)((int64_t)lines * field->shape.line_clocks - since_vsync);
        return rows_of(scan, field, sync_lines + lines);
    }
    struct rows rows = rows_of(scan, field, field->tail + 1);
    struct extent lit = rows_find_light(&rows, likely->lines).y.all;
    return rows_of(scan, field, lit.size == likely->height ? rows.end + likely->y - lit.start : 0);
}

/* A picture is complete before its vsync once it has all its rows, and a dark one has followed. */
static struct frame *guess_in_open_field(struct vga *vga, struct field field, struct timing *timing)
{
    struct capture_settings settings = *settings_of(&vga->scan);
    struct crop likely = likely_crop(vga, &field);
    if (!likely.width || settings.shows_raster)
        return NULL;
    struct rows rows = number_open_field(&vga->scan, &field, &likely);
    struct evidence evidence = evidence_of(vga, &rows, likely.mode ? likely.lines : rows.end);
    settings.width = likely.width;
    settings.height = likely.height;
    struct crop crop = crop_choose(&settings, &evidence);
    crop.mode = likely.mode;
    struct extent lit = evidence.light.y.all;
    bool ends_in_dark_row = lit.start + lit.size < rows.end;
    bool has_right_height = crop.mode ? lit.size <= crop.height : lit.size == crop.height;
    if (!ends_in_dark_row || !has_right_height || !crop_is_covered(&crop, &rows))
        return NULL;
    vga->crop = crop;
    return take_picture(vga, &crop, &rows, timing);
}

static bool is_sure(struct scan *scan, const struct field *field)
{
    struct crop crop = guess_at_vsync((struct vga *)scan, field, true);
    struct rows rows = rows_of(scan, field, crop.lines);
    return crop.width && crop_is_covered(&crop, &rows);
}

static struct frame *guess(struct scan *scan, const struct field *field, bool must_be_sure,
                           struct timing *timing)
{
    struct vga *vga = (struct vga *)scan;
    if (!field->is_closed)
        return guess_in_open_field(vga, *field, timing);
    struct crop crop = guess_at_vsync(vga, field, must_be_sure);
    struct rows rows = rows_of(scan, field, crop.lines);
    if (!crop.width || !crop_is_covered(&crop, &rows))
        return NULL;
    vga->crop = crop;
    return take_picture(vga, &crop, &rows, timing);
}

static struct frame *preview(const struct scan *scan, const struct field *field)
{
    struct crop crop = likely_crop((const struct vga *)scan, field);
    struct rows rows = rows_of(scan, field, crop.y + field->tail + 1);
    return crop.width ? crop_take_picture(&crop, &rows, settings_of(scan)->shows_raster) : NULL;
}

static int expected_lines(const struct scan *scan, const struct field *field)
{
    struct crop crop = likely_crop((const struct vga *)scan, field);
    return crop.width ? crop.lines : 0;
}

struct capture *vga_capture_new(const struct capture_settings *settings)
{
    static const struct decoder decoder = {.line_name = "hsync",
                                           .fewest_changes = 2 * VGA_FEWEST_LINES,
                                           .counts_blank_lines = true,
                                           .measure = measure,
                                           .is_standard = is_standard,
                                           .picture_lines = picture_lines,
                                           .lock = lock,
                                           .picture = picture,
                                           .guess = guess,
                                           .is_sure = is_sure,
                                           .preview = preview,
                                           .expected_lines = expected_lines};
    struct vga *vga = NEW(struct vga);
    scan_init(&vga->scan, &decoder, settings);
    return &vga->scan.capture;
}
