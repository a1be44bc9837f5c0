#include "picture/memory_picture.h"

#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "picture/color.h"
#include "picture/tiles.h"

/* A layout, checked against one memory and one picture size. */
struct plan {
    int width, height;
    struct color_format color;
    struct tile_format tiles; /* no planes for a framebuffer */
    int tile_count;
    int pixels_per_word;
    int words; /* how many the picture takes */
};

static bool plan_tiles(struct plan *plan, const struct memory_layout *layout, int words,
                       int word_bits, struct error *error)
{
    enum { SHEET_COLUMNS = 16 };
    const char *depth = layout->format + strlen("tiles");
    if (strlen(depth) != 1 || !strchr("124", *depth))
        return FAIL(error, "format=%s: tiles have 1, 2 or 4 bits a pixel, as in format=tiles2",
                    layout->format);
    if (word_bits != 8)
        return FAIL(error, "tiles need a memory of 8-bit words, and these have %d", word_bits);
    plan->tiles = (struct tile_format){.planes = *depth - '0', .apart = layout->planes_apart};
    int capacity = words / tile_bytes(plan->tiles);
    if (capacity == 0)
        return FAIL(error, "a tile takes %d bytes, and the memory has %d", tile_bytes(plan->tiles),
                    words);
    if (!plan->width) {
        plan->width = TILE_SIDE * (int)min64(capacity, SHEET_COLUMNS);
        plan->height = TILE_SIDE * ((capacity + SHEET_COLUMNS - 1) / SHEET_COLUMNS);
    }
    if (!frame_size_allowed(plan->width, plan->height, error))
        return false;
    if (plan->width % TILE_SIDE || plan->height % TILE_SIDE)
        return FAIL(error, "%dx%d is not a whole number of 8x8 tiles", plan->width, plan->height);
    int columns = plan->width / TILE_SIDE, places = columns * (plan->height / TILE_SIDE);
    if (places - capacity >= columns) /* only the last row may be partly empty */
        return FAIL(error, "%dx%d is %d tiles, and the memory holds %d", plan->width, plan->height,
                    places, capacity);
    plan->tile_count = (int)min64(places, capacity);
    plan->words = plan->tile_count * tile_bytes(plan->tiles);

    struct palette greys;
    palette_greys(&greys, plan->tiles.planes);
    return color_format_choose(&plan->color, plan->tiles.planes, NULL,
                               layout->palette ? layout->palette : &greys, error);
}

static bool plan_framebuffer(struct plan *plan, const struct memory_layout *layout, int words,
                             int word_bits, struct error *error)
{
    if (!plan->width)
        return FAIL(error, "a framebuffer needs its size, as in \"size=320x240\"");
    if (!frame_size_allowed(plan->width, plan->height, error) ||
        !color_format_choose(&plan->color, word_bits, layout->format, layout->palette, error))
        return false;
    int pixels = plan->width * plan->height;
    plan->pixels_per_word = words >= pixels ? 1 : word_bits / plan->color.bits;
    plan->words = (pixels + plan->pixels_per_word - 1) / plan->pixels_per_word;
    if (plan->words > words)
        return FAIL(error, "%dx%d takes %d words at %d pixel%s a word, and the memory has %d",
                    plan->width, plan->height, plan->words, plan->pixels_per_word,
                    plural(plan->pixels_per_word), words);
    return true;
}

static bool plan_layout(struct plan *plan, const struct memory_layout *layout, int words,
                        int word_bits, struct error *error)
{
    if (layout->format && strncasecmp(layout->format, "tiles", strlen("tiles")) == 0)
        return plan_tiles(plan, layout, words, word_bits, error);
    return plan_framebuffer(plan, layout, words, word_bits, error);
}

static int lowest_bit(const struct plan *plan, const struct memory_layout *layout, int pixel)
{
    int slot = pixel % plan->pixels_per_word;
    return plan->color.bits * (layout->low_bits_first ? slot : plan->pixels_per_word - 1 - slot);
}

struct frame *memory_to_picture(const struct bit_memory *memory, const struct memory_layout *layout,
                                struct error *error)
{
    struct plan plan = {.width = layout->width, .height = layout->height};
    if (!plan_layout(&plan, layout, memory->words, memory->word_bits, error))
        return NULL;
    struct frame *picture = frame_new(plan.width, plan.height, PIXEL_UNWRITTEN);
    if (plan.tiles.planes) {
        int columns = plan.width / TILE_SIDE;
        for (int tile = 0; tile < plan.tile_count; tile++)
            tile_draw(memory, plan.tiles, tile, picture, tile % columns * TILE_SIDE,
                      tile / columns * TILE_SIDE);
        palette_apply(&plan.color.palette, picture);
        return picture;
    }
    for (int i = 0; i < frame_area(picture); i++)
        picture->pixels[i] = color_decode(
            &plan.color, bit_memory_get(memory, i / plan.pixels_per_word,
                                        lowest_bit(&plan, layout, i), plan.color.bits));
    return picture;
}

static int tile_under(const struct plan *plan, int pixel)
{
    return pixel / plan->width / TILE_SIDE * (plan->width / TILE_SIDE) +
           pixel % plan->width / TILE_SIDE;
}

/* Replaces each colour by the value that stands for it. */
static bool encode_pixels(const struct plan *plan, struct frame *picture, struct error *error)
{
    for (int i = 0; i < frame_area(picture); i++) {
        pixel_t color = picture->pixels[i];
        if (plan->tiles.planes && tile_under(plan, i) >= plan->tile_count) {
            if (color == (PIXEL_UNWRITTEN & PIXEL_RGB)) /* the filler of a rendered sheet */
                continue;
            return FAIL(error, "the picture has more tiles than the %d that the memory holds",
                        plan->tile_count);
        }
        if (!color_encode(&plan->color, color, &picture->pixels[i]))
            return FAIL(error,
                        "pixel (%d,%d) is %s, which is not in the palette: list the picture's "
                        "colours with palette=",
                        i % plan->width, i / plan->width, pixel_name(color).text);
    }
    return true;
}

static void store_values(const struct plan *plan, const struct memory_layout *layout,
                         const struct frame *values, struct bit_memory *memory)
{
    if (plan->tiles.planes) {
        int columns = plan->width / TILE_SIDE;
        for (int tile = 0; tile < plan->tile_count; tile++)
            tile_store(memory, plan->tiles, tile, values, tile % columns * TILE_SIDE,
                       tile / columns * TILE_SIDE);
        return;
    }
    for (int i = 0; i < frame_area(values); i++)
        bit_memory_set(memory, i / plan->pixels_per_word, lowest_bit(plan, layout, i),
                       plan->color.bits, values->pixels[i]);
}

bool memory_from_picture(const struct frame *picture, const struct memory_layout *layout, int words,
                         int word_bits, struct bit_memory *filled, struct error *error)
{
    if (layout->width && (layout->width != picture->width || layout->height != picture->height))
        return FAIL(error, "the picture is %dx%d, not %dx%d", picture->width, picture->height,
                    layout->width, layout->height);
    struct plan plan = {.width = picture->width, .height = picture->height};
    if (!plan_layout(&plan, layout, words, word_bits, error))
        return false;
    struct frame *values = frame_copy(picture);
    bool encoded = encode_pixels(&plan, values, error);
    if (encoded) {
        *filled = bit_memory_new(plan.words, word_bits);
        store_values(&plan, layout, values, filled);
    }
    frame_free(values);
    return encoded;
}
