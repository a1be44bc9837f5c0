#include "io/media/png_file.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "io/files/file.h"
#include "picture/palette.h"

enum { MAX_FILE_BYTES = 256 << 20, SIGNATURE_BYTES = 8, OPAQUE = 255 };

static const char software_key[] = "Software", software[] = "gamevpi";
static const char raster_key[] = "gamevpi raster", filling_key[] = "gamevpi filling";

static void on_error(png_structp png, png_const_charp message)
{
    error_format(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message; /* they concern chunks that do not change the samples */
}

static void append_bytes(png_structp png, png_bytep bytes, size_t count)
{
    text_add_bytes(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void write_indexed(png_structp png, png_infop info, const struct frame *frame,
                          const struct palette *palette, const uint8_t *indices)
{
    png_color colors[PALETTE_MAX];
    for (int i = 0; i < palette->count; i++)
        colors[i] = (png_color){(png_byte)pixel_channel(palette->colors[i], 0),
                                (png_byte)pixel_channel(palette->colors[i], 1),
                                (png_byte)pixel_channel(palette->colors[i], 2)};
    png_set_PLTE(png, info, colors, palette->count);
    png_set_check_for_invalid_index(png, 0);
    png_write_info(png, info);
    for (int y = 0; y < frame->height; y++)
        png_write_row(png, indices + (size_t)y * (size_t)frame->width);
}

static void write_true_color(png_structp png, png_infop info, const struct frame *frame)
{
    uint8_t row[3 * frame->width];
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_write_info(png, info);
    for (int y = 0; y < frame->height; y++) {
        frame_row_rgb(frame, y, row);
        png_write_row(png, row);
    }
}

static void add_text_chunk(png_structp png, png_infop info, const char *key, const char *text)
{
    png_text chunk = {
        .compression = PNG_TEXT_COMPRESSION_NONE, .key = (char *)key, .text = (char *)text};
    png_set_text(png, info, &chunk, 1);
}

static void write_image(png_structp png, png_infop info, const struct frame *frame,
                        uint8_t *indices)
{
    struct palette palette;
    bool is_indexed = palette_index_exactly(frame, (struct box){0, 0, frame->width, frame->height},
                                            &palette, indices);
    png_set_IHDR(png, info, (png_uint_32)frame->width, (png_uint_32)frame->height, 8,
                 is_indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    add_text_chunk(png, info, software_key, software);
    if (frame->raster.line_clocks)
        add_text_chunk(png, info, raster_key, raster_format(&frame->raster).text);
    if (frame->filling.width) {
        char filling[40];
        snprintf(filling, sizeof filling, "%d,%d,%d", frame->filling.x, frame->filling.y,
                 frame->filling.width);
        add_text_chunk(png, info, filling_key, filling);
    }
    png_set_compression_level(png, Z_BEST_SPEED);
    if (is_indexed)
        write_indexed(png, info, frame, &palette, indices);
    else
        write_true_color(png, info, frame);
    png_write_end(png, NULL);
}

/* libpng jumps back here after an error. Keep this function free of local variables, which the jump
 * could clobber. */
static bool try_to_write_image(png_structp png, png_infop info, const struct frame *frame,
                               uint8_t *indices)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_image(png, info, frame, indices);
    return true;
}

bool png_file_encode(const struct frame *frame, struct text *bytes, struct error *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    uint8_t *indices = memory_resize(NULL, (size_t)frame_area(frame), 1);
    png_set_write_fn(png, bytes, append_bytes, flush_nothing);
    bool encoded =
        info ? try_to_write_image(png, info, frame, indices) : FAIL(error, "libpng failed");
    png_destroy_write_struct(&png, &info);
    free(indices);
    return encoded;
}

struct reading {
    struct text file;
    size_t position;
    struct frame *frame;
    struct error *error;
    bool is_art;
};

static void take_bytes(png_structp png, png_bytep bytes, size_t count)
{
    struct reading *reading = png_get_io_ptr(png);
    if (count > reading->file.length - reading->position)
        png_error(png, "the file ends too soon");
    memcpy(bytes, reading->file.data + reading->position, count);
    reading->position += count;
}

/* The text is "x,y,width". The box is one row high, or has no height if the text is damaged. */
static void parse_filling(struct box *filling, const char *text)
{
    /* NOLINTNEXTLINE(cert-err34-c): eight digits cannot overflow */
    int count = sscanf(text, "%8d,%8d,%8d", &filling->x, &filling->y, &filling->width);
    filling->height = count == 3 ? 1 : 0;
}

static bool read_texts(png_structp png, png_infop info, struct frame *frame, struct error *error)
{
    png_textp texts;
    frame->is_foreign = true;
    for (int i = png_get_text(png, info, &texts, NULL) - 1; i >= 0; i--) {
        if (strcmp(texts[i].key, software_key) == 0 && strcmp(texts[i].text, software) == 0)
            frame->is_foreign = false;
        if (strcmp(texts[i].key, filling_key) == 0)
            parse_filling(&frame->filling, texts[i].text);
        if (strcmp(texts[i].key, raster_key) == 0 &&
            !raster_parse(&frame->raster, texts[i].text, error))
            return false;
    }
    if (frame->raster.line_clocks)
        frame->is_foreign = false;
    return true;
}

/* Whether RGBA samples are a cut-out whose shape would be lost with their alpha. */
static bool needs_transparency(const struct frame *samples)
{
    const uint8_t *first = (const uint8_t *)samples->pixels, *end = first + 4 * frame_area(samples);
    const uint8_t *hidden = NULL;
    for (const uint8_t *rgba = first; rgba < end; rgba += 4) {
        if (rgba[3] != 0 && rgba[3] != OPAQUE)
            return false;
        if (rgba[3] == 0)
            hidden = rgba;
    }
    for (const uint8_t *rgba = first; hidden && rgba < end; rgba += 4)
        if (rgba[3] == OPAQUE && memcmp(rgba, hidden, 3) == 0)
            return true;
    return false;
}

/* libpng's simplified reader would be shorter, but it applies gamma. */
static bool read_image(png_structp png, png_infop info, struct reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reading, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                (png_const_bytep) "tEXt\0zTXt\0iTXt", 3);
    png_read_info(png, info);
    png_uint_32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!frame_size_allowed(width, height, reading->error))
        return false;

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_add_alpha(png, OPAQUE, PNG_FILLER_AFTER);
    png_set_gray_to_rgb(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    /* Four bytes of RGBA take the place of each pixel, until it is made from them. */
    struct frame *frame = reading->frame = frame_new((int)width, (int)height, 0);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < frame->height; y++)
            png_read_row(png, (png_bytep)frame_row(frame, y), NULL);
    png_read_end(png, info);
    if (!reading->is_art && !read_texts(png, info, frame, reading->error))
        return false;
    if (reading->is_art && needs_transparency(frame))
        return FAIL(reading->error,
                    "its transparent pixels hold a colour that it also draws with, and a memory "
                    "has no transparency: save it on a background colour");
    for (int i = 0; i < frame_area(frame); i++)
        frame->pixels[i] = pixel_from_rgb((const uint8_t *)&frame->pixels[i]);
    return true;
}

bool png_file_has_signature(const char *contents)
{
    return strlen(contents) >= SIGNATURE_BYTES &&
           png_sig_cmp((png_const_bytep)contents, 0, SIGNATURE_BYTES) == 0;
}

static bool decode(struct reading *reading)
{
    if (reading->file.length < SIGNATURE_BYTES ||
        png_sig_cmp((png_const_bytep)reading->file.data, 0, SIGNATURE_BYTES) != 0)
        return FAIL(reading->error, "it is not a PNG file");
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, reading->error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool decoded = info ? read_image(png, info, reading) : FAIL(reading->error, "libpng failed");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

struct frame *png_file_decode(const struct text *bytes, enum png_use use, struct error *error)
{
    struct reading reading = {.file = *bytes, .error = error, .is_art = use == PNG_AS_ART};
    if (decode(&reading))
        return reading.frame;
    frame_free(reading.frame);
    return NULL;
}

struct frame *png_file_read(const char *path, enum png_use use, struct error *error)
{
    struct text bytes = {0};
    struct frame *frame = NULL;
    if (file_read(path, MAX_FILE_BYTES, &bytes, error)) {
        frame = png_file_decode(&bytes, use, error);
        if (!frame)
            error_format(error, "cannot read %s: %s", path, error->message);
    }
    text_free(&bytes);
    return frame;
}
