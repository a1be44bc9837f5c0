/* The first bytes choose a decoder and its options. Each later group of six is a run of like lines,
 * so that random input soon looks enough like video to lock. */
#include <stdlib.h>

#include "picture/capture/capture.h"

enum { HEADER = 8, GROUP = 6 };

static void take_frame(void *context, struct frame *frame)
{
    struct error error;
    if (!frame_size_allowed(frame->width, frame->height, &error))
        abort();
    *(uint32_t *)context ^= frame_crc(frame);
    frame_free(frame);
}

static void take_remark(void *context, const char *text)
{
    *(uint32_t *)context ^= (uint8_t)*text;
}

static void take_timing(void *context, const struct timing *timing)
{
    struct text words = {0};
    for (enum departure departure = 0; departure < DEPARTURE_COUNT; departure++)
        *(uint32_t *)context ^= timing_departs(timing, timing->mode, departure, &words);
    text_free(&words);
}

static void take_stall(void *context)
{
    ++*(uint32_t *)context;
}

static struct capture *capture_from(const uint8_t *bytes, bool is_pixels)
{
    bool has_size = is_pixels || bytes[1] & 1;
    struct capture_settings settings = {
        .width = has_size ? 1 + bytes[2] % 40 : 0,
        .height = has_size ? 1 + bytes[3] % 40 : 0,
        .clocks_per_pixel = bytes[4] % 4,
        .has_origin = bytes[1] & 2,
        .origin_x = bytes[5],
        .origin_y = bytes[6],
        .vsync = bytes[7] % 3,
        .hsync = bytes[7] / 3 % 3,
        .has_delay = bytes[1] & 4,
        .delay = bytes[1] & 4 ? bytes[5] * 4 : 0,
        .shows_raster = bytes[1] & 8,
        .needs_period = bytes[1] & 16,
        .lacks_vsync = bytes[1] & 64 && bytes[0] % 3 == 1,
        .blanking_pins = bytes[0] / 3 % 3,
    };
    color_format_channels(&settings.format, 1, 1, 1);
    if (bytes[1] & 32)
        settings.mode = (struct video_mode){"given",
                                            0,
                                            {1 + bytes[2] % 40, bytes[4] / 64, bytes[5] % 5, 2},
                                            {1 + bytes[3] % 40, bytes[6] % 3, bytes[6] / 64, 1}};
    return (is_pixels      ? pixel_capture_new
            : bytes[0] % 3 ? de_capture_new
                           : vga_capture_new)(&settings);
}

static void play_lines(struct capture *capture, bool is_pixels, const uint8_t *group,
                       uint64_t *time)
{
    int lines = 1 + group[0] % 32, length = 1 + group[1] % 64, pulse = group[2] % 64;
    struct sample sample = {0};
    for (int y = 0; y < lines; y++) {
        for (int x = 0; x < length; x++) {
            enum level line = group[3] == 255 ? LEVEL_UNKNOWN : x < pulse;
            sample.color = x >= group[4] % 64;
            sample.pins = pins_of(line, group[3] % 3) | (group[4] == 255 ? PINS_COLOR_UNKNOWN : 0) |
                          (group[0] >= 224 && x == y ? PINS_IN_RESET : 0) |
                          (uint32_t)((x > pulse + 2) + (group[2] >> 7) * 2) << PINS_BLANKING_SHIFT;
            *time += 1 + (x == group[5]);
            if (is_pixels)
                pixel_capture_feed(capture, sample, (struct logic){(uint64_t)x, 0},
                                   (struct logic){(uint64_t)y, 0}, *time);
            else
                scan_feed(capture, &(struct batch){&sample, 1, *time, 1});
        }
    }
    if (group[5] % 8 == 1) {
        struct text why = {0};
        capture->kind->settle(capture, sample.pins, *time);
        capture->kind->is_stale(capture, *time, &why);
        capture->kind->explain(capture, &why);
        capture->kind->progress(capture);
        frame_free(capture->kind->preview(capture));
        text_free(&why);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    if (count < HEADER)
        return 0;
    uint32_t digest = 0;
    uint64_t time = 0;
    bool is_pixels = bytes[0] % 3 == 2;
    struct capture *capture = capture_from(bytes, is_pixels);
    capture->listener = (struct capture_listener){&digest,     take_frame, take_remark, take_remark,
                                                  take_timing, take_stall, take_stall};
    for (int repeat = 0; repeat < 4; repeat++)
        for (size_t at = HEADER; at + GROUP <= count; at += GROUP)
            play_lines(capture, is_pixels, bytes + at, &time);
    capture->kind->settle(capture, 0, time);
    capture->kind->free(capture);
    return 0;
}
