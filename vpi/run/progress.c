#include "run/progress.h"

#include "run/log.h"
#include "run/run.h"

static const double first_after = 0.5, interval = 0.25; /* seconds */

static struct {
    struct sink sink;
    double frame_began, shown_at;
} status;

static void on_frame(struct sink *sink, struct screen *screen)
{
    (void)sink;
    (void)screen;
    if (status.shown_at > status.frame_began)
        log_status("");
    status.frame_began = run_wall_time();
}

static void on_pulse(struct sink *sink, struct screen *screen)
{
    (void)sink;
    double now = run_wall_time(), elapsed = now - status.frame_began;
    if (elapsed < first_after || now - status.shown_at < interval)
        return;
    status.shown_at = now;
    struct progress progress = screen->capture->kind->progress(screen->capture);
    struct text line = {0};
    text_add(&line, "gamevpi: frame %lld, line %d", (long long)screen->frames, progress.line);
    if (progress.line > 0 && progress.line <= progress.lines) {
        int64_t frames_after = screen->limit ? screen->limit - screen->frames - 1 : 0;
        int64_t lines_left = progress.lines - progress.line + frames_after * progress.lines;
        text_add(&line, " of %d, %.0f s left", progress.lines,
                 elapsed * (double)lines_left / progress.line);
    }
    log_status(line.data);
    text_free(&line);
}

void progress_follow(struct screen *screen)
{
    if (status.sink.pulse || !log_has_status_line())
        return;
    status.sink = (struct sink){.frame = on_frame, .pulse = on_pulse};
    status.frame_began = run_wall_time();
    screen_add_sink(screen, &status.sink);
}
