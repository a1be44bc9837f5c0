#include "run/past.h"

#include <string.h>
#include <time.h>

#include "run/copies.h"
#include "run/input.h"
#include "run/inspector.h"

/* Checkpoints are this far apart in processor time, so a replay from one takes about as long. */
static const double checkpoint_seconds = 0.08;

/* A host may deliver frames on a second thread. fork() copies only the calling thread, so
 * checkpoints are left only from the main one. */
static _Thread_local bool is_main_thread;

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A question is the game's keys, a NUL, and what the inspector is asked. */
static void take_question(const struct past *past, const struct text *message)
{
    struct run *run = past->screen->run;
    size_t game_bytes = strlen(message->data);
    copy_become(run, FOR_ANSWER, NULL);
    input_replay_game(run, &(struct text){message->data, game_bytes}, INT32_MAX);
    run->inspector->answer(past->screen, &(struct text){message->data + game_bytes + 1,
                                                        message->length - game_bytes - 1});
}

void past_leave_checkpoint(struct past *past)
{
    struct text message = {0};
    bool may_take_over = past->window && past->may_take_over(past->window);
    enum waking waking = checkpoints_leave(past->checkpoints, past->screen->frames, host_now(),
                                           may_take_over, &message);
    past->left_at = thread_seconds();
    if (waking == WOKEN_TO_TAKE_OVER)
        past->take_over(past->window, &message);
    else if (waking == WOKEN_TO_ANSWER)
        take_question(past, &message);
    text_free(&message);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct past *past = (struct past *)sink;
    if (is_main_thread && !run_is_copy(screen->run) && screen->run->phase != PHASE_CLOSING &&
        thread_seconds() - past->left_at >= checkpoint_seconds)
        past_leave_checkpoint(past);
}

struct past *past_of(struct screen *screen)
{
    struct run *run = screen->run;
    if (run_is_copy(run))
        return NULL;
    if (run->past)
        return run->past->screen == screen ? run->past : NULL;
    struct checkpoints *checkpoints = run_keep(run, checkpoints_new());
    if (!checkpoints)
        return NULL;
    run->past = RUN_NEW(run, struct past);
    *run->past = (struct past){{.frame = on_frame}, screen, checkpoints, thread_seconds()};
    run->awaits_frames = true;
    is_main_thread = true;
    screen_add_sink(screen, &run->past->sink);
    return run->past;
}

struct wait {
    const struct run *run;
    double deadline;
};

static bool gives_up(const void *context)
{
    const struct wait *wait = context;
    return wait->run->signal || run_wall_time() > wait->deadline;
}

bool past_ask(struct past *past, uint64_t time, const struct text *question, struct text *answer,
              double deadline)
{
    struct wait wait = {past->screen->run, deadline};
    struct text message = {0};
    input_add_game(wait.run, &message);
    text_add_bytes(&message, "", 1);
    text_add_bytes(&message, question->data, question->length);
    bool is_answered = !gives_up(&wait) &&
                       checkpoints_ask(past->checkpoints, time, &message, answer, gives_up, &wait);
    text_free(&message);
    return is_answered;
}

void past_answer(const struct past *past, const struct text *answer)
{
    checkpoints_answer(past->checkpoints, answer);
}
