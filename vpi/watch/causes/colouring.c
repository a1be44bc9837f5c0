
#include "watch/causes/colouring.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"

static const struct {
    pixel_t color;
    const char *name;
} few[] = {{0x000000, "black"}, {0xFFFFFF, "white"},  {0xE6194B, "red"},    {0x3CB44B, "green"},
           {0x4363D8, "blue"},  {0xFFE119, "yellow"}, {0xF58231, "orange"}, {0x911EB4, "purple"},
           {0x9A6324, "brown"}, {0x808080, "grey"},   {0x469990, "teal"},   {0xFABED4, "pink"}};

static const pixel_t ramp[] = {0x10104A, 0x2878C8, 0x50C878, 0xFAF050};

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
    if (!values->count || value < values->least)
        values->least = value;
    if (value > values->most)
        values->most = value;
    int place = place_of(values, value);
    if (values->count > COUNT_OF(few) || (place < values->count && values->items[place] == value))
        return;
    memmove(values->items + place + 1, values->items + place,
            (size_t)(values->count - place) * sizeof value);
    values->items[place] = value;
    values->count++;
}

/* Black is kept for 0, so that a signal that is always 1 does not look absent. */
static int color_index(const struct values *values, uint64_t value)
{
    bool skips_black = values->least != 0 && values->count < COUNT_OF(few);
    return place_of(values, value) + (skips_black ? 1 : 0);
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

void colour_by_value(struct painting *painting, const struct logic *of_pixels)
{
    struct frame *picture = painting->picture;
    struct values values = {0};
    for (int i = 0; i < frame_area(picture); i++)
        if (!of_pixels[i].unknown)
            add_value(&values, of_pixels[i].bits);
    for (int i = 0; i < frame_area(picture); i++)
        picture->pixels[i] =
            of_pixels[i].unknown ? PIXEL_UNKNOWN : color_of(&values, of_pixels[i].bits);
    add_legend(&painting->legend, &values, !frame_is_defined(picture));
}

struct drawing_line {
    int place, quote, pixels;
};

static int by_pixels(const void *left, const void *right)
{
    const struct drawing_line *a = left, *b = right;
    return a->pixels != b->pixels ? b->pixels - a->pixels : a->place - b->place;
}

/* Fills `lines`, those that drew the most pixels first, and returns how many there are. */
static int list_lines(struct drawing_line *lines, const struct logic *of_pixels, int area,
                      const struct schematic *schematic)
{
    struct drawing_line **by_place =
        memory_zeroed((size_t)schematic->string_bytes, sizeof *by_place);
    int count = 0;
    for (const struct logic *it = of_pixels; it < of_pixels + area; it++) {
        if (it->unknown)
            continue;
        int place = (int)(it->bits >> 32);
        if (!by_place[place]) {
            lines[count] = (struct drawing_line){place, .quote = (int)(it->bits & INT32_MAX)};
            by_place[place] = &lines[count++];
        }
        by_place[place]->pixels++;
    }
    free(by_place);
    qsort(lines, (size_t)count, sizeof *lines, by_pixels);
    return count;
}

/* The lines that drew the most pixels get a colour each, and the others share one. */
void colour_by_line(struct painting *painting, const struct logic *of_pixels,
                    const struct schematic *schematic)
{
    static const pixel_t of_others = 0x40E0D0;
    struct frame *picture = painting->picture;
    int *ranks = memory_zeroed((size_t)schematic->string_bytes, sizeof *ranks); /* by place */
    struct drawing_line *lines = memory_zeroed((size_t)frame_area(picture), sizeof *lines);
    int count = list_lines(lines, of_pixels, frame_area(picture), schematic);
    for (int i = 0; i < count; i++) {
        ranks[lines[i].place] = i;
        if (i < COUNT_OF(few))
            text_add(&painting->legend, "\n%-9s  %s  %s", few[i].name,
                     schematic->strings + lines[i].place, schematic->strings + lines[i].quote);
    }
    for (int i = 0; i < frame_area(picture); i++) {
        int rank = ranks[of_pixels[i].bits >> 32];
        pixel_t color = rank < COUNT_OF(few) ? few[rank].color : of_others;
        picture->pixels[i] = of_pixels[i].unknown ? PIXEL_UNKNOWN : color;
    }
    if (count > COUNT_OF(few))
        text_add(&painting->legend, "\nturquoise  %d other line%s", count - COUNT_OF(few),
                 plural(count - COUNT_OF(few)));
    if (!frame_is_defined(picture))
        text_add(&painting->legend, "\nmagenta    not followed; such a pixel's cause says why");
    free(ranks);
    free(lines);
}
