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

static int far_away(void)
{
    return (int[]){INT32_MAX, roll(1 << 15, INT32_MAX), roll(SIDE, 1 << 15)}[roll(0, 2)];
}

/* Shapes that reach far outside, where the part inside is still known exactly. */
TEST(huge_shapes_do_not_overflow)
{
    for (int round = 0; round < 2000; round++) {
        int far = far_away(), other = far_away(), at = roll(0, SIDE - 1);
        struct frame *frame = frame_new(SIDE, SIDE, 0);
        draw_circle(frame, at, at, far / 2 + 2 * SIDE, false, 2);
        draw_outline(frame, -1, -1, far / 2 + SIDE, other / 2 + SIDE, 2);
        draw_line(frame, -far, -far, other, other, 1);
        draw_line(frame, -far, at, other, at, 3);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                assert_int_equal(frame_row(frame, y)[x], y == at ? 3 : x == y);
        draw_circle(frame, at, -at, far / 2 + 2 * SIDE, true, 4);
        assert_int_equal(frame_count(frame, 4, NULL), SIDE * SIDE);
        frame_free(frame);
    }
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
        struct difference difference = compare_frames(expected, actual, &(struct allowance){0});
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
        cmocka_unit_test(huge_shapes_do_not_overflow),
        cmocka_unit_test(channels_scale_to_the_nearest_and_back),
        cmocka_unit_test(any_one_wrong_pixel_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
