/* Gets a screen ready for questions. */
#include "watch/causes/inquiry.h"

#include "watch/causes/change_log.h"

static void on_frame(struct sink *sink, struct screen *screen)
{
    const struct inquiry *inquiry = (struct inquiry *)sink;
    if (inquiry->change_log && screen->latest && !run_is_copy(screen->run))
        change_log_add_frame(inquiry->change_log, frame_time_of(screen->latest, 0));
}

void inquiry_prepare(struct screen *screen)
{
    struct run *run = screen->run;
    struct past *past = screen->source->scope && !run->inquiry ? past_of(screen) : NULL;
    if (!past)
        return;
    struct text why_not = {0};
    struct inquiry *inquiry = RUN_NEW(run, struct inquiry);
    run->inquiry = inquiry;
    *inquiry = (struct inquiry){.sink = {on_frame, .comes_first = true},
                                .screen = screen,
                                .past = past,
                                .wired = wired_new(run, &why_not),
                                .is_verbose = run->is_verbose};
    inquiry->why_no_schematic = run_keep(run, why_not.data);
    inquiry->change_log = inquiry->wired ? change_log_new(inquiry->wired) : NULL;
    screen_add_sink(screen, &inquiry->sink);
}

struct inquiry *inquiry_of(const struct screen *screen)
{
    struct inquiry *inquiry = screen->run->inquiry;
    return inquiry && inquiry->screen == screen ? inquiry : NULL;
}

/* The pixels of a frame that is plotted come in any order, so the pace is kept within bounds. */
struct question inquiry_question(const struct inquiry *inquiry, int kind)
{
    enum { MOST_CLOCKS_A_PIXEL = 64, FEWEST_PIXELS_A_LINE = 16, MOST_PIXELS_A_LINE = 4096 };
    const struct frame *frame = inquiry->screen->latest;
    int64_t clock = (int64_t)inquiry->screen->run->clock_period,
            pixel = (int64_t)frame_pixel_at(frame, 0, 0).ticks;
    int64_t line = frame->height > 1
                       ? (int64_t)(frame_time_of(frame, frame->width) - frame_time_of(frame, 0))
                       : 0;
    pixel = max64(clock ? clamp64(pixel, clock, MOST_CLOCKS_A_PIXEL * clock) : pixel, 1);
    return (struct question){
        kind, (uint64_t)pixel,
        (uint64_t)clamp64(line, FEWEST_PIXELS_A_LINE * pixel, MOST_PIXELS_A_LINE * pixel)};
}

void inquiry_defer(uint64_t time, struct deferred *deferred)
{
    host_defer(AFTER_DELAY, time_before(time, host_now()), deferred);
}
