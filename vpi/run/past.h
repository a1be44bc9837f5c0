/* The run's past, as checkpoints that are left between frames. A run depends only on its keys, so
 * any later moment can be reached from one by replaying those. The window goes back in this way,
 * and so does a silent copy that answers a question about a pixel. */
#pragma once

#include "io/programs/checkpoints.h"
#include "run/screens/screen.h"

struct past {
    struct sink sink;
    struct screen *screen;
    struct checkpoints *checkpoints;
    double left_at; /* the processor's time at the latest checkpoint */

    /* A window sets these. A checkpoint can take over only if `may_take_over` held as it was left.
     */
    bool (*may_take_over)(const void *window);
    void (*take_over)(void *window, const struct text *message);
    void *window;
};

/* Starts to keep the past of this screen, with no checkpoint yet. NULL in a copy, or if that of
 * another screen is kept. */
struct past *past_of(struct screen *screen);
/* It may return in another process: one that has taken over, or a copy that has a question. */
void past_leave_checkpoint(struct past *past);

/* Has a copy from no later than `time` pass the question to the run's inspector, and waits for its
 * answer. False if there is none by the deadline, which is on run_wall_time's clock. */
bool past_ask(struct past *past, uint64_t time, const struct text *question, struct text *answer,
              double deadline);
_Noreturn void past_answer(const struct past *past, const struct text *answer);
