/* Works out the values of a painting, in the copy. It does so a batch of pixels at a time, so that
 * the record stays short. */
#include <stdlib.h>
#include <string.h>

#include "watch/causes/inquiry.h"
#include "watch/causes/trace/follow.h"
#include "watch/causes/wording/colour.h"

/* A register is followed only if it was loaded within this many pixels. */
enum { BATCH_PIXELS = 512, PIPELINE_PIXELS = 32 };

/* One painting. It shows the lines, a signal that is in view, or a net that must be computed. */
struct layer {
    bool is_of_lines;
    handle_t signal;
    struct track *track;
    struct bits bits;
};

struct painter {
    struct inquiry *inquiry;
    struct question question;
    uint64_t *times;
    int done; /* how many pixels have their values */
    struct layer *layers;
    int layer_count;
    struct bits pins[MAX_TAPS];
    int pin_count;
    struct tracer *tracer; /* NULL if no layer needs one */
    struct logic *values;
    struct deferred begin, go_on;
};

/* The value has the line's place in its upper half, and its quote in the lower. */
static struct logic find_line(struct painter *painter, struct view view)
{
    struct trail trail = {painter->tracer, .is_quick = true};
    for (int i = 0; i < painter->pin_count; i++) {
        if (painter->pins[i].net >= 0)
            follow_bits(&trail, painter->pins[i], view);
        if (trail.count && !logic_is(trail_main_origin(&trail)->value, 0))
            break;
    }
    const struct origin *origin = trail.count ? trail_main_origin(&trail) : NULL;
    const struct stage *made = origin && origin->kind < ORIGIN_LOST ? origin_line(origin) : NULL;
    free(trail.items);
    return made ? (struct logic){(uint64_t)made->place << 32 | (uint64_t)made->quote}
                : logic_unknown(1);
}

static struct logic value_of(struct painter *painter, const struct layer *layer, struct view view)
{
    if (layer->track)
        return track_read(layer->track, 0, layer->bits.width, view.moment);
    struct logic value = layer->is_of_lines ? find_line(painter, view)
                                            : read_bits(painter->tracer, layer->bits, view);
    tracer_release(painter->tracer, (struct tracer_mark){0});
    return value;
}

static void await_batch(struct painter *painter)
{
    inquiry_defer(painter->times[min64(painter->done + BATCH_PIXELS, painter->question.count) - 1],
                  &painter->go_on);
}

static void paint_batch(void *context)
{
    struct painter *painter = context;
    size_t count = (size_t)painter->question.count;
    for (; painter->done < painter->question.count && painter->times[painter->done] <= host_now();
         painter->done++)
        for (int i = 0; i < painter->layer_count; i++)
            painter->values[(size_t)i * count + (size_t)painter->done] =
                value_of(painter, &painter->layers[i],
                         (struct view){moment_at(painter->times[painter->done], 0)});
    if (painter->done == painter->question.count)
        past_answer(painter->inquiry->past,
                    &(struct text){(char *)painter->values,
                                   (size_t)painter->layer_count * count * sizeof *painter->values});
    if (painter->tracer)
        tracer_forget(painter->tracer,
                      moment_at(time_before(host_now(), pipeline_ticks(&painter->question)), 0));
    for (int i = 0; i < painter->layer_count; i++)
        if (painter->layers[i].track)
            track_forget(painter->layers[i].track, moment_at(host_now(), 0));
    await_batch(painter);
}

static void begin(void *context)
{
    struct painter *painter = context;
    struct wired *wired = painter->inquiry->wired;
    bool *marks =
        wired ? memory_zeroed((size_t)wired->schematic->net_count + 1, sizeof *marks) : NULL;
    bool needs_tracer = false;
    for (struct layer *it = painter->layers; it < painter->layers + painter->layer_count; it++) {
        needs_tracer |= !it->signal;
        if (it->signal)
            it->track = track_start(it->signal, 0, true);
        else if (!it->is_of_lines)
            net_mark_sources(wired, it->bits.net, false, marks);
        for (int i = 0; it->is_of_lines && i < painter->pin_count; i++)
            if (painter->pins[i].net >= 0)
                net_mark_sources(wired, painter->pins[i].net, true, marks);
    }
    uint64_t pixel_ticks = painter->question.pixel_ticks;
    painter->tracer = needs_tracer
                          ? tracer_start(wired, marks, pixel_ticks, PIPELINE_PIXELS * pixel_ticks)
                          : NULL;
    free(marks);
    await_batch(painter);
}

static struct layer layer_for(const struct inquiry *inquiry, const char *path)
{
    if (strcmp(path, PAINT_LINES) == 0)
        return (struct layer){.is_of_lines = true};
    handle_t signal = find_by_path(NULL, path);
    if (signal || !inquiry->wired)
        return (struct layer){.signal = signal, .bits.width = host_describe(signal).width};
    int net = wired_find(inquiry->wired, path);
    return (struct layer){.bits = {net, wired_net(inquiry->wired, net)->width}};
}

void answer_paint(struct inquiry *inquiry, const struct question *question,
                  const struct text *bytes)
{
    struct painter *painter = NEW(struct painter);
    size_t count = (size_t)question->count, time_bytes = count * sizeof *painter->times;
    *painter = (struct painter){.inquiry = inquiry,
                                .question = *question,
                                .times = memory_zeroed(time_bytes, 1),
                                .begin = {begin, painter},
                                .go_on = {paint_batch, painter}};
    memcpy(painter->times, bytes->data + sizeof *question, time_bytes);
    for (const char *path = bytes->data + sizeof *question + time_bytes;
         path < bytes->data + bytes->length; path += strlen(path) + 1) {
        GROW(painter->layers, painter->layer_count);
        painter->layers[painter->layer_count++] = layer_for(inquiry, path);
    }
    if (inquiry->wired)
        painter->pin_count =
            list_colour_bits(inquiry->wired, inquiry->screen->source->wiring, painter->pins);
    painter->values = memory_zeroed((size_t)painter->layer_count * count, sizeof *painter->values);
    inquiry_defer(time_before(painter->times[0], pipeline_ticks(question)), &painter->begin);
}
