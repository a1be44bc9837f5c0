/* +gamevpi.golden: every frame of a run against a series of goldens, or against a single one. */
#include <stdlib.h>

#include "io/files/path.h"
#include "run/checks/golden.h"

struct series {
    struct sink sink;
    struct call_site *site;
    const char *pattern;
    const struct options *options;
    int64_t compared;
    bool has_stopped;
};

int64_t golden_series_length(const char *pattern)
{
    struct numbers numbers = path_list_series(pattern);
    int64_t length = numbers.count ? numbers.items[numbers.count - 1] + 1 : 0;
    free(numbers.items);
    return length;
}

static bool leaves_out(const struct sink *sink, const struct screen *screen)
{
    (void)sink;
    return frame_choice_leaves_out(screen->run->plan.choice, screen->frames - 1);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    struct series *series = (struct series *)sink;
    if (leaves_out(sink, screen))
        return;
    series->compared++;
    golden_check(series->site, screen, series->pattern, series->options);
}

bool golden_fail_if_silent(struct call_site *site, const struct timing *timing)
{
    struct text words = {0};
    bool is_silent =
        timing->silent_clocks && timing_departs(timing, NULL, DEPARTURE_SILENCE, &words);
    if (is_silent)
        site_error(site, "%s", words.data);
    text_free(&words);
    return is_silent;
}

static void on_timing(struct sink *sink, const struct timing *timing)
{
    struct series *series = (struct series *)sink;
    if (!series->has_stopped)
        series->has_stopped = golden_fail_if_silent(series->site, timing);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    const struct series *series = (struct series *)sink;
    long long frames = screen->frames, length = golden_series_length(series->pattern);
    /* With frames=, the user means to compare only the first few goldens. A short input script does
     * not show that intent. */
    bool is_bounded = screen->run->plan.frames > 0;
    if (frames == 0)
        screen_fail_empty(screen, series->site, "no frame was compared");
    else if (series->compared == 0 && !screen->is_explained)
        site_error(series->site, "no frame was compared: +gamevpi.skip= leaves out all %lld",
                   frames);
    else if (frames < length && !is_bounded && !screen->is_explained)
        site_error(series->site,
                   "the run ended after %lld frames, and the series has %lld\nto compare only the "
                   "first few, add +gamevpi.frames=N",
                   frames, length);
}

void golden_watch(struct call_site *site, struct screen *screen, const char *pattern,
                  const struct options *options)
{
    if (!screen_takes_palette(screen, site, option_palette(options)))
        return;
    struct series *series = RUN_NEW(site->run, struct series);
    *series = (struct series){
        {.frame = on_frame, .timing = on_timing, .close = on_close, .leaves_out = leaves_out},
        site,
        pattern,
        options};
    screen_add_sink(screen, &series->sink);
}
