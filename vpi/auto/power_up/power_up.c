/* The run's side: it asks the comparer about each frame and about its end, and reports the answers.
 */
#include "auto/power_up/power_up.h"

#include <string.h>

#include "auto/power_up/parts.h"
#include "run/log.h"

/* A run with no checks has twins only to show X, and only for this many frames. */
enum { FRAMES_COMPARED = 3 };

static struct {
    struct copy comparer;
    struct first_reset *reset;
    uint64_t reset_ends;
    int64_t frames;              /* of all screens */
    enum x_replacement replaced; /* the last replacement of X that has a twin */
    bool has_begun, needs_frames, has_named_suspects;
} power_up;

static void begin(bool wants_twins)
{
    if (power_up.has_begun)
        return;
    power_up.has_begun = true;
    struct moments moments = first_reset_moments(power_up.reset);
    moments.wants_twins = wants_twins;
    if (moments.count && moments.ends_with_reset)
        power_up.reset_ends = moments.times[moments.count - 1];
    copy_send(power_up.comparer, MESSAGE_MOMENTS, &moments, sizeof moments);
}

/* Has the comparer fork the twins that are needed by now. */
static void call_for_twins(void)
{
    begin(true);
    for (enum x_replacement next = power_up.replaced + 1;
         next <= X_VARIES && host_has_use_for(next, power_up.reset_ends); next++) {
        struct twin_setting setting = {.replacement = next, .silent_frames = power_up.frames};
        copy_send(power_up.comparer, MESSAGE_MET_X, &setting, sizeof setting);
        power_up.replaced = next;
        power_up.needs_frames = true;
    }
}

static void ask(enum message kind, const void *bytes, size_t count)
{
    copy_send(power_up.comparer, MESSAGE_TIME, &(uint64_t){host_now()}, sizeof(uint64_t));
    copy_send(power_up.comparer, (int)kind, bytes, count);
}

static void add_suspects(struct text *text, const struct text *suspects)
{
    if (suspects->length)
        text_add(text, "\nthese have no value after the reset:%s", suspects->data);
    if (power_up.replaced != X_STAYS)
        text_add(
            text,
            "\n%s: look for an X or a Z, two drivers, an index out of range or a division by zero",
            suspects->length ? "or the cause is another" : "every register is set");
}

/* Makes X of the pixels that are not the same in every twin. */
static void mark_frame(struct sink *sink, struct screen *screen)
{
    (void)sink;
    const struct run *run = screen->run;
    struct frame *frame = screen->latest;
    struct text answer = {0};
    text_free(&screen->hidden_x);
    if (!frame)
        return;
    if (run->has_checks || screen->frames <= FRAMES_COMPARED)
        call_for_twins();
    power_up.frames++;
    if (!power_up.needs_frames)
        return;
    size_t bytes = (size_t)frame_area(frame) * sizeof(pixel_t);
    ask(MESSAGE_RASTER, &frame->raster, sizeof frame->raster);
    copy_send(power_up.comparer, MESSAGE_FRAME, frame->pixels, bytes);
    int kind = copy_receive(run, power_up.comparer, &answer);
    if (kind == MESSAGE_FRAME) {
        bool had_x = frame_count(frame, PIXEL_UNKNOWN, NULL) > 0;
        memcpy(frame->pixels, answer.data, bytes);
        copy_receive(run, power_up.comparer, &answer);
        if (!had_x) {
            text_add(&screen->hidden_x, "\nthey differ from one power-up state to another");
            add_suspects(&screen->hidden_x, &answer);
            power_up.has_named_suspects = true;
        }
    }
    bool has_unset_sound = run->audio && kind == MESSAGE_SAME && *(int *)answer.data > 1;
    power_up.needs_frames =
        (kind == MESSAGE_FRAME || kind == MESSAGE_SAME) &&
        (run->has_checks || screen->frames < FRAMES_COMPARED || has_unset_sound);
    text_free(&answer);
}

