/* Colour formats: how the bits of a signal or a memory word stand for a colour. */
#pragma once

#include "base/logic.h"
#include "picture/palette.h"

enum { COLOR_MAX_CHANNEL_BITS = 10 };

struct color_format {
    enum { COLOR_PACKED, COLOR_GREY, COLOR_INDEXED, COLOR_TINY_VGA } kind;
    int bits;               /* of the whole value */
    int shift[3], width[3]; /* packed: where red, green and blue lie */
    struct palette palette; /* indexed */
};

/* Chooses the format of a value `bits` wide. `name` (rgb565, bgr111, xrgb8888, mono, grey4,
 * index4, ...) and `palette` may each be NULL; with neither, one bit is monochrome and anything
 * else is three equal channels. A named format may be narrower than `bits`. */
bool color_format_choose(struct color_format *format, int bits, const char *name,
                         const struct palette *palette, struct error *error);
/* Makes a packed format from the widths of its channels, with red in the top bits. */
void color_format_channels(struct color_format *format, int red, int green, int blue);

/* The Tiny VGA Pmod's byte: {hsync, B0, G0, R0, vsync, B1, G1, R1}. */
extern const struct color_format color_format_tiny_vga;
enum { TINY_VGA_HSYNC_BIT = 7, TINY_VGA_VSYNC_BIT = 3 };

/* A mask of the bits that affect the colour. */
uint32_t color_used_bits(const struct color_format *format);
pixel_t color_decode(const struct color_format *format, struct logic value);
/* Finds the value nearest to a colour. Returns false if the format's palette lacks the colour. */
bool color_encode(const struct color_format *format, pixel_t color, uint32_t *value);

/* Scales an n-bit channel to 0..255, to the nearest. */
static inline uint32_t color_widen(uint32_t value, int bits)
{
    uint32_t full = (UINT32_C(1) << bits) - 1;
    return (value * 255 + full / 2) / full;
}

/* Brightness, 0..255. */
uint32_t color_luma(pixel_t color);
