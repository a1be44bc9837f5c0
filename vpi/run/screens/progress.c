#include "run/screens/progress.h"

#include <math.h>
#include <stdio.h>

#include "run/log.h"

/* These are in seconds. A run with more than `long_run` left is advised to use a faster engine. */
static const double first_after = 0.5, interval = 0.25, long_run = 15, first_in_log = 10;

struct status {
    struct sink sink;
    bool is_for_log;
    double began, frame_began, shown_at;
};

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct status *status = (struct status *)sink;
    if (status->shown_at > status->frame_began && !status->is_for_log)
        log_status(screen->run, "");
    status->frame_began = run_wall_time();
}

/* A log gets a line each time that the run has become twice as long. */
static bool is_due(const struct status *status, double now)
{
    if (status->is_for_log)
        return now - status->began > fmax(first_in_log, 2 * (status->shown_at - status->began));
    return now - status->frame_began >= first_after && now - status->shown_at >= interval;
}

static void on_pulse(struct sink *sink, struct screen *screen)
{
    struct status *status = (struct status *)sink;
    double now = run_wall_time();
    if (!is_due(status, now))
        return;
    status->shown_at = now;
    struct progress progress = screen->source->kind->progress(screen->source);
    struct text line = {0};
    text_add(&line, "gamevpi: frame %lld, line %d", (long long)screen->frames, progress.line);
    double seconds_left = long_run;
    if (progress.line > 0 && progress.line <= progress.lines) {
        double part = (double)progress.line / progress.lines, done = (double)screen->frames + part;
        seconds_left = (now - status->began) / done *
                       (screen->limit ? (double)screen->limit - done : 1 - part);
        text_add(&line, " of %d, %.0f s left", progress.lines, seconds_left);
    }
    if ((status->is_for_log || seconds_left > long_run) && screen->run->faster_engine)
        text_add(&line, "; %s is much faster", screen->run->faster_engine);
    if (status->is_for_log)
        fprintf(stderr, "%s\n", line.data);
    else
        log_status(screen->run, line.data);
    text_free(&line);
}

void progress_follow(struct screen *screen)
{
    struct run *run = screen->run;
    for (int i = 0; i < run->screen_count; i++)
        for (const struct sink *sink = run->screens[i]->sinks; sink; sink = sink->next)
            if (sink->pulse == on_pulse)
                return;
    bool is_for_log = !log_has_status_line(run);
    if (option_is_on(&run->plusargs, OPT_QUIET) || run_is_copy(run) ||
        (is_for_log && (!run->has_flags || run->is_compiled)))
        return;
    struct status *status = RUN_NEW(run, struct status);
    *status = (struct status){{.frame = on_frame, .pulse = on_pulse},
                              is_for_log,
                              .began = run_wall_time(),
                              .frame_began = run_wall_time()};
    screen_add_sink(screen, &status->sink);
}
