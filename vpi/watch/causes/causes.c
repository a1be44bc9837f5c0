#include "watch/causes/causes.h"

#include "watch/causes/dump.h"
#include "watch/causes/explain.h"
#include "watch/causes/paint.h"

/* A decoder that has locked gives each frame before the one after next begins. */
enum { FRAMES_AHEAD = 1, FIRST_LATE_FRAME = 4 };

struct causes {
    struct sink sink;
    struct run *run;
    struct screen *screen;
    struct dry_run *dry_run;
    bool is_late; /* nothing is done until the frame is near */
    struct deferred begin;
};

/* The dry run may start late, near its frame, only where no testbench or window shares a file with
 * it. */
struct causes *causes_prepare(struct run *run)
{
    struct causes *causes = RUN_NEW(run, struct causes);
    const struct options *plusargs = &run->plusargs;
    static const struct inspector inspector = {explain_pixel, paint_signal};
    run->inspector = &inspector;
    causes->run = run;
    causes->is_late = run->has_no_testbench && run->plan.choice.skip >= FIRST_LATE_FRAME &&
                      !options_any(&run->plusargs, OPTIONS(OPT_DUMP, OPT_SHOW));
    bool makes_dump = run->dump && run->has_no_testbench;
    if ((makes_dump || option_given(plusargs, OPT_EXPLAIN)) && !causes->is_late &&
        !run_was_cut_short(run))
        causes->dry_run = dry_run_hold(run, makes_dump && !option_is_on(plusargs, OPT_SHOW));
    return causes;
}

void causes_start(struct causes *causes)
{
    struct run *run = causes->run;
    if (run->dump && run->has_no_testbench && causes->dry_run && !run_is_copy(run))
        dump_start(run, dry_run_lookahead(causes->dry_run));
}

static void begin(void *context)
{
    struct causes *causes = context;
    const struct options *plusargs = &causes->run->plusargs;
    bool explains = option_given(plusargs, OPT_EXPLAIN);
    if (explains && causes->is_late)
        causes->dry_run = dry_run_hold(causes->run, false);
    if (run_is_copy(causes->run)) {
        dry_run_follow(causes->dry_run, causes->screen);
        return;
    }
    for (const struct option_value *name = NULL; (name = option_next(plusargs, OPT_PAINT, name));)
        paint_start(causes->screen, name->text);
    if (explains)
        explain_start(causes->screen, dry_run_lookahead(causes->dry_run));
}

static int64_t frames_to_begin(const struct causes *causes)
{
    return causes->run->plan.choice.skip - FRAMES_AHEAD;
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct causes *causes = (struct causes *)sink;
    if (screen->frames == frames_to_begin(causes))
        host_defer(AFTER_DELAY, 1, &causes->begin);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    if (screen->frames < frames_to_begin((struct causes *)sink))
        screen_fail_empty(screen, site_of_plusarg(screen->run, "+gamevpi"),
                          "the frame to explain or paint did not come");
}

void causes_attach(struct causes *causes, struct screen *screen)
{
    struct run *run = causes->run;
    if (run->purpose == FOR_DRY_RUN)
        dry_run_follow(causes->dry_run, screen);
    if (run_is_copy(run) || !options_any(&run->plusargs, OPTIONS(OPT_EXPLAIN, OPT_PAINT)))
        return;
    causes->screen = screen;
    causes->sink = (struct sink){on_frame, .close = on_close};
    causes->begin = (struct deferred){begin, causes};
    run->awaits_frames |= causes->is_late;
    if (!screen->source->scope) {
        site_error(site_of_plusarg(run, "+gamevpi"),
                   "explain and paint need a screen that is captured from signals");
        run_abort(run);
    } else if (causes->is_late) {
        screen_add_sink(screen, &causes->sink);
    } else {
        begin(causes);
    }
}
