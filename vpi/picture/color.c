#include "picture/color.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"

void color_format_channels(struct color_format *format, int red, int green, int blue)
{
    *format = (struct color_format){.kind = COLOR_PACKED,
                                    .bits = red + green + blue,
                                    .shift = {green + blue, blue, 0},
                                    .width = {red, green, blue}};
}

/* A name such as rgb565 has a letter for each channel from the top bit down, and then a digit for
 * each one's width. With no digits, the widths are equal. The bits of A and X are ignored. */
static bool parse_packed(struct color_format *format, const char *name, int bits)
{
    size_t letters = strspn(name, "rgbaxRGBAX");
    const char *digits = name + letters;
    if (letters < 3 || letters > 4)
        return false;
    bool is_even = *digits == '\0' && bits % (int)letters == 0;
    if (!is_even && (strlen(digits) != letters || strspn(digits, "12345678") != letters))
        return false;
    *format = (struct color_format){.kind = COLOR_PACKED};
    for (size_t i = letters; i-- > 0;) {
        static const char channels[] = "rgb";
        int width = is_even ? bits / (int)letters : digits[i] - '0';
        const char *channel = strchr(channels, tolower((unsigned char)name[i]));
        if (width > COLOR_MAX_CHANNEL_BITS)
            return false;
        if (channel) {
            format->shift[channel - channels] = format->bits;
            format->width[channel - channels] = width;
        }
        format->bits += width;
    }
    return format->width[0] && format->width[1] && format->width[2];
}

/* Returns the depth in a name that starts with `word`: 4 for "grey4", and `bits` for "grey" alone.
 * Returns 0 for any other name. */
static int parse_depth(const char *name, const char *word, int bits)
{
    if (strncasecmp(name, word, strlen(word)) != 0)
        return 0;
    const char *rest = name + strlen(word);
    int64_t depth = bits;
    if (*rest && (!number_scan(&rest, &depth) || *rest))
        return 0;
    return depth <= 16 ? (int)depth : 0;
}

static bool parse_name(struct color_format *format, const char *name, int bits)
{
    int grey = parse_depth(name, "grey", bits) + parse_depth(name, "gray", bits);
    int index = parse_depth(name, "index", bits);
    if (strcasecmp(name, "mono") == 0)
        grey = 1;
    if (grey)
        *format = (struct color_format){.kind = COLOR_GREY, .bits = grey};
    else if (index)
        *format = (struct color_format){.kind = COLOR_INDEXED, .bits = index};
    else
        return parse_packed(format, name, bits);
    return true;
}

bool color_format_choose(struct color_format *format, int bits, const char *name,
                         const struct palette *palette, struct error *error)
{
    if (name) {
        if (!parse_name(format, name, bits))
            return FAIL(error,
                        "format=%s is not a colour format for %d bits: use a name such as rgb565, "
                        "bgr111, xrgb8888, mono, grey4 or index4",
                        name, bits);
    } else if (palette && bits <= 32) {
        *format = (struct color_format){.kind = COLOR_INDEXED, .bits = bits};
    } else if (!parse_name(format, bits == 1 ? "mono" : "rgb", bits)) {
        return FAIL(error,
                    "a colour of %d bits is not three equal channels: add +gamevpi.format= "
                    "(rgb565, rgb332, grey, ...) or +gamevpi.palette=",
                    bits);
    }
    if (format->bits > bits)
        return FAIL(error, "format=%s needs %d bits, but there are only %d", name, format->bits,
                    bits);
    if (palette && format->kind == COLOR_PACKED)
        return FAIL(error, "palette= does not go with format=%s, which holds colours", name);
    if (!palette && format->kind == COLOR_INDEXED)
        return FAIL(error, "format=%s needs palette=", name);
    if (palette) {
        format->kind = COLOR_INDEXED;
        format->palette = *palette;
    }
    return true;
}

const struct color_format color_format_tiny_vga = {.kind = COLOR_TINY_VGA, .bits = 8};

uint32_t color_used_bits(const struct color_format *format)
{
    if (format->kind == COLOR_TINY_VGA)
        return 0xFF & ~(1U << TINY_VGA_HSYNC_BIT | 1U << TINY_VGA_VSYNC_BIT);
    uint64_t used = format->kind == COLOR_PACKED ? 0 : low_bits(format->bits);
    for (int channel = 0; channel < 3; channel++)
        used |= low_bits(format->width[channel]) << format->shift[channel];
    return (uint32_t)used;
}

static uint32_t channel_of(const struct color_format *format, uint32_t bits, int channel)
{
    if (format->kind == COLOR_GREY)
        return color_widen(bits, format->bits);
    if (format->kind == COLOR_TINY_VGA)
        return color_widen((bits >> channel & 1) << 1 | (bits >> (4 + channel) & 1), 2);
    int width = format->width[channel];
    if (width == 0)
        return 0;
    return color_widen(bits >> format->shift[channel] & (uint32_t)low_bits(width), width);
}

pixel_t color_decode(const struct color_format *format, struct logic value)
{
    uint32_t used = color_used_bits(format), bits = (uint32_t)value.bits & used;
    if (value.unknown & used)
        return PIXEL_UNKNOWN;
    if (format->kind == COLOR_INDEXED)
        return bits < (uint32_t)format->palette.count ? format->palette.colors[bits]
                                                      : PIXEL_UNKNOWN;
    return channel_of(format, bits, 0) << 16 | channel_of(format, bits, 1) << 8 |
           channel_of(format, bits, 2);
}

static uint32_t narrow(uint32_t channel, int bits)
{
    return (channel * (uint32_t)low_bits(bits) + 127) / 255;
}

bool color_encode(const struct color_format *format, pixel_t color, uint32_t *value)
{
    *value = 0;
    if (format->kind == COLOR_INDEXED) {
        int index = palette_find(&format->palette, color);
        *value = (uint32_t)index;
        return index >= 0 && *value <= low_bits(format->bits);
    }
    if (format->kind == COLOR_GREY)
        *value = narrow(color_luma(color), format->bits);
    else
        for (int channel = 0; channel < 3; channel++)
            *value |= narrow((uint32_t)pixel_channel(color, channel), format->width[channel])
                      << format->shift[channel];
    return true;
}

/* The weights are those of BT.601, in thousandths. */
uint32_t color_luma(pixel_t color)
{
    int weighted = 299 * pixel_channel(color, 0) + 587 * pixel_channel(color, 1) +
                   114 * pixel_channel(color, 2);
    return (uint32_t)(weighted + 500) / 1000;
}
