/* A painting shows, for each pixel, a signal's value at the clock that drew it, or the line that
 * drew it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "watch/causes/colouring.h"
#include "watch/causes/inquiry.h"
#include "watch/hierarchy.h"

struct timed_pixel {
    uint64_t time;
    int index;
};

static int by_time(const void *left, const void *right)
{
    const struct timed_pixel *a = left, *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->index - b->index;
}

/* Lists the pixels in the order in which they were drawn. The caller frees the list. */
static struct timed_pixel *list_in_order(const struct frame *frame)
{
    struct timed_pixel *pixels = memory_zeroed((size_t)frame_area(frame), sizeof *pixels);
    bool is_in_order = true;
    for (int i = 0; i < frame_area(frame); i++) {
        pixels[i] = (struct timed_pixel){frame_time_of(frame, i), i};
        is_in_order &= i == 0 || pixels[i].time >= pixels[i - 1].time;
    }
    if (!is_in_order)
        qsort(pixels, (size_t)frame_area(frame), sizeof *pixels, by_time);
    return pixels;
}

static struct painting make_painting(const struct inquiry *inquiry, const char *path,
                                     const struct timed_pixel *order, const struct logic *in_order)
{
    const struct frame *frame = inquiry->screen->latest;
    struct painting painting = {frame_copy(frame)};
    struct logic *values = memory_zeroed((size_t)frame_area(frame), sizeof *values);
    for (int i = 0; i < frame_area(frame); i++)
        values[order[i].index] = in_order[i];
    painting.picture->raster = (struct raster){0};
    text_add(&painting.legend, " in frame %lld:", (long long)frame->number);
    if (strcmp(path, PAINT_LINES) == 0)
        colour_by_line(&painting, values, inquiry->wired->schematic);
    else
        colour_by_value(&painting, values);
    free(values);
    return painting;
}

void paint_all(struct inquiry *inquiry, const struct words *paths, struct painting *paintings)
{
    struct question question = inquiry_question(inquiry, ASK_PAINT);
    struct timed_pixel *order = list_in_order(inquiry->screen->latest);
    struct text bytes = {0}, answer = {0};
    question.count = frame_area(inquiry->screen->latest);
    text_add_bytes(&bytes, &question, sizeof question);
    for (int i = 0; i < question.count; i++)
        text_add_bytes(&bytes, &order[i].time, sizeof order[i].time);
    for (int i = 0; i < paths->count; i++)
        text_add_bytes(&bytes, paths->items[i], strlen(paths->items[i]) + 1);
    bool is_answered =
        past_ask(inquiry->past, time_before(order[0].time, pipeline_ticks(&question)), &bytes,
                 &answer, INFINITY);
    const struct logic *values = (const struct logic *)answer.data;
    for (int i = 0; i < paths->count; i++) {
        paintings[i] = (struct painting){0};
        if (is_answered)
            paintings[i] = make_painting(inquiry, paths->items[i], order,
                                         values + (size_t)i * (size_t)question.count);
    }
    text_free(&bytes);
    text_free(&answer);
    free(order);
}

bool paint_is_possible(const struct inquiry *inquiry, const char *path, struct text *why_not)
{
    if (strcmp(path, PAINT_LINES) == 0) {
        if (!inquiry->wired)
            text_add(why_not, "the lines that drew the pixels are not known, since %s",
                     inquiry->why_no_schematic);
        return inquiry->wired;
    }
    handle_t handle = find_by_path(NULL, path);
    struct object signal = handle ? host_describe(handle) : (struct object){0};
    int index = !handle && inquiry->wired ? wired_find(inquiry->wired, path) : -1;
    const struct net *net = index < 0 ? NULL : wired_net(inquiry->wired, index);
    bool is_possible = handle ? signal.kind == OBJECT_SIGNAL && signal.width <= LOGIC_MAX_BITS
                              : net && !net->dimension_count && net->width <= LOGIC_MAX_BITS;
    if (!is_possible)
        text_add(why_not,
                 "cannot paint %s: the design has no such signal, or it has more than 64 bits",
                 path);
    return is_possible;
}

struct painting paint_one(struct screen *screen, const char *path)
{
    struct inquiry *inquiry = inquiry_of(screen);
    struct painting painting = {0};
    struct text legend = {0};
    if (inquiry && screen->latest && paint_is_possible(inquiry, path, &legend))
        paint_all(inquiry, &(struct words){(char **)&path, 1}, &painting);
    if (painting.picture)
        text_add(&legend, "%s%s", path, painting.legend.data);
    else if (!legend.length)
        text_add(&legend, "this frame cannot be painted");
    text_free(&painting.legend);
    return (struct painting){painting.picture, legend};
}
