#include "picture/frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/number.h"

bool frame_size_allowed(int64_t width, int64_t height, struct error *error)
{
    if (width < 1 || height < 1)
        return FAIL(error, "a picture of %lldx%lld has no pixels", (long long)width,
                    (long long)height);
    if (width > FRAME_MAX_SIDE || height > FRAME_MAX_SIDE || width * height > FRAME_MAX_PIXELS)
        return FAIL(error, "a picture of %lldx%lld is past the limit of %d a side and %d pixels",
                    (long long)width, (long long)height, FRAME_MAX_SIDE, FRAME_MAX_PIXELS);
    return true;
}

struct frame *frame_new(int width, int height, pixel_t fill)
{
    struct frame *frame = NEW(struct frame);
    frame->width = width;
    frame->height = height;
    frame->pixels = memory_zeroed((size_t)frame_area(frame), sizeof(pixel_t));
    if (fill != 0) {
        for (int x = 0; x < width; x++)
            frame->pixels[x] = fill;
        for (int y = 1; y < height; y++)
            memcpy(frame_row(frame, y), frame->pixels, (size_t)width * sizeof(pixel_t));
    }
    return frame;
}

struct frame *frame_new_timed(int width, int height)
{
    struct frame *frame = frame_new(width, height, PIXEL_UNWRITTEN);
    frame->times = memory_zeroed((size_t)frame_area(frame), sizeof(uint64_t));
    return frame;
}

static void *duplicate(const void *items, int count, size_t size)
{
    return memcpy(memory_resize(NULL, (size_t)count, size), items, (size_t)count * size);
}

struct frame *frame_copy(const struct frame *frame)
{
    struct frame *copy = duplicate(frame, 1, sizeof *frame);
    copy->pixels = duplicate(frame->pixels, frame_area(frame), sizeof(pixel_t));
    if (frame->times)
        copy->times = duplicate(frame->times, frame_area(frame), sizeof(uint64_t));
    if (frame->stripes)
        copy->stripes = duplicate(frame->stripes, frame->stripe_count, sizeof *frame->stripes);
    if (frame->margins)
        copy->margins =
            duplicate(frame->margins, frame->height * 2 * FRAME_MARGIN, sizeof(pixel_t));
    return copy;
}

void frame_free(struct frame *frame)
{
    if (!frame)
        return;
    free(frame->pixels);
    free(frame->times);
    free(frame->stripes);
    free(frame->margins);
    free(frame);
}

struct frame *frame_resized(const struct frame *frame, int width, int height)
{
    struct frame *resized = frame_new(width, height, 0);
    resized->number = frame->number;
    resized->time = frame->time;
    for (int y = 0; y < height; y++) {
        const pixel_t *from = frame_row(frame, y * frame->height / height);
        pixel_t *to = frame_row(resized, y);
        for (int x = 0; x < width; x++)
            to[x] = from[x * frame->width / width];
    }
    return resized;
}

static pixel_t pixel_or_margin(const struct frame *frame, int x, int y)
{
    if (frame_contains(frame, x, y))
        return frame_row(frame, y)[x];
    int column = FRAME_MARGIN + (x < 0 ? x : x - frame->width);
    bool is_kept =
        frame->margins && frame_contains(frame, 0, y) && column >= 0 && column < 2 * FRAME_MARGIN;
    return is_kept ? frame->margins[y * 2 * FRAME_MARGIN + column] : 0;
}

struct frame *frame_shifted(const struct frame *frame, int dx, int dy)
{
    struct frame *shifted = frame_copy(frame);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            frame_row(shifted, y)[x] = pixel_or_margin(frame, x - dx, y - dy);
    free(shifted->margins);
    shifted->margins = NULL;
    for (int i = 0; i < frame->stripe_count; i++)
        shifted->stripes[i].first += dy * frame->width + dx;
    return shifted;
}

struct frame *frame_enlarged(const struct frame *frame, int width, int height)
{
    struct frame *large = duplicate(frame, 1, sizeof *frame);
    large->margins = NULL;
    large->width = width;
    large->height = height;
    large->pixels = memory_zeroed((size_t)frame_area(large), sizeof(pixel_t));
    frame_paste(large, frame, 0, 0);
    if (frame->times) {
        large->times = memory_zeroed((size_t)frame_area(large), sizeof(uint64_t));
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                large->times[y * width + x] =
                    frame_contains(frame, x, y) ? frame->times[y * frame->width + x] : frame->time;
    }
    if (!frame->stripes)
        return large;
    large->stripe_count++; /* for the rows that are added */
    large->stripes = memory_zeroed((size_t)large->stripe_count, sizeof *large->stripes);
    for (int i = 0; i < frame->stripe_count; i++) {
        large->stripes[i] = frame->stripes[i];
        large->stripes[i].first += frame->stripes[i].first / frame->width * (width - frame->width);
    }
    large->stripes[frame->stripe_count] =
        (struct stripe){.first = frame->height * width, .time = frame->time};
    return large;
}

void frame_paste(struct frame *target, const struct frame *source, int left, int top)
{
    for (int y = 0; y < source->height; y++)
        for (int x = 0; x < source->width; x++)
            if (frame_contains(target, left + x, top + y))
                frame_row(target, top + y)[left + x] = frame_row(source, y)[x];
}

