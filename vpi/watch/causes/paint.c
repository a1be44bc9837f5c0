#include "watch/causes/paint.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "run/log.h"
#include "run/outputs/gallery.h"
#include "run/outputs/recorder.h"
#include "watch/hierarchy.h"

enum { MAX_CHANGES = 1 << 24 };

static const struct {
    pixel_t color;
    const char *name;
} few[] = {{0x000000, "black"}, {0xFFFFFF, "white"},  {0xE6194B, "red"},    {0x3CB44B, "green"},
           {0x4363D8, "blue"},  {0xFFE119, "yellow"}, {0xF58231, "orange"}, {0x911EB4, "purple"},
           {0x9A6324, "brown"}, {0x808080, "grey"},   {0x469990, "teal"},   {0xFABED4, "pink"}};

static const pixel_t ramp[] = {0x10104A, 0x2878C8, 0x50C878, 0xFAF050};

/* The value that the signal had until `time`. */
struct past_value {
    uint64_t time;
    struct logic value;
};

struct painter {
    struct sink sink;
    struct probe probe;
    struct call_site *site;
    const char *name;
    int64_t frame;
    struct painting *painting; /* where the result goes, or NULL for a file and the log */
    struct past_value *past;
    int count;
    bool is_done;
};

static void on_change(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    struct painter *painter = probe->owner;
    if (painter->is_done)
        return;
    if (painter->count == MAX_CHANGES)
        memmove(painter->past, painter->past + MAX_CHANGES / 2,
                (size_t)(painter->count /= 2) * sizeof *painter->past);
    GROW(painter->past, painter->count);
    painter->past[painter->count++] = (struct past_value){time, probe->value};
}

/* The index of the first change that a clock edge at this time has not seen. */
static int first_unseen(const struct painter *painter, uint64_t time)
{
    int low = 0, high = painter->count;
    while (low < high) {
        int middle = (low + high) / 2;
        low = painter->past[middle].time < time ? middle + 1 : low;
        high = painter->past[middle].time < time ? high : middle;
    }
    return low;
}

static struct logic value_at(const struct painter *painter, uint64_t time)
{
    int index = first_unseen(painter, time);
    return index < painter->count ? painter->past[index].value : painter->probe.value;
}

/* The values that a frame has, in ascending order while they are few. */
struct values {
    uint64_t items[COUNT_OF(few) + 1], least, most;
    int count;
};

static int place_of(const struct values *values, uint64_t value)
{
    int place = 0;
    while (place < values->count && values->items[place] < value)
        place++;
    return place;
}

static void add_value(struct values *values, uint64_t value)
{
    values->least = !values->count || value < values->least ? value : values->least;
    values->most = value > values->most ? value : values->most;
    int place = place_of(values, value);
    if (values->count > COUNT_OF(few) || (place < values->count && values->items[place] == value))
        return;
    memmove(values->items + place + 1, values->items + place,
            (size_t)(values->count++ - place) * sizeof value);
    values->items[place] = value;
}

/* Black is kept for 0, so that a signal that is always 1 does not look absent. */
static int color_index(const struct values *values, uint64_t value)
{
    return place_of(values, value) + (values->least != 0 && values->count < COUNT_OF(few));
}

static pixel_t color_of(const struct values *values, uint64_t value)
{
    if (values->count <= COUNT_OF(few))
        return few[color_index(values, value)].color;
    double along = (double)(value - values->least) / (double)(values->most - values->least) *
                   (COUNT_OF(ramp) - 1);
    int stop = (int)min64((int)along, COUNT_OF(ramp) - 2);
    uint8_t rgb[3];
    for (int channel = 0; channel < 3; channel++) {
        int from = pixel_channel(ramp[stop], channel), to = pixel_channel(ramp[stop + 1], channel);
        rgb[channel] = (uint8_t)(from + (to - from) * (along - stop));
    }
    return pixel_from_rgb(rgb);
}

static void add_legend(struct text *legend, const struct values *values, bool has_unknown)
{
    if (values->count > COUNT_OF(few))
        text_add(legend, " from %llu, dark blue, through blue and green to %llu, yellow",
                 (unsigned long long)values->least, (unsigned long long)values->most);
    for (int i = 0; i < values->count && values->count <= COUNT_OF(few); i++)
        text_add(legend, "%s %llu %s", i ? "," : "", (unsigned long long)values->items[i],
                 few[color_index(values, values->items[i])].name);
    if (has_unknown)
        text_add(legend, "%s X magenta", values->count ? "," : "");
}