static void report(struct run *run, struct finding *finding, const struct text *suspects)
{
    struct call_site *site = site_new(
        run, (struct place){finding->task, *finding->file ? finding->file : NULL, finding->line});
    struct text text = {0};
    text_add(&text,
             finding->is_of_value ? "%s depends on power-up" : "from another power-up state: %s",
             finding->text);
    bool is_only_a_note = finding->is_of_value && !run->has_checks;
    if (is_only_a_note)
        text_add(&text,
                 ", and is recorded with every register starting at 0; a chip may sound otherwise");
    add_suspects(&text, suspects);
    if (is_only_a_note) {
        log_note(run, "%s", text.data);
    } else {
        log_advise_zero(run, &text);
        check_fail(site, site_check(site, "does not depend on power-up"),
                   &(struct failure){.text = text.data, .time = &finding->time});
    }
    text_free(&text);
}

/* A run that has failed needs no twins. On a host with no X, it still lists the unset variables,
 * since they may be the cause. */
static void finish(void *context)
{
    struct run *run = context;
    struct text values = list_checked_values(run), answer = {0}, suspects = {0}, note = {0};
    bool has_failed = run->results.failures > 0,
         awaits_twins =
             !has_failed && !run_was_cut_short(run) && (run->has_checks || power_up.needs_frames);
    if (awaits_twins)
        call_for_twins();
    else
        begin(false);
    ask(awaits_twins ? MESSAGE_END : MESSAGE_STOP, values.data, values.length);
    bool has_answer = copy_receive(run, power_up.comparer, &answer) &&
                      copy_receive(run, power_up.comparer, &suspects) &&
                      copy_receive(run, power_up.comparer, &note);
    struct finding *finding = run_keep(run, answer.data);
    if (!has_answer && !run->signal)
        site_error(site_of_plusarg(run, "+gamevpi"), "other power-up states could not be tried");
    else if (has_answer && !has_failed && *finding->text)
        report(run, finding, &suspects);
    else if (has_answer && !has_failed && run->has_checks && note.length)
        log_note(run, "%s", note.data);
    else if (has_answer && has_failed && !run->has_x && !power_up.has_named_suspects &&
             suspects.length)
        log_note(run, "these have no value after the reset, and started at 0:%s", suspects.data);
    copy_dismiss(&power_up.comparer);
    text_free(&values);
    text_free(&suspects);
    text_free(&note);
}

void power_up_from_zeros(const struct run *run)
{
    static struct survey survey;
    if (run->has_x) {
        variables_list(&survey, run);
        variables_power_up(&survey, (struct state){STATE_ZEROS});
    }
}

/* Under plain vvp a testbench runs once, so that the plugin stays free. */
static bool needs_twins(const struct run *run)
{
    bool is_from_zeros = option_is_on(&run->plusargs, OPT_ZERO);
    if (run->has_x)
        return run->has_checks &&
               (run->has_flags || (run->results.clock_ticks && !is_from_zeros)) &&
               !option_is(&run->plusargs, OPT_UNKNOWN, "allow");
    return run->has_flags && (!is_from_zeros || run->has_checks);
}

void power_up_start(struct run *run, bool has_window)
{
    if (option_is_on(&run->plusargs, OPT_ZERO))
        power_up_from_zeros(run);
    /* A dump is made around the first failure, which may be one that only twins show. */
    bool gives_verdict = !run_is_copy(run) || (run->purpose == FOR_DRY_RUN && run->dump);
    if (!gives_verdict || !needs_twins(run))
        return;
    const char *obstacle = NULL;
    if (has_window)
        obstacle = "the keys of a window cannot be replayed for it";
    else if (run->has_unguarded_writes)
        obstacle =
            "that would write over the design's dump or memory file; the gamevpi command can do it";
    if (obstacle && run->has_checks)
        log_note(run, "no other power-up state is tried, since %s", obstacle);
    if (obstacle)
        return;
    run->compares_values = true;
    power_up.comparer = copy_fork(run, FOR_COMPARING, NULL);
    if (power_up.comparer.pid == 0) {
        comparer_serve(run, power_up.comparer);
        return;
    }
    power_up.reset = first_reset_watch(run, call_for_twins);
    power_up.needs_frames = true;
    follow_screens(run, mark_frame);
    run_on(run, EVENT_CLOSED, finish, run);
}
