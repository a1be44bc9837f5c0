#include "watch/causes/wording/colour.h"

#include <string.h>

#include "watch/causes/wording/notation.h"

int list_colour_bits(const struct wired *wired, const struct wiring *wiring,
                     struct bits bits[MAX_TAPS])
{
    uint64_t used = color_used_bits(&wiring->format);
    int count = 0;
    for (const struct tap *tap = wiring->taps; tap < wiring->taps + wiring->tap_count; tap++) {
        struct bits whole = wired_find_bits(wired, tap->signal);
        bool is_colour = tap->to < WIRE_LINE && host_describe(tap->signal).kind != OBJECT_CONSTANT;
        for (int bit = 0; is_colour && bit < tap->width && tap->to + bit < WIRE_LINE; bit++) {
            int64_t offset = whole.offset + tap->from + bit;
            if (!(used >> (tap->to + bit) & 1))
                continue;
            if (!bit || !count || bits->offset + bits->width != offset) {
                memmove(bits + 1, bits, (size_t)count * sizeof *bits);
                count++;
                *bits = (struct bits){whole.net, 0, offset};
            }
            bits->width++;
        }
    }
    return count;
}

/* Tiny VGA's pins are scattered, so they are put in order. */
char *colour_words(const struct wiring *wiring, pixel_t color)
{
    struct color_format format = wiring->format;
    uint32_t value;
    if (format.kind == COLOR_TINY_VGA)
        color_format_channels(&format, 2, 2, 2);
    if (color > PIXEL_RGB || !color_encode(&format, color, &value))
        return memory_copy_string(pixel_name(color).text);
    return literal_of((struct logic){value}, format.bits, format.bits < 8 ? 'b' : 'h');
}

bool pins_give(struct tracer *tracer, const struct wiring *wiring, struct drawn_pixel pixel)
{
    struct logic sample = {0};
    for (const struct tap *tap = wiring->taps; tap < wiring->taps + wiring->tap_count; tap++) {
        if (tap->to >= WIRE_LINE)
            continue;
        struct bits whole = wired_find_bits(tracer->wired, tap->signal);
        if (whole.net < 0)
            return true;
        struct bits bits = {whole.net, tap->width, whole.offset + tap->from};
        logic_put(&sample, tap->to,
                  read_bits(tracer, bits, (struct view){moment_at(pixel.time, 0)}));
    }
    return pixel.color > PIXEL_RGB || color_decode(&wiring->format, sample) == pixel.color;
}