static struct painting paint(const struct painter *painter, const struct frame *frame)
{
    struct values values = {0};
    struct frame *picture = frame_copy(frame);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < frame_area(frame); i++) {
            struct logic value = value_at(painter, frame_time_of(frame, i));
            if (pass == 0 && !value.unknown)
                add_value(&values, value.bits);
            else if (pass == 1)
                picture->pixels[i] = value.unknown ? PIXEL_UNKNOWN : color_of(&values, value.bits);
        }
    }
    picture->raster = (struct raster){0};
    struct text legend = {0};
    text_add(&legend, "%s in frame %lld:", painter->name, (long long)frame->number);
    add_legend(&legend, &values, !frame_is_defined(picture));
    return (struct painting){picture, legend};
}

static void save(const struct painter *painter, struct painting painting)
{
    char *path = string_format("paint_%s.png", painter->name);
    for (char *letter = path; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) || *letter == '.' ? *letter : '_';
    struct run *run = painter->site->run;
    log_note(run, "%s", painting.legend.data);
    recorder_save(painter->site, painting.picture, path,
                  (int)option_number(&run->plusargs, OPT_SCALE, 1));
    gallery_keep_painting(run, painting.legend.data, painting.picture);
    free(path);
    text_free(&painting.legend);
    frame_free(painting.picture);
}

static void stop(struct painter *painter)
{
    painter->is_done = true;
    painter->probe.read_bits = UINT64_MAX;
    free(painter->past);
    painter->past = NULL;
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct painter *painter = (struct painter *)sink;
    if (painter->is_done)
        return;
    int old = first_unseen(painter, screen->latest->time);
    if (screen->frames <= painter->frame) {
        if (old)
            memmove(painter->past, painter->past + old,
                    (size_t)(painter->count -= old) * sizeof *painter->past);
        return;
    }
    if (painter->painting)
        *painter->painting = paint(painter, screen->latest);
    else
        save(painter, paint(painter, screen->latest));
    stop(painter);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    struct painter *painter = (struct painter *)sink;
    if (!painter->is_done && !painter->painting)
        screen_fail_empty(screen, painter->site, "nothing was painted");
    stop(painter);
}

static void follow(struct screen *screen, handle_t signal, struct painter wanted)
{
    struct painter *painter = RUN_NEW(screen->run, struct painter);
    *painter = wanted;
    painter->sink = (struct sink){on_frame, .close = on_close};
    painter->probe =
        (struct probe){.on_change = on_change, .owner = painter, .patient_bits = UINT64_MAX};
    host_watch(&painter->probe, signal);
    screen_add_sink(screen, &painter->sink);
}

bool paint_signal(struct screen *screen, const char *path, int64_t frame, struct painting *painting)
{
    struct slice signal = find_slice(NULL, path);
    bool is_paintable = signal.signal && signal.width <= LOGIC_MAX_BITS;
    if (is_paintable && painting)
        follow(screen, signal.signal,
               (struct painter){
                   .name = run_keep(screen->run, memory_copy_string(path)), frame, painting});
    return is_paintable;
}

void paint_start(struct screen *screen, const char *name)
{
    struct run *run = screen->run;
    struct call_site *site = site_of_plusarg(run, "+gamevpi.paint");
    struct handles found = signals_named(screen->source->scope, name);
    struct text names = {0};
    for (int i = 0; i < found.count; i++)
        text_add_item(&names, host_name(found.items[i], NAME_WITH_PATH));
    if (found.count == 1 && host_describe(found.items[0]).width <= LOGIC_MAX_BITS) {
        follow(screen, found.items[0], (struct painter){.site = site, name, run->plan.choice.skip});
    } else {
        site_error(site, "%s %s%s", name,
                   found.count > 1 ? "could be any of: "
                                   : "is no signal of the design that has at most 64 bits",
                   found.count > 1 ? names.data : "");
        run_abort(run);
    }
    text_free(&names);
    free(found.items);
}
