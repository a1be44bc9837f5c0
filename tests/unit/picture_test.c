/* Drawing, colours and comparison, each against a plain definition. */
#include <math.h>
#include <string.h>

#include "picture/color.h"
#include "picture/compare.h"
#include "picture/draw.h"
#include "test.h"

enum { SIDE = 24, MARGIN = 40 };

static void draw_shape(struct frame *frame, int shape, const int *at, int offset)
{
    int x = at[0] + offset, y = at[1] + offset;
    if (shape == 0)
        draw_line(frame, x, y, at[2] + offset, at[3] + offset, 1);
    else if (shape == 1)
        draw_outline(frame, x, y, at[2], at[3], 1);
    else if (shape == 2)
        draw_text(frame, x, y, "Wg?", 2, 1);
    else
        draw_circle(frame, x, y, at[2], shape == 3, 1);
}

TEST(a_clipped_shape_is_a_part_of_the_whole_one)
{
    for (int round = 0; round < 3000; round++) {
        int at[4], shape = round % 5;
        for (int i = 0; i < 4; i++)
            at[i] = roll(-MARGIN, SIDE + MARGIN - 1);
        struct frame *part = frame_new(SIDE, SIDE, 0);
        struct frame *whole = frame_new(SIDE + 2 * MARGIN, SIDE + 2 * MARGIN, 0);
        draw_shape(part, shape, at, 0);
        draw_shape(whole, shape, at, MARGIN);
        for (int y = 0; y < SIDE; y++)
            assert_memory_equal(frame_row(part, y), frame_row(whole, y + MARGIN) + MARGIN,
                                SIDE * sizeof(pixel_t));
        frame_free(part);
        frame_free(whole);
    }
}

TEST(shapes_of_any_size_draw_only_their_colour)
{
    struct frame *frame = frame_new(SIDE, SIDE, 0);
    for (int round = 0; round < 5000; round++) {
        int at[4];
        for (int i = 0; i < 4; i++)
            at[i] = (int[]){INT32_MIN, INT32_MAX, roll(INT32_MIN, INT32_MAX), 3}[roll(0, 3)];
        draw_shape(frame, round % 5, at, 0);
    }
    assert_int_equal(frame_count(frame, 1, NULL), SIDE * SIDE);
    frame_free(frame);
}

TEST(channels_scale_to_the_nearest_and_back)
{
    for (int bits = 1; bits <= 8; bits++) {
        struct color_format format;
        color_format_channels(&format, 1, 1, bits);
        for (uint32_t value = 0, encoded; value < 1U << bits; value++) {
            pixel_t color = color_decode(&format, (struct logic){value, 0});
            assert_int_equal(color, lround(value * 255.0 / ((1 << bits) - 1)));
            assert_true(color_encode(&format, color, &encoded));
            assert_int_equal(encoded, value);
        }
    }
}

TEST(any_one_wrong_pixel_is_found)
{
    struct frame *expected = frame_new(SIDE, SIDE, 0x808080);
    for (int i = 0; i < SIDE * SIDE; i++) {
        struct frame *actual = frame_copy(expected);
        actual->pixels[i] ^= 1U << roll(0, 23);
        struct difference difference = compare_frames(expected, actual, &(struct leeway){0});
        assert_int_equal(difference.count, 1);
        assert_int_equal(difference.first, i);
        assert_true(box_contains(difference.bounds, i % SIDE, i / SIDE));
        frame_free(actual);
    }
    frame_free(expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clipped_shape_is_a_part_of_the_whole_one),
        cmocka_unit_test(shapes_of_any_size_draw_only_their_colour),
        cmocka_unit_test(channels_scale_to_the_nearest_and_back),
        cmocka_unit_test(any_one_wrong_pixel_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
