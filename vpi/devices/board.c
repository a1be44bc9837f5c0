#include "devices/board.h"

#include <math.h>

#include "run/writes.h"

static void on_timing(struct sink *sink, const struct timing *timing)
{
    if (timing->mode && timing->mode->rate && !video_mode_may_interlace(timing->mode))
        ((struct board *)sink)->mode = timing->mode;
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct board *board = (struct board *)sink;
    const struct frame *frame = screen->latest;
    if (board->has_guessed_rate && board->mode && frame && frame->height > 1 && frame->stripes &&
        !*frame->flaw) {
        uint64_t line = frame_time_of(frame, frame->width) - frame_time_of(frame, 0);
        board->ticks_a_second =
            (double)line * axis_total(board->mode->vertical) * board->mode->rate;
        board->has_guessed_rate = false;
    }
}

struct board *board_of(struct run *run)
{
    if (!run->board) {
        run->board = RUN_NEW(run, struct board);
        *run->board = (struct board){.sink = {.frame = on_frame, .timing = on_timing},
                                     .run = run,
                                     .ticks_a_second = results_ticks_a_second(&run->results)};
    }
    return run->board;
}

void board_follow(struct board *board, struct screen *screen)
{
    screen_add_sink(screen, &board->sink);
}

uint64_t board_ticks(const struct board *board, double seconds)
{
    return (uint64_t)max64(llround(seconds * board->ticks_a_second), 1);
}

void board_drive(struct board *board, struct pin pin, bool level)
{
    if (!board->driver || !board->set_input(board->driver, pin, level))
        writes_put_later(board->run, pin.signal, level);
}

void board_wait(const struct board *board, double seconds, struct deferred *deferred)
{
    if (board->run->phase != PHASE_CLOSING)
        host_defer(AFTER_DELAY, board_ticks(board, seconds), deferred);
}
