#include "run/checks/pixel_audit.h"

#include <stdlib.h>

#include "run/log.h"

struct audit {
    struct sink sink;
    const bool *is_allowed;
    bool is_black; /* the latest frame is black; a series of such frames gets one note */
};

static struct box find_unknown_pixels(const struct frame *frame)
{
    struct box box = {0};
    for (int i = 0; i < frame_area(frame); i++)
        if (frame->pixels[i] == PIXEL_UNKNOWN)
            box_include(&box, i % frame->width, i / frame->width);
    return box;
}

static void report_unknown(const struct audit *audit, struct screen *screen, int first, int count)
{
    const struct frame *frame = screen->latest;
    uint64_t time = frame_time_of(frame, first);
    struct text text = {0};
    text_add(&text, "%d pixel%s of frame %lld %s X or Z, first (%d,%d) at ", count, plural(count),
             (long long)frame->number, count == 1 ? "is" : "are", first % frame->width,
             first / frame->width);
    results_add_time(&text, &screen->run->results, time);
    if (*audit->is_allowed) {
        site_note(screen->site, "%s", text.data);
    } else if (screen_leaves_out(screen)) {
        site_note(screen->site, "%s; that frame is left out, and so is not checked", text.data);
    } else if (frame_find_filling(frame).width) {
        site_note(screen->site,
                  "%s, as when a pipeline is filling: a new golden leaves %s out, and any other "
                  "check that covers %s fails",
                  text.data, count == 1 ? "it" : "them", count == 1 ? "it" : "them");
    } else {
        struct check *check = site_check(screen->site, "has no X pixels");
        if (screen->hidden_x.length)
            text_add(&text, "%s", screen->hidden_x.data);
        else if (screen->source->kind->name_x_source &&
                 check_will_report(screen->site, check, "X pixels"))
            screen->source->kind->name_x_source(screen->source, time, &text);
        log_advise_zero(screen->run, &text);
        text_add(&text,
                 "\nX pixels are magenta in the picture; +gamevpi.unknown=allow lets them pass");
        check->result.signals = screen->source->signals;
        check_fail(screen->site, check,
                   &(struct failure){"X pixels", text.data, .time = &time,
                                     .picture = screen_picture(screen, NULL),
                                     .place = find_unknown_pixels(frame)});
    }
    text_free(&text);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct audit *audit = (struct audit *)sink;
    const struct frame *frame = screen->latest;
    bool was_black = audit->is_black;
    audit->is_black =
        frame && screen->source->scope && frame->pixels[0] == 0 && frame_is_flat(frame);
    if (audit->is_black && !was_black) {
        char *text = string_format("frame %lld is all black", (long long)frame->number);
        screen_remark(screen, text);
        free(text);
    }
    if (!frame || frame_is_defined(frame))
        return;
    int first = 0, count = frame_count(frame, PIXEL_UNKNOWN, &first);
    if (count) {
        report_unknown(audit, screen, first, count);
        return;
    }
    count = *frame->flaw ? 0 : frame_count(frame, PIXEL_UNWRITTEN, &first);
    if (count)
        site_note(screen->site, "%d pixel%s of frame %lld went unwritten, first (%d,%d)", count,
                  plural(count), (long long)frame->number, first % frame->width,
                  first / frame->width);
}

void pixel_audit_start(struct screen *screen, const bool *is_allowed)
{
    struct audit *audit = RUN_NEW(screen->run, struct audit);
    *audit = (struct audit){{.frame = on_frame}, is_allowed};
    screen_add_sink(screen, &audit->sink);
}
