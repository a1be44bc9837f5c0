#include "watch/causes/dry_run.h"

#include <string.h>

#include "run/copies.h"

enum { LOOKAHEAD = COPY_IS_GONE + 1 };

struct dry_run {
    struct sink sink;
    struct run *run;
    struct copy copy;
    bool waits_for_failure;
    struct lookahead lookahead;
};

/* The original keeps only the last lookahead that it is sent. */
static void send(struct dry_run *dry_run)
{
    struct lookahead *lookahead = &dry_run->lookahead;
    lookahead->clock_ticks = dry_run->run->clock_period;
    if (lookahead->width && (lookahead->has_failure || !dry_run->waits_for_failure))
        copy_answer(dry_run->copy, LOOKAHEAD, lookahead, sizeof *lookahead);
    copy_send(dry_run->copy, LOOKAHEAD, lookahead, sizeof *lookahead);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct dry_run *dry_run = (struct dry_run *)sink;
    struct lookahead *lookahead = &dry_run->lookahead;
    const struct options *plusargs = &screen->run->plusargs;
    const struct frame *frame = screen->latest;
    if (!frame || frame->number != screen->run->plan.choice.skip)
        return;
    int x = option_part(plusargs, OPT_EXPLAIN, 0), y = option_part(plusargs, OPT_EXPLAIN, 1);
    lookahead->width = frame->width;
    lookahead->line_ticks =
        frame->height > 1 ? frame_time_of(frame, frame->width) - frame_time_of(frame, 0) : 0;
    if (frame_contains(frame, x, y))
        lookahead->pixel = frame_pixel_at(frame, x, y);
    send(dry_run);
}

static void on_failure(void *context)
{
    struct dry_run *dry_run = context;
    if (dry_run->lookahead.has_failure || dry_run->run->purpose != FOR_DRY_RUN)
        return;
    dry_run->lookahead.has_failure = true;
    dry_run->lookahead.failure_time = dry_run->run->last_failure.result->first_failure_time;
    send(dry_run);
}

struct dry_run *dry_run_hold(struct run *run, bool waits_for_failure)
{
    struct dry_run *dry_run = RUN_NEW(run, struct dry_run);
    *dry_run =
        (struct dry_run){{on_frame}, run, copy_fork(run, FOR_DRY_RUN, NULL), waits_for_failure};
    if (run_is_copy(run)) {
        run_on(run, EVENT_FAILURE, on_failure, dry_run);
        return dry_run;
    }
    struct text message = {0};
    while (copy_receive(run, dry_run->copy, &message) == LOOKAHEAD)
        memcpy(&dry_run->lookahead, message.data, sizeof dry_run->lookahead);
    text_free(&message);
    copy_dismiss(&dry_run->copy);
    return dry_run;
}

void dry_run_follow(struct dry_run *dry_run, struct screen *screen)
{
    screen_add_sink(screen, &dry_run->sink);
}

const struct lookahead *dry_run_lookahead(const struct dry_run *dry_run)
{
    return &dry_run->lookahead;
}
