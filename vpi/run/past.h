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

    /* A window sets these. A checkpoint can take over only if `may_take_over` was true when the
     * checkpoint was made. */
    bool (*may_take_over)(const void *window);
    void (*take_over)(void *window, const struct text *message);
    void *window;
};

/* Returns the past of this screen, which starts with no checkpoint. Returns NULL in a copy, or if
 * the run keeps the past of another screen. */
struct past *past_of(struct screen *screen);
/* Makes a checkpoint. The call returns again in that process if it is woken, either to take over or
 * to answer a question. */
void past_leave_checkpoint(struct past *past);

/* Wakes a copy from no later than `time`, which passes the question to the run's inspector. Returns
 * false if no answer has come by the deadline, which is on run_wall_time's clock. */
bool past_ask(struct past *past, uint64_t time, const struct text *question, struct text *answer,
              double deadline);
_Noreturn void past_answer(const struct past *past, const struct text *answer);
