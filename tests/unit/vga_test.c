/* $capture_vga on each way in which real designs depart from the standards: the picture is exact,
 * and the departure is reported. */
#include "fake_host.h"
#include "test.h"
#include "watch/hierarchy.h"

#define ACROSS                                                                                     \
    {                                                                                              \
        640, 16, 96, 48                                                                            \
    }
#define DOWN                                                                                       \
    {                                                                                              \
        480, 10, 2, 33                                                                             \
    }

enum picture { CARD, CHECKS, BLACK_AT_FIRST, SPRITE, OVERHANG };

struct quirk {
    const char *words[2]; /* that the run must say */
    struct video_axis h, v;
    int extra_clocks; /* a pixel, beyond the first */
    int lag, vsync_lead, start;
    bool is_high, is_never_blanked;
    enum picture picture;
};

static const struct quirk quirks[] = {
    {{"picture is 1 pixel left of standard"}, ACROSS, DOWN, .lag = -1, .start = -2},
    {{"picture is 2 pixels right of standard"}, ACROSS, DOWN, .lag = 2, .vsync_lead = 144},
    {{"picture is 1 line below standard"}, ACROSS, DOWN, .lag = 800, .vsync_lead = 160},
    {{"hsync is 92 clocks, 640x480 has 96", "vsync is active high"},
     {640, 16, 92, 52},
     DOWN,
     .is_high = true},
    {{"vertical porches look swapped"}, ACROSS, {480, 33, 2, 10}},
    {{"found 640x480@72"}, {640, 24, 40, 128}, {480, 9, 3, 28}},
    {{"vsync is 8 lines, 640x480 has 2", "a frame is 521 lines, 640x480 has 525"},
     ACROSS,
     {480, 2, 8, 31}},
    {{"hsync is 120 clocks, 640x480 has 96"}, {640, 0, 120, 40}, DOWN},
    {{"2 a pixel"}, ACROSS, DOWN, .extra_clocks = 1, .lag = 1, .picture = CHECKS},
    {{"colour during blanking, first at"}, ACROSS, DOWN, .is_never_blanked = true},
    {{"found 256x240 in no known mode"}, {256, 7, 23, 23}, {240, 14, 3, 5}, .is_high = true},
    {{"found 720x480 in no known mode"}, {720, 24, 64, 88}, {480, 3, 10, 6}},
    {{"found 768x480 in no known mode"}, {768, 14, 40, 40}, DOWN},
    {{"found 320x480"}, {320, 8, 48, 24}, DOWN},
    {{"found 640x480"}, ACROSS, DOWN, .picture = BLACK_AT_FIRST},
    {{"found 640x480"}, ACROSS, DOWN, .picture = SPRITE},
    {{"found 640x480"}, ACROSS, {480, 11, 2, 31}, .picture = SPRITE},
    {{"found 640x480"}, {640, 48, 96, 16}, DOWN, .picture = SPRITE},
    {{"colour during blanking"}, ACROSS, DOWN, .picture = OVERHANG},
};

/* As 12 bits. A card is never black, and is unlike itself under any small shift. */
static uint32_t drawn(const struct quirk *quirk, int x, int y, int frame)
{
    bool is_visible = x < quirk->h.visible && y < quirk->v.visible;
    uint32_t card =
        (uint32_t)(((x + frame) & 15) << 8 | (y & 15) << 4 | (8 + ((x / 16 ^ y / 16) & 7)));
    switch (quirk->picture) {
    case CHECKS:
        return !is_visible ? 0 : (x ^ y) & 1 ? 0xFFF : 0x00F;
    case BLACK_AT_FIRST:
        return is_visible && frame > 0 ? card : 0;
    case SPRITE:
        return x / 16 == 3 && y / 16 == 2 ? card : 0;
    case OVERHANG:
        return x >= 620 + 12 * frame && x < 636 + 12 * frame && y / 16 == 2 ? card : 0;
    default:
        return is_visible || quirk->is_never_blanked ? card : 0;
    }
}

struct viewer {
    struct sink sink;
    const struct quirk *quirk;
};

static void expect_exact(struct sink *sink, struct screen *screen)
{
    const struct quirk *quirk = ((struct viewer *)sink)->quirk;
    const struct frame *frame = screen->latest;
    assert_int_equal(frame->width, quirk->h.visible);
    assert_int_equal(frame->height, quirk->v.visible);
    for (int i = 0; i < frame_area(frame); i++) {
        uint32_t color = drawn(quirk, i % frame->width, i / frame->width, (int)frame->number);
        if (frame->pixels[i] != 17 * ((color & 0xF00) << 8 | (color & 0xF0) << 4 | (color & 0xF)))
            fail_msg("\"%s\": pixel %d of frame %d is wrong", quirk->words[0], i,
                     (int)frame->number);
    }
}

static void play(const struct quirk *quirk)
{
    handle_t tb = fake_begin("+gamevpi.frames=2");
    fake_add_members(tb, "clk hsync vsync rgb:12");
    struct handles pins = {0};
    host_list(&pins, tb, THE_SIGNALS);
    handle_t clk = pins.items[0], hsync = pins.items[1], vsync = pins.items[2], rgb = pins.items[3];
    free(pins.items);
    struct call *capture = FAKE_CALL("$capture_vga", clk, hsync, vsync, rgb);
    fake_start();
    fake_run(capture);
    struct viewer viewer = {{expect_exact}, quirk};
    screen_add_sink(capture->run->screens[0], &viewer.sink);

    struct video_axis h = quirk->h, v = quirk->v;
    int k = 1 + quirk->extra_clocks, line = k * axis_total(h), frame = line * axis_total(v);
    for (int now = frame + quirk->start; !fake_has_finished(); now++) {
        int at = now - quirk->lag;
        fake_set(clk, 0);
        fake_set(hsync,
                 ((now - k * (h.visible + h.front_porch)) % line < k * h.sync) == quirk->is_high);
        fake_set(vsync, ((now + quirk->vsync_lead - line * (v.visible + v.front_porch)) % frame <
                         line * v.sync) == quirk->is_high);
        fake_set(rgb, drawn(quirk, at % line / k, at % frame / line, at / frame - 1));
        fake_wait(1);
        fake_set(clk, 1);
        fake_wait(1);
    }
    assert_int_equal(fake_end(), 0);
}

TEST(each_departure_is_exact_and_reported)
{
    for (const struct quirk *quirk = quirks; quirk < quirks + COUNT_OF(quirks); quirk++) {
        play(quirk);
        for (int i = 0; i < COUNT_OF(quirk->words) && quirk->words[i]; i++)
            assert_contains(fake_output(), quirk->words[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_departure_is_exact_and_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
