#include "watch/causes/causes.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/programs/brief.h"
#include "run/log.h"
#include "run/outputs/gallery.h"
#include "run/outputs/recorder.h"
#include "watch/causes/dump.h"
#include "watch/causes/inquiry.h"
#include "watch/hierarchy.h"

struct causes {
    struct sink sink;
    struct run *run;
    struct dry_run *dry_run; /* for the dump, or NULL */
    struct words names;      /* the signals to paint, as the user named them */
    struct words paths;      /* their full paths */
};

static void free_causes(void *context)
{
    struct causes *causes = context;
    words_free(&causes->names);
    words_free(&causes->paths);
    free(causes);
}

struct causes *causes_prepare(struct run *run)
{
    static const struct inspector inspector = {inquiry_prepare, explain_pixel, explain_line,
                                               paint_one, answer_question};
    struct causes *causes = NEW(struct causes);
    run_on(run, EVENT_FREE, free_causes, causes);
    run->inspector = &inspector;
    causes->run = run;
    if (run->dump && run->has_no_testbench && !run_was_cut_short(run))
        causes->dry_run = dry_run_hold(run, !option_is_on(&run->plusargs, OPT_SHOW));
    return causes;
}

void causes_start(struct causes *causes)
{
    if (causes->dry_run && !run_is_copy(causes->run))
        dump_start(causes->run, dry_run_lookahead(causes->dry_run));
}

static void explain(struct screen *screen)
{
    struct run *run = screen->run;
    const struct frame *frame = screen->latest;
    int x = option_part(&run->plusargs, OPT_EXPLAIN, 0),
        y = option_part(&run->plusargs, OPT_EXPLAIN, 1);
    if (!frame_contains(frame, x, y)) {
        site_error(site_of_plusarg(run, "+gamevpi.explain"), "(%d,%d) is outside the %dx%d frame",
                   x, y, frame->width, frame->height);
        return;
    }
    struct cause cause =
        explain_pixel(screen, frame_pixel_at(frame, x, y), (struct deadlines){INFINITY, INFINITY});
    struct text text = {0};
    cause_add_text(&text, &cause, false);
    if (cause.count)
        log_answer(run, "%s", text.data);
    else if (!run->signal)
        site_error(site_of_plusarg(run, "+gamevpi.explain"),
                   "the replay ended before the clock that drew (%d,%d): does the design do the "
                   "same in each run?",
                   x, y);
    text_free(&text);
    cause_free(&cause);
}

static void save(struct run *run, const char *name, struct painting painting)
{
    char *path = string_format("paint_%s.png", name),
         *legend = string_format("%s%s", name, painting.legend.data);
    for (char *letter = path; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && *letter != '.')
            *letter = '_';
    log_answer(run, "%s", legend);
    recorder_save(site_of_plusarg(run, "+gamevpi.paint"), painting.picture, path,
                  (int)option_number(&run->plusargs, OPT_SCALE, 1));
    gallery_keep_painting(run, legend, painting.picture);
    free(path);
    free(legend);
    text_free(&painting.legend);
    frame_free(painting.picture);
}

static void paint(const struct causes *causes, struct screen *screen)
{
    struct painting *paintings = memory_zeroed((size_t)causes->paths.count, sizeof *paintings);
    paint_all(inquiry_of(screen), &causes->paths, paintings);
    if (!paintings->picture && !causes->run->signal)
        site_error(site_of_plusarg(causes->run, "+gamevpi.paint"),
                   "the replay ended before the frame's last pixel: does the design do the same in "
                   "each run?");
    for (int i = 0; i < causes->paths.count && paintings[i].picture; i++)
        save(causes->run, causes->names.items[i], paintings[i]);
    free(paintings);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    const struct causes *causes = (struct causes *)sink;
    struct run *run = causes->run;
    if (run_is_copy(run) || !screen->latest || screen->latest->number != run->plan.choice.skip)
        return;
    if (option_given(&run->plusargs, OPT_EXPLAIN))
        explain(screen);
    if (causes->paths.count)
        paint(causes, screen);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    (void)sink;
    if (screen->frames <= screen->run->plan.choice.skip)
        screen_fail_empty(screen, site_of_plusarg(screen->run, "+gamevpi"),
                          "the run ended before the frame to explain or paint");
}

static void find_painted(struct causes *causes, const struct screen *screen, const char *name)
{
    bool is_lines = strcmp(name, PAINT_LINES) == 0;
    struct handles found =
        is_lines ? (struct handles){0} : signals_named(screen->source->scope, name);
    struct text paths = {0}, why_not = {0};
    for (int i = 0; i < found.count; i++)
        text_add_item(&paths, host_name(found.items[i], NAME_WITH_PATH));
    const char *path = found.count ? paths.data : name;
    if (found.count > 1)
        text_add(&why_not, "%s could be any of: %s", name, paths.data);
    if (found.count <= 1 && paint_is_possible(inquiry_of(screen), path, &why_not)) {
        WORDS_ADD(&causes->names, name);
        WORDS_ADD(&causes->paths, path);
    } else {
        site_error(site_of_plusarg(causes->run, "+gamevpi.paint"), "%s", why_not.data);
        run_abort(causes->run);
    }
    text_free(&paths);
    text_free(&why_not);
    free(found.items);
}

/* A report has the cause of a mismatch only if there is a schematic. */
static bool may_report_cause(const struct run *run)
{
    struct words schematics = brief_read(BRIEF_SCHEMATIC);
    bool may_report = run->gallery && run->has_checks && schematics.count;
    words_free(&schematics);
    return may_report;
}

void causes_attach(struct causes *causes, struct screen *screen)
{
    struct run *run = causes->run;
    bool is_asked = options_any(&run->plusargs, OPTIONS(OPT_EXPLAIN, OPT_PAINT));
    if (run->purpose == FOR_DRY_RUN)
        dry_run_follow(causes->dry_run, screen);
    if (run_is_copy(run) || run_was_cut_short(run) || !(is_asked || may_report_cause(run)))
        return;
    inquiry_prepare(screen);
    if (is_asked && !inquiry_of(screen)) {
        site_error(site_of_plusarg(run, "+gamevpi"),
                   "explain and paint need a screen that is captured from signals");
        run_abort(run);
    }
    if (!inquiry_of(screen))
        return;
    for (const struct option_value *name = NULL;
         (name = option_next(&run->plusargs, OPT_PAINT, name));)
        find_painted(causes, screen, name->text);
    causes->sink = (struct sink){on_frame, .close = on_close};
    if (is_asked)
        screen_add_sink(screen, &causes->sink);
    past_leave_checkpoint(run->past);
}
