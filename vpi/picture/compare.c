#include "picture/compare.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/color.h"
#include "picture/draw.h"

static bool is_ignored(const struct allowance *allowance, int x, int y)
{
    for (int i = 0; i < allowance->ignored_count; i++)
        if (box_contains(allowance->ignored[i], x, y))
            return true;
    return false;
}

bool compare_colors(pixel_t expected, pixel_t actual, int tolerance)
{
    if (!pixel_is_known(expected | actual))
        return false;
    if (expected == actual)
        return true;
    for (int channel = 0; channel < 3; channel++)
        if (!is_near(pixel_channel(expected, channel), pixel_channel(actual, channel), tolerance))
            return false;
    return true;
}

struct difference compare_frames(const struct frame *expected, const struct frame *actual,
                                 const struct allowance *allowance)
{
    struct difference difference = {0};
    bool may_skip_rows = !allowance->ignored_count && frame_is_defined(actual);
    for (int y = 0; y < actual->height; y++) {
        if (may_skip_rows && memcmp(frame_row(expected, y), frame_row(actual, y),
                                    (size_t)actual->width * sizeof(pixel_t)) == 0) {
            difference.compared += actual->width;
            continue;
        }
        for (int x = 0, i = y * actual->width; x < actual->width; x++, i++) {
            if (is_ignored(allowance, x, y))
                continue;
            difference.compared++;
            if (compare_colors(expected->pixels[i], actual->pixels[i], allowance->tolerance))
                continue;
            if (difference.count == 0 ||
                frame_time_of(actual, i) < frame_time_of(actual, difference.first))
                difference.first = i;
            difference.count++;
            if (!pixel_is_known(actual->pixels[i]))
                difference.undefined++;
            box_include(&difference.bounds, x, y);
        }
    }
    return difference;
}

struct frame *compare_mask(const struct frame *expected, const struct frame *actual,
                           const struct allowance *allowance)
{
    struct frame *mask = frame_new(actual->width, actual->height, 0);
    mask->number = actual->number;
    for (int i = 0; i < frame_area(mask); i++)
        if (!compare_colors(expected->pixels[i], actual->pixels[i], allowance->tolerance) &&
            !is_ignored(allowance, i % mask->width, i / mask->width))
            mask->pixels[i] = 0xFF0000;
    return mask;
}

/* A mistake that turns the expected picture into the actual one. */
struct mistake {
    const char *name;
    int dx, dy;
    bool mirrored, flipped, inverted;
    int swapped[2]; /* two channels that change places; the same one twice for none */
};

static pixel_t miscolored(pixel_t color, const struct mistake *mistake)
{
    uint8_t rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (uint8_t)pixel_channel(color, channel);
    rgb[mistake->swapped[0]] = (uint8_t)pixel_channel(color, mistake->swapped[1]);
    rgb[mistake->swapped[1]] = (uint8_t)pixel_channel(color, mistake->swapped[0]);
    return pixel_from_rgb(rgb) ^ (mistake->inverted ? PIXEL_RGB : 0);
}

/* A shift leaves a strip with nothing to compare, and any shift "explains" a fault inside that
 * strip. So a mistake must also put right a pixel that is wrong without it. */
static bool explains(const struct mistake *mistake, const struct frame *expected,
                     const struct frame *actual, const struct allowance *allowance)
{
    bool fixes_a_pixel = false;
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            int from_x = mistake->mirrored ? actual->width - 1 - x : x - mistake->dx;
            int from_y = mistake->flipped ? actual->height - 1 - y : y - mistake->dy;
            if (!frame_contains(expected, from_x, from_y) || is_ignored(allowance, x, y))
                continue;
            pixel_t seen = frame_row(actual, y)[x];
            if (!compare_colors(miscolored(frame_row(expected, from_y)[from_x], mistake), seen,
                                allowance->tolerance))
                return false;
            if (!fixes_a_pixel)
                fixes_a_pixel =
                    !compare_colors(frame_row(expected, y)[x], seen, allowance->tolerance);
        }
    }
    return fixes_a_pixel;
}

