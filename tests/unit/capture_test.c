/* The sync decoders, on random signals whose true picture is known. */
#include <stdlib.h>

#include "picture/capture/capture.h"
#include "test.h"

enum { PERIOD = 7, FRAMES = 3 };

struct source {
    struct video_mode mode;
    int k, lag, vsync_lead;
    int64_t start;    /* the clock of the frame at which reset holds the counters */
    int reset_clocks; /* the first few of them are X */

    int seed;
    int64_t next_frame; /* the true number of the frame that must come next */
    int delivered;
};

static pixel_t true_color(int x, int y, int64_t frame)
{
    return (pixel_t)(frame + 1) << 20 | (pixel_t)(y % 512) << 11 | (pixel_t)x;
}

static int64_t line_clocks(const struct source *source)
{
    return (int64_t)source->k * axis_total(source->mode.horizontal);
}

static int64_t frame_clocks(const struct source *source)
{
    return line_clocks(source) * axis_total(source->mode.vertical);
}

static struct sample sample_at(const struct source *source, int64_t clock)
{
    struct video_axis h = source->mode.horizontal, v = source->mode.vertical;
    int64_t k = source->k, line = line_clocks(source), frame = frame_clocks(source);
    int64_t now = clock + frame, at = now - source->lag;
    int x = (int)(at % line / k), y = (int)(at % frame / line);
    bool hsync = (now - k * (h.visible + h.front_porch)) % line < k * h.sync;
    bool vsync =
        (now + source->vsync_lead - line * (v.visible + v.front_porch)) % frame < line * v.sync;
    return (struct sample){
        .color = x < h.visible && y < v.visible ? true_color(x, y, at / frame - 1) : 0,
        .hsync = hsync == source->mode.hsync_high,
        .vsync = vsync == source->mode.vsync_high,
        .enable = now % line < k * h.visible && now % frame < line * v.visible};
}

static void expect_true_frame(void *context, struct frame *frame)
{
    struct source *source = context;
    if (frame->width != source->mode.horizontal.visible ||
        frame->height != source->mode.vertical.visible)
        fail_msg("seed %d: %dx%d", source->seed, frame->width, frame->height);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            if (frame_row(frame, y)[x] != true_color(x, y, source->next_frame))
                fail_msg("seed %d: (%d,%d) of frame %d is %x", source->seed, x, y,
                         (int)source->next_frame, frame_row(frame, y)[x]);
    int64_t clock = source->next_frame * frame_clocks(source) + line_clocks(source) + source->lag +
                    source->k / 2 - source->start + source->reset_clocks;
    assert_int_equal(frame_time_of(frame, frame->width), PERIOD * clock);
    source->next_frame++;
    source->delivered++;
    frame_free(frame);
}

static void ignore_remark(void *context, const char *text)
{
    (void)context;
    (void)text;
}

static void ignore_timing(void *context, const struct timing *timing)
{
    (void)context;
    (void)timing;
}

static void expect_no_stall(void *context)
{
    fail_msg("seed %d stalled", ((struct source *)context)->seed);
}

static void play(struct source *source, struct capture *capture)
{
    capture->listener = (struct capture_listener){source, expect_true_frame, ignore_remark,
                                                  ignore_timing, expect_no_stall};
    source->next_frame = source->start > 0;
    int64_t time = 0;
    for (int clock = 0; clock < source->reset_clocks; clock++, time += PERIOD) {
        struct sample sample = sample_at(source, source->start);
        if (clock < 2)
            sample = (struct sample){PIXEL_UNKNOWN, LEVEL_UNKNOWN, LEVEL_UNKNOWN, LEVEL_UNKNOWN};
        capture->kind->clock(capture, &sample, (uint64_t)time);
    }
    for (int64_t clock = source->start; clock < FRAMES * frame_clocks(source) - 9; clock++) {
        struct sample sample = sample_at(source, clock);
        capture->kind->clock(capture, &sample, (uint64_t)time);
        time += PERIOD;
    }
    capture->kind->flush(capture);
    capture->kind->free(capture);
    if (source->next_frame != FRAMES)
        fail_msg("seed %d: only %d frames came", source->seed, source->delivered);
}

static struct video_axis random_axis(int least_visible, int most_visible)
{
    return (struct video_axis){roll(least_visible, most_visible), roll(2, 4), roll(1, 4),
                               roll(2, 4)};
}

static struct source random_source(int seed, struct video_mode mode, int k)
{
    struct source source = {.mode = mode, .k = k, .seed = seed, .reset_clocks = roll(0, 3000)};
    source.mode.hsync_high = roll(0, 1);
    source.mode.vsync_high = roll(0, 1);
    int origin = k * axis_origin(mode.horizontal);
    source.vsync_lead = (int[]){0, 0, origin, origin + 2 * k}[roll(0, 3)];
    if (roll(0, 2) == 0)
        source.start = roll((int)line_clocks(&source) * 2, (int)frame_clocks(&source) - 9);
    return source;
}

static int cases(int usual)
{
    const char *factor = getenv("MORE_CASES");
    return usual * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

static const struct capture_settings no_options = {.patience = INT64_MAX};

TEST(every_mode_in_the_table_is_exact_at_random_phases_and_lags)
{
    for (int seed = 0; seed < cases(video_mode_count); seed++) {
        dice = (uint64_t)seed;
        struct video_mode mode = video_modes[seed % video_mode_count];
        int k = mode.horizontal.visible < 800 ? 1 << roll(0, 2) : 1;
        struct source source = random_source(seed, mode, k);
        source.lag = roll(0, 4 * k);
        play(&source, vga_capture_new(&no_options));
    }
}

TEST(modes_in_no_table_are_exact)
{
    for (int seed = 0; seed < cases(400); seed++) {
        dice = (uint64_t)seed;
        struct video_mode mode = {.horizontal = random_axis(60, 120),
                                  .vertical = random_axis(40, 80)};
        struct source source = random_source(seed, mode, 1);
        source.lag = roll(0, 2);
        play(&source, vga_capture_new(&no_options));
    }
}

TEST(a_data_enable_is_exact_at_any_lag)
{
    for (int seed = 0; seed < cases(400); seed++) {
        dice = (uint64_t)seed;
        struct video_mode mode = {.horizontal = random_axis(20, 120),
                                  .vertical = random_axis(10, 80)};
        struct capture_settings settings = no_options;
        settings.clocks_per_pixel = roll(1, 3);
        struct source source = random_source(seed, mode, settings.clocks_per_pixel);
        source.lag = roll(0, 4);
        play(&source, de_capture_new(&settings));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_in_the_table_is_exact_at_random_phases_and_lags),
        cmocka_unit_test(modes_in_no_table_are_exact),
        cmocka_unit_test(a_data_enable_is_exact_at_any_lag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
