/* Feeds plaid.v's signal straight to a capture, and prints how many samples that was.
 *
 *     feed FRAMES
 */
#include <stdio.h>
#include <stdlib.h>

#include "picture/capture/capture.h"

enum { LINE = 800, FRAME = LINE * 525, BATCH = 4000 };

static struct sample plaid_at(uint32_t x, uint32_t y)
{
    uint32_t r = (x >> 4 & 2) | (y >> 2 & 1), g = (x >> 5 & 2) | ((x ^ y) >> 3 & 1),
             b = (x >> 6 & 2) | 1;
    return (struct sample){x < 640 && y < 480 ? r << 4 | g << 2 | b : 0,
                           pins_of(x < 656 || x >= 752, y < 490 || y >= 492)};
}

static void count_frame(void *context, struct frame *frame)
{
    *(long *)context += frame->width == 640;
    frame_free(frame);
}

static void ignore_text(void *context, const char *text)
{
    (void)context;
    (void)text;
}

static void ignore_timing(void *context, const struct timing *timing)
{
    (void)context;
    (void)timing;
}

int main(int argc, char **argv)
{
    static struct sample samples[FRAME];
    for (uint32_t i = 0; i < FRAME; i++)
        samples[i] = plaid_at(i % LINE, i / LINE);
    long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 1, delivered = 0;
    struct capture_settings settings = {0};
    color_format_channels(&settings.format, 2, 2, 2);
    struct capture *capture = vga_capture_new(&settings);
    capture->listener =
        (struct capture_listener){&delivered, count_frame, ignore_text, ignore_text, ignore_timing};
    for (long at = 0; at < frames * FRAME; at += BATCH)
        scan_feed(capture, &(struct batch){samples + at % FRAME, BATCH, (uint64_t)at, 1});
    capture->kind->free(capture);
    printf("%ld\n", frames * FRAME);
    return delivered != frames;
}