static bool explain_by_shift(const struct frame *expected, const struct frame *actual,
                             const struct allowance *allowance, struct text *cause)
{
    enum { FARTHEST = 8 };
    for (int distance = 1; distance <= FARTHEST; distance++) {
        for (int dy = -distance; dy <= distance; dy++) {
            for (int sign = 1; sign >= -1; sign -= 2) {
                struct mistake shift = {.dx = sign * (distance - abs(dy)), .dy = dy};
                if (2 * abs(shift.dx) < actual->width && 2 * abs(dy) < actual->height &&
                    explains(&shift, expected, actual, allowance)) {
                    text_add(cause, "the golden matches when shifted by (%d,%d)", shift.dx, dy);
                    return true;
                }
            }
        }
    }
    return false;
}

void compare_explain(const struct frame *expected, const struct frame *actual,
                     const struct allowance *allowance, struct text *cause)
{
    static const struct mistake usual[] = {
        {"red and blue are swapped", .swapped = {0, 2}},
        {"red and green are swapped", .swapped = {0, 1}},
        {"green and blue are swapped", .swapped = {1, 2}},
        {"the colours are inverted", .inverted = true},
        {"the picture is mirrored left to right", .mirrored = true},
        {"the picture is upside down", .flipped = true},
    };
    if (!frame_same_size(expected, actual)) {
        int scale = expected->width / actual->width;
        if (expected->width == scale * actual->width && expected->height == scale * actual->height)
            text_add(cause, "the golden is %d times as large: was it saved with scale=%d?", scale,
                     scale);
        return;
    }
    if (explain_by_shift(expected, actual, allowance, cause))
        return;
    for (int i = 0; i < COUNT_OF(usual); i++) {
        if (explains(&usual[i], expected, actual, allowance)) {
            text_add(cause, "%s", usual[i].name);
            return;
        }
    }
}

/* Draws the wrong pixels in red, on a faint copy of the picture. */
static struct frame *difference_picture(const struct frame *expected, const struct frame *actual,
                                        const struct allowance *allowance, int width, int height)
{
    enum { WRONG = 0xFF2020, IGNORED = 0x203050 };
    struct frame *picture = frame_new(width, height, WRONG);
    for (int y = 0; y < min64(expected->height, actual->height); y++) {
        for (int x = 0; x < min64(expected->width, actual->width); x++) {
            pixel_t wanted = frame_row(expected, y)[x];
            if (is_ignored(allowance, x, y))
                frame_row(picture, y)[x] = IGNORED;
            else if (compare_colors(wanted, frame_row(actual, y)[x], allowance->tolerance))
                frame_row(picture, y)[x] = 0x010101 * (color_luma(wanted) / 4);
        }
    }
    if (frame_same_size(expected, actual))
        draw_marker(picture, compare_frames(expected, actual, allowance).bounds);
    return picture;
}

struct frame *compare_picture(const struct frame *expected, const struct frame *actual,
                              const struct allowance *allowance)
{
    enum { GAP = 8, CAPTION = 20, NARROWEST = 64 };
    int width = (int)max64(expected->width, actual->width);
    int height = (int)max64(expected->height, actual->height);
    if ((int64_t)width * height > FRAME_MAX_PIXELS) { /* one very wide, one very tall */
        width = actual->width;
        height = actual->height;
    }
    struct frame *difference = difference_picture(expected, actual, allowance, width, height);
    const struct frame *panels[] = {expected, actual, difference};
    static const char *const captions[] = {"expected", "actual", "difference"};

    int pitch = (int)max64(width, NARROWEST) + GAP;
    struct frame *sheet = frame_new(3 * pitch + GAP, CAPTION + height + GAP, 0x404048);
    for (int i = 0; i < 3; i++) {
        draw_text(sheet, GAP + i * pitch, (CAPTION - TEXT_HEIGHT) / 2, captions[i], 1, 0xFFFFFF);
        frame_paste(sheet, panels[i], GAP + i * pitch, CAPTION);
    }
    frame_free(difference);
    return sheet;
}