/* In a loop of this length, the compiler takes several pixels at a time. */
enum { LANES = 32 };

int frame_count(const struct frame *frame, pixel_t pixel, int *first)
{
    int count = 0, area = frame_area(frame), done = 0;
    for (; done + LANES <= area; done += LANES)
        for (int i = 0; i < LANES; i++)
            count += (frame->pixels + done)[i] == pixel;
    for (; done < area; done++)
        count += frame->pixels[done] == pixel;
    if (first && count > 0) {
        *first = 0;
        while (frame->pixels[*first] != pixel)
            ++*first;
    }
    return count;
}

bool frame_is_defined(const struct frame *frame)
{
    pixel_t lanes[LANES] = {0}, all = 0;
    int area = frame_area(frame), i = 0;
    for (; i + LANES <= area; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] |= frame->pixels[i + lane];
    for (; i < area; i++)
        all |= frame->pixels[i];
    for (int lane = 0; lane < LANES; lane++)
        all |= lanes[lane];
    return pixel_is_known(all);
}

int frame_find_grid(const struct frame *frame, int *changes)
{
    int grid = common_divisor(frame->width, frame->raster.line_clocks), first = 0;
    *changes = 0;
    for (int i = 1; i < frame_area(frame) && grid > 1; i++) {
        if (frame->pixels[i] == frame->pixels[i - 1] || i % frame->width == 0)
            continue;
        if (*changes == 0)
            first = i;
        ++*changes;
        grid = common_divisor(grid, i - first);
    }
    return grid;
}

/* In a raster that shows blanking too, the first line is the first with anything in it. */
struct box frame_find_filling(const struct frame *frame)
{
    struct box box = {0};
    if (frame->number != 0)
        return box;
    for (int i = 0; i < frame_area(frame) && box.height < 2; i++)
        if (frame->pixels[i] == PIXEL_UNKNOWN)
            box_include(&box, i % frame->width, i / frame->width);
    bool shows_blanking = frame->raster.lines == frame->height && box.y == frame->raster.origin_y;
    return box.height == 1 && (box.y == 0 || shows_blanking) ? box : (struct box){0};
}

uint64_t frame_time_of(const struct frame *frame, int index)
{
    if (frame->pixels[index] == PIXEL_UNWRITTEN)
        return frame->time;
    if (!frame->stripes)
        return frame->times ? frame->times[index] : frame->time;
    /* This is a binary search for the last stripe that starts at or before the pixel. */
    const struct stripe *stripe = frame->stripes;
    for (int count = frame->stripe_count; count > 1; count -= count / 2)
        if (stripe[count / 2].first <= index)
            stripe += count / 2;
    return stripe->time + (uint64_t)max64(index - stripe->first, 0) * stripe->step;
}

struct drawn_pixel frame_pixel_at(const struct frame *frame, int x, int y)
{
    int index = y * frame->width + x;
    int left = x > 0 ? index - 1 : index, right = frame->width > 1 ? left + 1 : left;
    uint64_t before = frame_time_of(frame, left), after = frame_time_of(frame, right);
    return (struct drawn_pixel){.x = x,
                                .y = y,
                                .frame = frame->number,
                                .color = frame->pixels[index],
                                .time = frame_time_of(frame, index),
                                .ticks = after > before ? after - before : 0};
}

void frame_row_rgb(const struct frame *frame, int y, uint8_t *rgb)
{
    const pixel_t *row = frame_row(frame, y);
    for (int x = 0, width = frame->width; x < width; x++) {
        pixel_t pixel = row[x];
        *rgb++ = (uint8_t)(pixel >> 16);
        *rgb++ = (uint8_t)(pixel >> 8);
        *rgb++ = (uint8_t)pixel;
    }
}

uint32_t frame_crc(const struct frame *frame)
{
    uint8_t rgb[3 * FRAME_MAX_SIDE];
    uLong crc = 0;
    for (int y = 0; y < frame->height; y++) {
        frame_row_rgb(frame, y, rgb);
        crc = crc32(crc, rgb, 3 * (uInt)frame->width);
    }
    return (uint32_t)crc;
}

struct pixel_name pixel_name(pixel_t pixel)
{
    if (pixel == PIXEL_UNKNOWN)
        return (struct pixel_name){"X"};
    if (pixel == PIXEL_UNWRITTEN)
        return (struct pixel_name){"never written"};
    struct pixel_name name;
    snprintf(name.text, sizeof name.text, "24'h%06x", pixel);
    return name;
}

void box_include(struct box *box, int x, int y)
{
    if (box->width == 0) {
        *box = (struct box){x, y, 1, 1};
        return;
    }
    int right = (int)max64(box->x + box->width, x + 1);
    int bottom = (int)max64(box->y + box->height, y + 1);
    box->x = (int)min64(box->x, x);
    box->y = (int)min64(box->y, y);
    box->width = right - box->x;
    box->height = bottom - box->y;
}

bool box_contains(struct box box, int x, int y)
{
    return x >= box.x && x - box.x < box.width && y >= box.y && y - box.y < box.height;
}

bool frame_is_flat(const struct frame *frame)
{
    return memcmp(frame->pixels, frame->pixels + 1,
                  (size_t)(frame_area(frame) - 1) * sizeof(pixel_t)) == 0;
}
