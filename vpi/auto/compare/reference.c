#include "auto/compare/reference.h"

#include "auto/compare/reference_parts.h"
#include "base/number.h"
#include "run/checks/golden.h"
#include "run/log.h"

/* A run is long if, after this many clocks, it has drawn no more than an eighth of its frames. */
enum { CLOCKS_TO_ESTIMATE_LENGTH = 500000, PARTS_OF_LONG_RUN = 8 };

static bool is_reference(const struct run *run)
{
    return run->purpose == FOR_TAKES && option_given(&run->plusargs, OPT_REFERENCE);
}

/* One frame beyond the slack is for the digits, which may be a frame early. */
int64_t reference_spare_frames(const struct run *run)
{
    return is_reference(run) ? option_number(&run->plusargs, OPT_SLACK, 0) + 1 : 0;
}

void reference_share_rate(struct run *run, double *hz, const char **origin)
{
    struct take take;
    if (!run->reference || !take_read(run->reference->folder, 0, &take))
        return;
    if (!take.rates.line_seconds && take.rates.clock_hz && (!*origin || take.rates.is_guessed)) {
        *hz = take.rates.clock_hz;
        *origin = take.rates.is_guessed ? NULL : "the reference";
    }
    take_free(&take);
}

static void report_if_long(void *context)
{
    struct screen *screen = context;
    struct run *run = screen->run;
    if (screen->limit / (screen->frames + 1) < PARTS_OF_LONG_RUN)
        return;
    bool leaves = !run->is_compiled && run_read_brief(run, BRIEF_LEAVES_IF_LONG);
    brief_add(BRIEF_IS_LONG, leaves ? "and has stopped" : "");
    if (leaves)
        run_abort(run);
}

static void watch_length(struct screen *screen)
{
    struct run *run = screen->run;
    struct deferred *estimate = RUN_NEW(run, struct deferred);
    *estimate = (struct deferred){report_if_long, screen};
    if (run->results.clock_ticks)
        host_defer(AFTER_DELAY, CLOCKS_TO_ESTIMATE_LENGTH * run->results.clock_ticks, estimate);
}

static bool leaves_out(const struct sink *sink, const struct screen *screen)
{
    (void)sink;
    return frame_choice_leaves_out(screen->run->plan.choice, screen->frames - 1);
}

static void fail_picture(struct reference *reference, const char *kind, char *text)
{
    struct call_site *site = reference->picture;
    if (!site_checker(site)->result.failures)
        check_fail(site, site_checker(site), &(struct failure){kind, text});
    run_keep(site->run, text);
}

/* Returns whether the reference has a picture. A frame that is broken in both is compared as it is.
 */
static bool check_video(struct reference *reference, const struct take *own)
{
    struct match match = reference_match_picture(reference, own->picture);
    const struct frame *expected = match.take.picture;
    if (expected && !own->picture) {
        fail_picture(
            reference, "none",
            memory_copy_string("the reference has a picture, and this design has none: name "
                               "its video pins with +gamevpi.hsync= and the like"));
        run_abort(reference->screen->run);
    } else if (expected) {
        bool is_intact =
            *expected->flaw || screen_frame_to_check(reference->screen, reference->timing, NULL);
        if (is_intact && !option_is(reference->options, OPT_RASTER, "ignore")) {
            reference_check_timing(reference, own, &match);
            reference_check_blanking(reference, own, &match);
        }
        reference_check_picture(reference, own->picture, &match);
    }
    take_free(&match.take);
    return expected != NULL;
}

/* A twin's frames are compared with the run's, and so is its board. */
static void on_frame(struct sink *sink, struct screen *screen)
{
    struct reference *reference = (struct reference *)sink;
    struct run *run = screen->run;
    if (leaves_out(sink, screen) || run_was_cut_short(run))
        return;
    struct take own = take_now(screen, false);
    reference_share_board(reference, &own);
    int64_t most_frames = reference->count + (run->plan.frames ? 0 : reference->slack);
    if (!run_is_copy(run) && screen->frames <= most_frames) {
        bool has_picture = check_video(reference, &own);
        bool has_board = reference_check_board(reference, &own);
        if (has_picture || has_board)
            reference->compared++;
    }
    take_free(&own);
}

static void on_timing(struct sink *sink, const struct timing *timing)
{
    struct reference *reference = (struct reference *)sink;
    if (timing->raster.line_clocks)
        reference->has_mode = timing->mode != NULL;
    if (!reference->has_stopped)
        reference->has_stopped = golden_fail_if_silent(reference->timing, timing);
}

/* A run that has no set end must last as long as the reference's did. */
static void on_close(struct sink *sink, struct screen *screen)
{
    struct reference *reference = (struct reference *)sink;
    struct run *run = screen->run;
    if (run_is_copy(run) || screen->is_explained)
        return;
    if (screen->frames == 0)
        screen_fail_empty(screen, reference->picture, "no frame was compared");
    else if (!run->plan.frames && !is_near(screen->frames, reference->count, reference->slack))
        fail_picture(reference, "length",
                     string_format("the run has %lld frame%s, and the reference's has %lld\nto "
                                   "compare only the first few, add +gamevpi.frames=N",
                                   (long long)screen->frames, plural(screen->frames),
                                   (long long)reference->count));
    else if (!reference->compared)
        site_error(reference->picture, "nothing was compared: the reference has no picture, digits "
                                       "or LEDs, or +gamevpi.skip= leaves out every frame");
    else if (run->board && run->board->digits)
        reference_check_digit_levels(reference);
}

static void report_if_same(void *context)
{
    const struct reference *reference = context;
    struct run *run = reference->picture->run;
    if (reference->compared && !run->results.failures && !run_was_cut_short(run))
        log_note(run, "the reference gives the same %lld frame%s", (long long)reference->compared,
                 plural(reference->compared));
}

static struct call_site *site_for(struct run *run, const char *label)
{
    struct call_site *site = site_of_plusarg(run, "+gamevpi.reference");
    check_rename(site_checker(site), label);
    return site;
}

void reference_start(struct run *run)
{
    if (!option_given(&run->plusargs, OPT_REFERENCE) || is_reference(run))
        return;
    const char *folder = run_read_brief(run, BRIEF_REFERENCE);
    if (!folder) {
        site_error(site_of_plusarg(run, "+gamevpi.reference"),
                   "it needs the sources, so give it to the gamevpi command");
        run_abort(run);
        return;
    }
    struct reference *reference = run->reference = RUN_NEW(run, struct reference);
    *reference = (struct reference){
        {.frame = on_frame, .timing = on_timing, .close = on_close, .leaves_out = leaves_out},
        .folder = folder,
        .count = takes_count(folder),
        .slack = option_number(&run->plusargs, OPT_SLACK, 0),
        .options = run_plusargs(run, OPTIONS(GOLDEN_OPTIONS))};
    reference->picture = site_for(run, "picture");
    reference->timing = site_for(run, "timing");
    reference->blanking = site_for(run, "blanking");
    reference->board = site_for(run, "digits");
}

void reference_follow(struct run *run, struct screen *screen)
{
    if (screen && is_reference(run))
        watch_length(screen);
    if (!screen || !run->reference)
        return;
    run->reference->screen = screen;
    run->awaits_frames |= !screen->source->has_sync;
    screen_add_sink(screen, &run->reference->sink);
    /* The twins' verdict comes first, and this hook is added after theirs. */
    run_on(run, EVENT_CLOSED, report_if_same, run->reference);
}
