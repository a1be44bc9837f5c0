#include "run/checks/region_check.h"

#include "picture/compare.h"

bool region_is_inside(struct call_site *site, const struct frame *frame, struct box region)
{
    if (region.width > 0 && region.height > 0 && frame_contains(frame, region.x, region.y) &&
        frame_contains(frame, (int64_t)region.x + region.width - 1,
                       (int64_t)region.y + region.height - 1))
        return true;
    if (region.width == 1 && region.height == 1)
        site_error(site, "(%d,%d) is outside the %dx%d frame", region.x, region.y, frame->width,
                   frame->height);
    else
        site_error(site, "%dx%d pixels at (%d,%d) are not a part of the %dx%d frame", region.width,
                   region.height, region.x, region.y, frame->width, frame->height);
    return false;
}

void region_check(struct call_site *site, const struct screen *screen, const struct frame *frame,
                  struct box region, pixel_t color, int tolerance)
{
    if (!region_is_inside(site, frame, region))
        return;
    int count = 0, first = 0;
    struct box wrong = {0};
    for (int y = region.y; y < region.y + region.height; y++) {
        for (int x = region.x; x < region.x + region.width; x++) {
            if (compare_colors(color, frame_row(frame, y)[x], tolerance))
                continue;
            if (count == 0)
                first = y * frame->width + x;
            count++;
            box_include(&wrong, x, y);
        }
    }
    struct check *check = site_check(site, "");
    check->result.signals = screen->source->signals;
    if (count == 0) {
        check_pass(site, check);
        return;
    }
    struct text text = {0};
    uint64_t time = frame_time_of(frame, first);
    if (region.width > 1 || region.height > 1)
        text_add(&text, "%d of %d pixels differ; first: ", count, region.width * region.height);
    text_add(&text, "pixel (%d,%d) of frame %lld is %s, expected %s; %s at ", first % frame->width,
             first / frame->width, (long long)frame->number, pixel_name(frame->pixels[first]).text,
             pixel_name(color).text,
             frame->pixels[first] == PIXEL_UNWRITTEN ? "the frame ended" : "it was drawn");
    results_add_time(&text, &site->run->results, time);
    check_fail(
        site, check,
        &(struct failure){"pixels", text.data, .time = &time, .picture = frame, .place = wrong});
    text_free(&text);
}
