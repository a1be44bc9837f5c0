#include "auto/title_screen.h"

#include "run/log.h"
#include "run/outputs/recorder.h"

enum { MORE_FRAMES_INTERPRETED = 2, MORE_FRAMES_COMPILED = 60 };

struct title_wait {
    struct sink sink;
    bool is_waiting;
};

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct title_wait *title_wait = (struct title_wait *)sink;
    const struct frame *frame = screen_picture(screen, NULL);
    title_wait->is_waiting = frame && frame_is_flat(frame) && frame_is_defined(frame);
    int most_frames = screen->run->is_compiled ? MORE_FRAMES_COMPILED : MORE_FRAMES_INTERPRETED;
    if (title_wait->is_waiting && screen->frames <= most_frames) {
        screen->limit++;
        screen->limit_is_optional = true;
    } else if (frame && !title_wait->is_waiting && screen->frames > 1) {
        log_note(screen->run,
                 "frame 0 is all of one colour, and frame %lld is the first that is not",
                 (long long)frame->number);
        recorder_save(screen->site, screen_as_saved(screen, frame), NULL,
                      (int)option_number(&screen->run->plusargs, OPT_SCALE, 1));
    }
}

static void on_close(struct sink *sink, struct screen *screen)
{
    if (((struct title_wait *)sink)->is_waiting && screen->frames > 1)
        log_note(screen->run,
                 "frames 0 to %lld are each of one colour; to see a later one, give +gamevpi.skip=",
                 (long long)screen->frames - 1);
}

void title_screen_await(struct screen *screen)
{
    struct title_wait *title_wait = RUN_NEW(screen->run, struct title_wait);
    title_wait->sink = (struct sink){.frame = on_frame, .close = on_close};
    screen_add_sink(screen, &title_wait->sink);
}
