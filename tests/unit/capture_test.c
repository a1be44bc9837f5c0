/* The decoders, on random signals whose true picture is known. */
#include "picture/capture/capture.h"
#include "test.h"

enum { PERIOD = 7, FRAMES = 3, BATCH = 256 };

enum kind { VGA, ENABLE, PIXELS };

struct source {
    struct video_mode mode;
    enum kind kind;
    int k, lag, vsync_lead;
    int blanking_pins; /* with any, colour is junk outside the picture */
    uint32_t blanked;  /* their levels */
    int64_t start;     /* the clock of the frame at which reset holds the counters */
    int reset_clocks;  /* the first few of them are X */

    int seed;
    struct capture *capture;
    uint64_t time;
    int64_t next_frame; /* the true number of the frame that must come next */
    bool was_disturbed; /* so that neither that number nor the times are known */
    int sound, broken;
};

static pixel_t true_color(int x, int y, int64_t frame)
{
    return (pixel_t)(frame % 15 + 1) << 20 | (pixel_t)(y % 512) << 11 | (pixel_t)x;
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
    int k = source->k, line = (int)line_clocks(source), frame = (int)frame_clocks(source);
    int now = (int)clock + frame, at = now - source->lag;
    int x = at % line / k, y = at % frame / line;
    bool hsync = (now - k * (h.visible + h.front_porch)) % line < k * h.sync;
    bool vsync =
        (now + source->vsync_lead - line * (v.visible + v.front_porch)) % frame < line * v.sync;
    bool enable = now % line < k * h.visible && now % frame < line * v.visible;
    bool is_visible = x < h.visible && y < v.visible;
    int open = source->blanking_pins == 2 ? (x < h.visible) + 2 * (y < v.visible)
                                          : source->blanking_pins && is_visible;
    return (struct sample){is_visible ? true_color(x, y, at / frame - 1)
                                      : (uint32_t)(source->blanking_pins * at % 0xFFFF),
                           pins_of(source->kind == VGA ? hsync == source->mode.hsync_high : enable,
                                   vsync == source->mode.vsync_high) |
                               ((uint32_t)open ^ source->blanked) << PINS_BLANKING_SHIFT};
}

static void expect_true_frame(void *context, struct frame *frame)
{
    struct source *source = context;
    *(*frame->flaw ? &source->broken : &source->sound) += 1;
    if (source->was_disturbed)
        source->next_frame = (frame->pixels[frame_area(frame) - 1] >> 20) - 1;
    if (frame->width != source->mode.horizontal.visible ||
        frame->height != source->mode.vertical.visible)
        fail_msg("seed %d: %dx%d", source->seed, frame->width, frame->height);
    for (int y = 0; y < frame->height && !*frame->flaw; y++)
        for (int x = 0; x < frame->width; x++)
            if (frame_row(frame, y)[x] != true_color(x, y, source->next_frame))
                fail_msg("seed %d: (%d,%d) of frame %d is %x", source->seed, x, y,
                         (int)source->next_frame, frame_row(frame, y)[x]);
    int64_t clock = source->next_frame * frame_clocks(source) + line_clocks(source) + source->lag +
                    source->k / 2 - source->start + source->reset_clocks;
    if (!source->was_disturbed)
        assert_int_equal(frame_time_of(frame, frame->width), PERIOD * clock);
    source->next_frame++;
    frame_free(frame);
}

