/* A twin repeats the run up to its start, takes a scout's registers, and goes on as a whole
 * simulation. It sends its frames, its first failure, and now and then a checkpoint of its state.
 */
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "auto/power_up/parts.h"
#include "devices/expectations.h"

enum { CHECKPOINT_SPACING = 3 }; /* each is this many times as late as the one before */

static struct {
    const struct survey *survey;
    struct copy comparer;
    struct twin_setting setting;
    uint64_t checked_at, due; /* the times of the latest checkpoint and of the next */
} twin;

static struct sink sinks[MAX_SCREENS];

static void follow_new_screens(void *context)
{
    struct run *run = context;
    for (int i = 0; i < run->screen_count; i++) {
        if (!sinks[i].comes_first) {
            sinks[i].comes_first = true;
            screen_add_sink(run->screens[i], &sinks[i]);
            run->screens[i]->history.is_kept = twin.setting.has_peers;
        }
    }
}

void follow_screens(struct run *run, void (*on_frame)(struct sink *sink, struct screen *screen))
{
    for (int i = 0; i < MAX_SCREENS; i++)
        sinks[i].frame = on_frame;
    follow_new_screens(run);
    run_on(run, EVENT_NEW_SCREEN, follow_new_screens, run);
}

struct text list_checked_values(const struct run *run)
{
    struct text list = {0};
    for (const struct call_site *site = run->latest_site; site; site = site->earlier)
        if (site->subject)
            text_add_bytes(&list, &(struct checked_value){site, site->subject, site->value_sum},
                           sizeof(struct checked_value));
    return list;
}

static void send_frame(struct sink *sink, struct screen *screen)
{
    (void)sink;
    const struct frame *frame = screen->latest;
    screen->history.sum = 0;
    if (!frame)
        return;
    if (twin.setting.silent_frames > 0) {
        twin.setting.silent_frames--;
        return;
    }
    if (screen->history.until < frame_time_of(frame, 0))
        screen->history.until = frame_time_of(frame, 0);
    copy_send(twin.comparer, MESSAGE_RASTER, &frame->raster, sizeof frame->raster);
    copy_send(twin.comparer, MESSAGE_FRAME, frame->pixels,
              (size_t)frame_area(frame) * sizeof(pixel_t));
}

static void send_failure(void *context)
{
    const struct reported_failure *failure = &((struct run *)context)->last_failure;
    const struct place *place = &failure->result->place;
    struct finding finding = {.line = place->line, .time = failure->result->first_failure_time};
    snprintf(finding.task, sizeof finding.task, "%s", place->task);
    snprintf(finding.file, sizeof finding.file, "%s", place->file ? place->file : "");
    snprintf(finding.text, sizeof finding.text, "%.*s", (int)strcspn(failure->text, "\n"),
             failure->text);
    copy_answer(twin.comparer, MESSAGE_FINDING, &finding, sizeof finding);
}

static uint32_t sum_of(uint32_t sum, const void *bytes, size_t count)
{
    return count ? (uint32_t)crc32_z(sum, bytes, count) : sum;
}

/* Returns a checksum of the whole state. */
static uint32_t send_sums(enum message kind)
{
    struct text sums = {0};
    if (twin.setting.has_peers)
        variables_add_sums(twin.survey, NULL, true, &sums);
    copy_send(twin.comparer, (int)kind, sums.data, sums.length);
    uint32_t sum = sum_of(0, sums.data, sums.length);
    text_free(&sums);
    return sum;
}

static void send_end(void *context)
{
    struct text values = list_checked_values(context);
    send_sums(MESSAGE_LAST_SUMS);
    copy_answer(twin.comparer, MESSAGE_END, values.data, values.length);
}

/* A screen with no sync keeps no history of samples. Its unfinished picture serves instead, though
 * that may lag a little. A known design that has none is drawn from its state. */
static void add_history(struct checkpoint *it, const struct screen *screen)
{
    const struct source *source = screen->source;
    struct frame *so_far = source->has_sync ? NULL : screen_preview(screen, NULL);
    uint64_t until = screen->history.until;
    if (screen->queue_count)
        until = 0;
    else if (so_far || source->kind->picture)
        until = twin.checked_at + 1;
    it->history = sum_of(it->history, &screen->history.sum, sizeof screen->history.sum);
    if (so_far)
        it->history =
            sum_of(it->history, so_far->pixels, (size_t)frame_area(so_far) * sizeof(pixel_t));
    if (until < it->seen_until)
        it->seen_until = until;
    frame_free(so_far);
}

static void await_checkpoint(void *context);

static void send_checkpoint(void *context)
{
    static struct deferred next_step = {await_checkpoint};
    const struct run *run = twin.survey->run;
    struct text values = list_checked_values(run);
    (void)context;
    struct checkpoint it = {.time = host_now(), .seen_until = host_now()};
    it.state = send_sums(MESSAGE_SUMS);
    it.history = sum_of(expectations_sum_up(run), values.data, values.length);
    for (int i = 0; i < run->screen_count; i++)
        add_history(&it, run->screens[i]);
    twin.checked_at = host_now();
    copy_send(twin.comparer, MESSAGE_CHECKPOINT, &it, sizeof it);
    /* Wait for MESSAGE_GO_ON. Most twins are about to be dropped, so running on would be wasted. */
    if (twin.setting.has_peers)
        copy_receive(run, twin.comparer, &values);
    text_free(&values);
    host_defer(AT_THE_NEXT_STEP, 0, &next_step);
}

static void reach_checkpoint(void *context)
{
    static struct deferred settled = {send_checkpoint};
    (void)context;
    host_defer(WHEN_SETTLED, 0, &settled);
}

/* This is called only if time goes on by itself, so checkpoints cannot keep a simulation alive for
 * ever. */
static void await_checkpoint(void *context)
{
    static struct deferred due = {reach_checkpoint};
    (void)context;
    while (twin.due <= host_now() && twin.due < UINT64_MAX / CHECKPOINT_SPACING)
        twin.due *= CHECKPOINT_SPACING;
    if (twin.due > host_now())
        host_defer(AFTER_DELAY, twin.due - host_now(), &due);
}

static void take_digits(void *context)
{
    static struct deferred next_step = {await_checkpoint};
    (void)context;
    if (twin.setting.digits)
        variables_write(twin.survey, twin.setting.digits);
    host_defer(AT_THE_NEXT_STEP, 0, &next_step);
}

static void reach_start(void *context)
{
    static struct deferred after_updates = {take_digits};
    (void)context;
    host_defer(AFTER_UPDATES, 0, &after_updates);
}

struct copy twin_fork(struct survey *survey, struct twin_setting setting)
{
    static struct deferred start = {reach_start};
    struct run *run = survey->run;
    struct copy copy = survey_fork(survey, FOR_TWIN);
    if (copy.pid)
        return copy;
    twin.survey = survey;
    twin.comparer = copy;
    twin.setting = setting;
    twin.due = survey->start + 1;
    if (setting.replacement != X_STAYS)
        host_replace_x(setting.replacement, survey->start + 1);
    follow_screens(run, send_frame);
    run_on(run, EVENT_FAILURE, send_failure, run);
    run_on(run, EVENT_CLOSED, send_end, run);
    host_defer(AFTER_DELAY, survey->start, &start);
    longjmp(survey->simulation, 1);
}
