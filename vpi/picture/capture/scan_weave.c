/* An interlaced signal has a half line in each period, so that the rows of one field fall between
 * those of the other. A frame is an upper field, and the lower one that follows it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "picture/capture/scan.h"

bool scan_finds_interlace(struct shape first, int first_phase, const struct field *second)
{
    return first.has_half_line && second->shape.has_half_line &&
           field_is_half_line(second, second->vsync_phase - first_phase);
}

/* One odd period may be a glitch, so the lengths must alternate twice. Once is enough if the pair
 * has the lines of a television standard. */
void scan_follow_period(struct scan *scan, const struct field *period)
{
    int *last = scan->last_lines;
    int lines = field_is_regular(period) && !period->shape.has_half_line ? period->shape.lines : 0;
    int both = lines + last[0];
    bool is_television = both == 525 || both == 625 || both == 1125;
    bool has_repeated = lines == last[1] && last[0] == last[2];
    if (abs(lines - last[0]) == 1 && both > 1 && (is_television || has_repeated))
        scan_report(scan, (struct timing){.alternating_lines = both / 2});
    memmove(last + 1, last, 2 * sizeof *last);
    last[0] = lines;
    scan->last_phase = period->vsync_phase;
}

void scan_drop_first_field(struct scan *scan)
{
    frame_free(scan->first_field);
    scan->first_field = NULL;
}

/* A monitor starts down the screen at vsync, so the field whose picture starts longer before the
 * next vsync is the upper one. */
static uint64_t time_to_vsync(const struct frame *picture)
{
    return picture->time - frame_time_of(picture, 0);
}

static struct frame *weave(const struct frame *upper, const struct frame *lower)
{
    struct frame *frame = frame_new(upper->width, 2 * upper->height, 0);
    frame->stripe_count = frame->height;
    frame->stripes = memory_zeroed((size_t)frame->stripe_count, sizeof *frame->stripes);
    for (int y = 0; y < frame->height; y++) {
        const struct frame *field = y % 2 ? lower : upper;
        int first = y / 2 * frame->width;
        memcpy(frame_row(frame, y), field->pixels + first, (size_t)frame->width * sizeof(pixel_t));
        uint64_t time = frame_time_of(field, first);
        uint64_t step = frame->width > 1 ? frame_time_of(field, first + 1) - time : 0;
        frame->stripes[y] = (struct stripe){.first = y * frame->width, .time = time, .step = step};
    }
    frame->time = lower->time;
    frame->raster = upper->raster;
    snprintf(frame->flaw, sizeof frame->flaw, "%s", *upper->flaw ? upper->flaw : lower->flaw);
    return frame;
}

/* A broken field has no known place. It is taken for the other half of the pair, and is never
 * dropped. */
struct frame *scan_weave(struct scan *scan, struct frame *picture)
{
    struct frame *first = scan->first_field;
    bool is_pair =
        first && frame_same_size(first, picture) &&
        frame_size_allowed(first->width, 2 * (int64_t)first->height, &(struct error){""}) &&
        (*first->flaw || *picture->flaw || time_to_vsync(first) > time_to_vsync(picture));
    if (is_pair) {
        struct frame *frame = weave(first, picture);
        scan_drop_first_field(scan);
        frame_free(picture);
        return frame;
    }
    scan->first_field = picture;
    if (first && *first->flaw)
        return first;
    frame_free(first);
    return NULL;
}
