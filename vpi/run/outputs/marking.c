#include "run/outputs/marking.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "io/files/path.h"
#include "io/reports/mark.h"
#include "run/files.h"
#include "run/log.h"
#include "run/screens/screen.h"
#include "run/signals.h"

enum { MAX_REASON = 600 };

struct marking {
    struct sink sinks[MAX_SCREENS];
    const char *reason;
    bool has_never_started; /* its first failure was an error, before time began */
    bool has_picture;
    uint32_t frames_sum;
};

static void save_picture(struct run *run, const struct frame *picture, struct box place)
{
    struct frame *marked = picture ? frame_copy(picture) : screen_snapshot(run);
    if (marked && place.width)
        draw_marker(marked, place);
    run->marking->has_picture =
        marked && files_write_png(run, MARK_PICTURE, marked, &(struct error){""});
    frame_free(marked);
}

/* A failure's first line says what is wrong. An error that keeps the design from starting needs
 * its other lines too, which hold the compiler's words or say what to add. */
static char *make_reason(const struct run *run, bool has_all_lines)
{
    const struct reported_failure *failure = &run->last_failure;
    const struct place *place = &failure->result->place;
    struct text words = {0}, reason = {0};
    struct words lines = {0};
    log_add_words(run, &words, strstr(failure->message, failure->text));
    words_add_split(&lines, words.data, "\n");
    if (place->file)
        text_add(&reason, "%s:%d: ", path_name(place->file), place->line);
    for (int i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        bool belongs = i == 0 || has_all_lines ? !string_starts_with(line, "--verbose")
                                               : run->own_list && strstr(line, run->own_list);
        if (!belongs)
            continue;
        if (i > 0)
            text_add(&reason, "%s", string_ends_with(reason.data, ":") ? " " : " | ");
        text_add(&reason, "%s", line + strspn(line, " "));
    }
    char *line = string_format("%.*s%s", MAX_REASON, text_string(&reason),
                               reason.length > MAX_REASON ? "..." : "");
    words_free(&lines);
    text_free(&words);
    text_free(&reason);
    return line;
}

static void on_failure(void *context)
{
    struct run *run = context;
    struct marking *marking = run->marking;
    if (run_is_copy(run) || (marking->reason && !run_is_out_of_time(run)))
        return;
    marking->has_never_started = run->last_failure.is_error && run->phase == PHASE_LOADING;
    marking->reason = run_keep(run, make_reason(run, marking->has_never_started));
    if (!marking->has_picture && run->phase != PHASE_LOADING)
        save_picture(run, run->last_failure.picture, run->last_failure.place);
}

static void add_frame(struct sink *sink, struct screen *screen)
{
    (void)sink;
    struct run *run = screen->run;
    const struct frame *picture = run_is_copy(run) ? NULL : screen_picture(screen, NULL);
    if (picture)
        run->marking->frames_sum =
            (uint32_t)crc32_z(run->marking->frames_sum, (const Bytef *)picture->pixels,
                              (size_t)frame_area(picture) * sizeof(pixel_t));
}

static void on_new_screen(void *context)
{
    struct run *run = context;
    struct sink *sink = &run->marking->sinks[run->screen_count - 1];
    sink->frame = add_frame;
    screen_add_sink(run->screens[run->screen_count - 1], sink);
}

void marking_start(struct run *run)
{
    const char *name = run_read_brief(run, BRIEF_SUBMISSION);
    if (!name || run_is_copy(run))
        return;
    run->results.title = name;
    run->marking = RUN_NEW(run, struct marking);
    run_on(run, EVENT_NEW_SCREEN, on_new_screen, run);
    run_on(run, EVENT_FAILURE, on_failure, run);
}

/* Names a check's column, as in "golden", "reference timing" and "expect score=3"; or "tb.v:31
 * $check: the label". Checks inside a design are the student's own, and get no column. */
static char *name_check(const struct run *run, const struct result *result)
{
    const char *task = result->place.task;
    if (result->place.file && string_starts_with(task, "$check") && !run->has_no_testbench) {
        struct result local = *result;
        struct text name = {0};
        local.place.file = path_name(result->place.file);
        local.label = string_ends_with(result->label, ".png") ? (char *)path_name(result->label)
                                                              : result->label;
        result_add_name(&name, &local);
        return name.data;
    }
    if (!string_starts_with(task, PLUSARG_PREFIX))
        return memory_copy_string(OTHER_CHECKS);
    task += strlen(PLUSARG_PREFIX);
    return words_include("reference expect", task) ? string_format("%s %s", task, result->label)
                                                   : memory_copy_string(task);
}

static bool has_all_frames(const struct run *run)
{
    for (int i = 0; i < run->screen_count; i++)
        if (run->screens[i]->frames < run->screens[i]->limit && !run->screens[i]->limit_is_optional)
            return false;
    return !run_was_cut_short(run);
}

/* A check that has held only for a part of the run has not passed. */
static void list_checks(const struct run *run, struct mark *mark)
{
    if (has_all_frames(run) && !run->marking->has_never_started)
        WORDS_ADD(&mark->checks, "+" OTHER_CHECKS);
    for (int i = 0; i < run->results.count; i++) {
        const struct result *result = run->results.list[i];
        if (!result->failures && !(result->passes && has_all_frames(run)))
            continue;
        char *name = name_check(run, result);
        words_add(&mark->checks, string_format("%c%s", result->failures ? '-' : '+', name));
        free(name);
    }
}

static enum verdict find_verdict(const struct run *run)
{
    if (run_is_out_of_time(run))
        return VERDICT_TIMEOUT;
    if (run->signal || run->marking->has_never_started)
        return VERDICT_ERROR;
    return run->results.failures ? VERDICT_FAIL : VERDICT_PASS;
}

static const char *find_reason(const struct run *run, enum verdict verdict)
{
    if (verdict == VERDICT_ERROR && run->signal)
        return "it has not been marked, since its run was interrupted";
    if (verdict == VERDICT_PASS && !run->results.passes)
        return "it runs, but no check was asked for";
    return run->marking->reason ? run->marking->reason : "";
}

void marking_finish(struct run *run)
{
    struct marking *marking = run->marking;
    if (!marking || run_is_copy(run))
        return;
    if (!marking->has_picture && run->screen_count && !marking->has_never_started)
        save_picture(run, NULL, (struct box){0});
    enum verdict verdict = find_verdict(run);
    struct mark mark = {verdict, find_reason(run, verdict),
                        .compared_pixels = run->signal ? 0 : run->results.compared_pixels,
                        .wrong_pixels = run->results.wrong_pixels,
                        .frames_sum = run->signal ? 0 : marking->frames_sum};
    list_checks(run, &mark);
    mark_send(&mark);
    words_free(&mark.checks);
}