static void count_flaw(void *context, const char *flaw)
{
    (void)flaw;
    ((struct source *)context)->broken++;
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

/* Plays `count` clocks from `clock` of the signal on. With a `step` of 0, reset holds it there. */
static void play(struct source *source, int64_t clock, int64_t count, int step)
{
    struct sample samples[BATCH];
    while (count > 0) {
        struct batch batch = {samples, source->kind == PIXELS ? 1 : roll(1, BATCH), source->time,
                              PERIOD};
        batch.count = count < batch.count ? (int)count : batch.count;
        struct logic x = {(uint64_t)(clock % line_clocks(source)), 0};
        struct logic y = {(uint64_t)(clock % frame_clocks(source) / line_clocks(source)), 0};
        for (int i = 0; i < batch.count; i++, clock += step, source->time += PERIOD) {
            samples[i] = sample_at(source, clock);
            if (!step && source->time < 2 * (uint64_t)PERIOD)
                samples[i].pins = pins_of(LEVEL_UNKNOWN, LEVEL_UNKNOWN) | PINS_COLOR_UNKNOWN;
            samples[i].pins |= step ? 0 : PINS_IN_RESET;
        }
        if (source->kind == PIXELS)
            pixel_capture_feed(source->capture, *samples, x, y, batch.time);
        else
            scan_feed(source->capture, &batch);
        count -= batch.count;
    }
}

static void begin(struct source *source)
{
    struct capture_settings settings = {.blanking_pins = source->blanking_pins,
                                        .timeout = INT64_MAX};
    color_format_channels(&settings.format, 8, 8, 8);
    settings.clocks_per_pixel = source->kind == ENABLE ? source->k : 0;
    if (source->kind == PIXELS) {
        settings.width = source->mode.horizontal.visible;
        settings.height = source->mode.vertical.visible;
    }
    source->capture = (source->kind == VGA      ? vga_capture_new
                       : source->kind == ENABLE ? de_capture_new
                                                : pixel_capture_new)(&settings);
    source->capture->listener = (struct capture_listener){
        source, expect_true_frame, count_flaw, ignore_remark, ignore_timing, expect_no_stall};
    source->next_frame = source->start > 0;
    play(source, source->start, source->reset_clocks, 0);
}

/* Plays on until `frames` are complete. */
static void finish(struct source *source, int64_t clock, int frames)
{
    int64_t end = frames * frame_clocks(source) - 9;
    play(source, clock, end - clock, 1);
    source->capture->kind->settle(source->capture, sample_at(source, end).pins, source->time);
    source->capture->kind->free(source->capture);
    if (source->next_frame != frames)
        fail_msg("seed %d: only %d frames came", source->seed, source->sound);
}

static void expect_exact(struct source *source)
{
    begin(source);
    finish(source, source->start, FRAMES);
    assert_int_equal(source->broken, 0);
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

static struct source small_source(int seed, enum kind kind)
{
    dice = (uint64_t)seed;
    struct video_mode mode = {.horizontal = random_axis(kind == VGA ? 60 : 20, 120),
                              .vertical = random_axis(kind == VGA ? 40 : 10, 80)};
    struct source source = random_source(seed, mode, kind == ENABLE ? roll(1, 3) : 1);
    source.kind = kind;
    source.lag = roll(0, kind == PIXELS ? 0 : kind == ENABLE ? 4 : 2);
    return source;
}

static int cases(int usual)
{
    const char *factor = getenv("MORE_CASES");
    return usual * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

TEST(every_mode_in_the_table_is_exact_at_random_phases_and_lags)
{
    for (int seed = 0; seed < cases(video_mode_count); seed++) {
        dice = (uint64_t)seed;
        struct video_mode mode = video_modes[seed % video_mode_count];
        int k =
            mode.horizontal.visible < 800 && !video_mode_is_divided(&mode) ? 1 << roll(0, 2) : 1;
        struct source source = random_source(seed, mode, k);
        source.lag = roll(0, mode.horizontal.front_porch < 4 ? 1 : 4 * k);
        expect_exact(&source);
    }
}

TEST(modes_in_no_table_and_data_enables_are_exact_at_any_lag)
{
    for (int seed = 0; seed < cases(800); seed++) {
        struct source source = small_source(seed, seed % 2 ? VGA : ENABLE);
        expect_exact(&source);
    }
}

TEST(blanking_pins_of_any_level_give_the_crop)
{
    for (int seed = 0; seed < cases(200); seed++) {
        struct source source = small_source(seed, VGA);
        source.blanking_pins = roll(1, 2);
        source.blanked = (uint32_t)roll(0, 2 * source.blanking_pins - 1);
        expect_exact(&source);
    }
}

TEST(a_sound_design_passes_for_a_reset_at_any_clock)
{
    for (int seed = 0; seed < cases(1500); seed++) {
        struct source source = small_source(seed, (enum kind)(seed % 3));
        source.start = 0;
        source.was_disturbed = true;
        begin(&source);
        play(&source, 0, roll(1, 3 * (int)frame_clocks(&source)), 1);
        play(&source, 0, roll(1, roll(0, 1) ? 8 : 2 * (int)frame_clocks(&source)), 0);
        finish(&source, 0, FRAMES);
        if (source.broken || source.sound < FRAMES)
            fail_msg("seed %d: %d sound, %d broken", seed, source.sound, source.broken);
    }
}

TEST(a_frame_that_loses_clocks_is_broken_and_keeps_its_number)
{
    for (int seed = 0; seed < cases(400); seed++) {
        struct source source = small_source(seed, seed % 2 ? VGA : ENABLE);
        int64_t line = line_clocks(&source),
                cut = 3 * frame_clocks(&source) + roll((int)line, 4 * (int)line);
        source.start = 0;
        source.was_disturbed = true;
        begin(&source);
        play(&source, 0, cut, 1);
        finish(&source, cut + roll(3, 4 * (int)line), 6);
        if (source.broken != 1 || source.sound != 5)
            fail_msg("seed %d: %d sound, %d broken", seed, source.sound, source.broken);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_in_the_table_is_exact_at_random_phases_and_lags),
        cmocka_unit_test(modes_in_no_table_and_data_enables_are_exact_at_any_lag),
        cmocka_unit_test(blanking_pins_of_any_level_give_the_crop),
        cmocka_unit_test(a_sound_design_passes_for_a_reset_at_any_clock),
        cmocka_unit_test(a_frame_that_loses_clocks_is_broken_and_keeps_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
