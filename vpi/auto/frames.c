#include "auto/frames.h"

#include "auto/board/peripherals.h"
#include "auto/compare/reference.h"
#include "auto/title_screen.h"
#include "base/number.h"
#include "devices/expectations.h"
#include "run/checks/golden.h"
#include "run/input.h"
#include "run/outputs/recorder.h"

enum { FRAMES_OF_SOUND = 60, FRAMES_OF_RULES = 2, FRAMES_OF_BOARD = 2, FRAMES_OF_OTHER_RUN = 3 };

/* How many frames the plusargs that are not about pictures need, or 0. */
static int64_t frames_for_others(struct run *run, const struct screen *screen)
{
    const struct options *plusargs = &run->plusargs;
    int64_t frames = 0;
    if (option_given(plusargs, OPT_INPUT))
        frames = input_script_frames(run);
    else if (option_given(plusargs, OPT_AUDIO))
        frames = FRAMES_OF_SOUND;
    else if (options_compare_runs(plusargs) && !option_given(plusargs, OPT_GOLDEN))
        frames = FRAMES_OF_OTHER_RUN;
    else if (option_is_on(plusargs, OPT_CHECK_RULES))
        frames = FRAMES_OF_RULES;
    else if (screen->source->is_board)
        frames = FRAMES_OF_BOARD;
    return max64(expectations_frames(run), frames);
}

/* Enough for each frame that is asked for, for each golden, and for the rest. */
static int64_t frames_needed(const struct run *run, int64_t for_others)
{
    const char *golden = option_text(&run->plusargs, OPT_GOLDEN);
    struct frame_choice choice = run->plan.choice;
    int64_t count = option_given(&run->plusargs, OPT_COUNT) ? choice.count : 1,
            for_pictures = choice.skip + 1 + (count - 1) * choice.every,
            for_goldens = golden ? golden_series_length(golden) : 0;
    return min64(max64(max64(for_pictures, for_goldens), for_others), INT32_MAX);
}

static bool saves_by_default(const struct run *run, const struct screen *screen)
{
    bool has_output = options_any(&run->plusargs, OPTIONS(OPT_RECORD, OPT_GOLDEN)) ||
                      option_is_on(&run->plusargs, OPT_SHOW) ||
                      options_compare_runs(&run->plusargs);
    return !has_output && (!screen || !screen->source->is_board || run->strip);
}

static bool wants_only_a_picture(const struct run *run, const struct screen *screen)
{
    return !run->has_checks && !screen->source->is_board &&
           !options_any(&run->plusargs,
                        OPTIONS(OPT_RECORD, OPT_SKIP, OPT_EVERY, OPT_COUNT, OPT_FRAMES, OPT_SHOW,
                                OPT_INPUT, OPT_AUDIO, OPT_EXPLAIN, OPT_PAINT, OPT_DUMP));
}

/* A run whose length is set by a script, a sound or the rules saves only its last frame. If a
 * device sends the keys at its own pace, that frame's number is not known until the run ends. */
static void plan_driven_run(struct run *run, struct screen *screen)
{
    const struct options *given = &run->plusargs;
    struct frame_plan *plan = &run->plan;
    int64_t for_others = frames_for_others(run, screen);
    bool chooses_end = !plan->frames && !option_is_on(given, OPT_SHOW),
         saves_last_only = saves_by_default(run, screen) && for_others &&
                           !options_any(given, OPTIONS(OPT_SKIP, OPT_EVERY, OPT_COUNT));
    if (chooses_end)
        plan->frames = frames_needed(run, for_others);
    plan->frames += reference_spare_frames(run);
    if (wants_only_a_picture(run, screen)) {
        plan->choice.count = 1;
        title_screen_await(screen);
    }
    if (chooses_end && input_has_listener(run) && option_given(given, OPT_INPUT) &&
        !screen->limit) {
        peripherals_await_keys(screen, saves_last_only);
        if (saves_last_only)
            plan->record = NULL;
    } else if (saves_last_only) {
        plan->choice.skip = plan->frames - 1;
        screen->checks_all_frames = run->has_checks;
    }
}

void frames_plan(struct run *run, struct screen *screen, bool is_driven)
{
    if (saves_by_default(run, screen))
        run->plan.record = RECORDER_DEFAULT_PATH;
    if (is_driven)
        plan_driven_run(run, screen);
}
