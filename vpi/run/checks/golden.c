#include "run/checks/golden.h"

#include <stdlib.h>

#include "base/number.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "run/checks/golden_updates.h"
#include "run/checks/mismatch.h"
#include "run/files.h"

struct comparison {
    struct call_site *site;
    struct check *check;
    const char *path;
    const struct options *options;
    const struct frame *whole, *actual; /* the frame, and the crop of it that is compared */
    struct frame *expected;             /* NULL if it could not be read */
    struct error why_unread;
    struct allowance allowance;
    bool is_series, same_size, pixels_match;
    const char *pattern;
    const struct frame *captured; /* the picture without a strip; NULL unless it comes from pins */
    struct screen *screen;
    struct difference difference;
    struct text raster_differences; /* a line for each */
};

static void fail(const struct comparison *it, const char *kind, struct text *text)
{
    check_fail(it->site, it->check,
               &(struct failure){kind, text_string(text), .place = it->difference.bounds});
    text_free(text);
}

static void describe_cause(struct text *cause, const struct comparison *it)
{
    const struct raster *raster = &it->whole->raster;
    if (it->actual != it->whole &&
        difference_is_allowed(compare_frames(it->expected, it->whole, &it->allowance), it->options))
        text_add(cause,
                 "another tool wrote the golden, so it is compared in the standard crop; it "
                 "would match in the picture's own, so to compare that, give +gamevpi.origin=%d,%d",
                 raster->origin_x, raster->origin_y);
    else
        compare_explain(it->expected, it->actual, &it->allowance, cause);
}

static void add_advice(struct text *text, const struct comparison *it)
{
    text_add(text, "%s", text_string(&it->raster_differences));
    if (it->site->run->marking) /* a student has no say in the goldens */
        return;
    text_add(
        text, "\n%s",
        option_is_on(&it->site->run->plusargs, OPT_UPDATE)
            ? "another frame of this run uses the same golden: give each its own name, or use %d"
            : "if the change is meant, run again with +gamevpi.update");
    if (it->site->golden_reached > 0 &&
        it->site->golden_reached + 1 == golden_series_length(it->pattern))
        text_add(text,
                 "\nthe run is early, and has passed the last golden; +gamevpi.frames=%lld ends it "
                 "there",
                 (long long)it->whole->number);
}

static struct mismatch as_mismatch(const struct comparison *it)
{
    bool is_shifted = it->actual != it->whole;
    return (struct mismatch){.site = it->site,
                             .check = it->check,
                             .screen = it->screen,
                             .expected = it->expected,
                             .actual = it->actual,
                             .allowance = &it->allowance,
                             .difference = it->difference,
                             .name = it->path,
                             .captured = it->captured,
                             .dx = is_shifted ? it->whole->standard_dx : 0,
                             .dy = is_shifted ? it->whole->standard_dy : 0};
}

static void fail_as_mismatch(const struct comparison *it)
{
    struct mismatch mismatch = as_mismatch(it);
    struct text cause = {0}, advice = {0};
    if (mismatch_will_be_printed(&mismatch)) {
        describe_cause(&cause, it);
        add_advice(&advice, it);
    }
    mismatch.cause = text_string(&cause);
    mismatch.advice = text_string(&advice);
    mismatch_fail(&mismatch);
    text_free(&cause);
    text_free(&advice);
}

static void fail_as_other_raster(const struct comparison *it)
{
    struct text text = {0};
    text_add(&text, "frame %lld has the pixels of %s, but its sync timing is different",
             (long long)it->actual->number, it->path);
    add_advice(&text, it);
    if (!it->site->run->marking)
        text_add(&text, "; +gamevpi.raster=ignore compares pixels alone");
    fail(it, "raster", &text);
}

static void fail_as_unread(const struct comparison *it)
{
    struct text text = {0};
    text_add(&text, "%s", it->why_unread.message);
    if (!it->site->run->marking)
        text_add(&text,
                 "\nif the frame is right, run again with +gamevpi.update to make it the golden");
    if (check_will_report(it->site, it->check, "unread"))
        failure_add_picture(&text, it->site, "actual", it->actual->number, it->actual);
    fail(it, "unread", &text);
}

static void describe_change(struct text *text, const struct comparison *it)
{
    if (it->pixels_match)
        text_add(text,
                 it->raster_differences.length ? "its raster changed" : "its raster was added");
    else if (it->same_size)
        text_add(text, "%d pixel%s changed", it->difference.count, plural(it->difference.count));
    else if (it->expected)
        text_add(text, "it was %dx%d", it->expected->width, it->expected->height);
    else
        text_add(text, "%s", file_exists(it->path) ? "it was unreadable" : "new");
}

static struct allowance allowance_for(const struct comparison *it, const struct frame *golden,
                                      struct box *ignored)
{
    return allowance_read(it->options, golden ? golden->filling : (struct box){0}, it->whole,
                          ignored);
}

/* Pixels that pass are kept as the golden has them. What is X under ignore= is stored as black. */
static void update(const struct comparison *it)
{
    struct frame *stored = frame_copy(it->pixels_match ? it->expected : it->whole);
    stored->raster = it->whole->raster;
    if (!it->pixels_match)
        stored->filling = frame_find_filling(it->whole);
    for (int i = 0; i < frame_area(stored); i++)
        if (!pixel_is_known(stored->pixels[i]))
            stored->pixels[i] = 0;
    struct box ignored[MAX_IGNORED];
    struct allowance allowance = allowance_for(it, stored, ignored);
    struct difference difference = compare_frames(stored, it->whole, &allowance);
    struct text text = {0};
    struct error error;
    if (difference.undefined) {
        text_add(&text,
                 "%s is not updated: %d pixel%s of frame %lld %s X or never written, first (%d,%d)",
                 it->path, difference.count, plural(difference.count), (long long)it->whole->number,
                 difference.count == 1 ? "is" : "are", difference.first % stored->width,
                 difference.first / stored->width);
        if (check_will_report(it->site, it->check, "undefined"))
            failure_add_picture(&text, it->site, "actual", it->whole->number, it->whole);
        fail(it, "undefined", &text);
    } else {
        describe_change(&text, it);
        bool is_suspect = it->is_series && !file_exists(it->path) &&
                          frame_count(stored, 0, NULL) == frame_area(stored) &&
                          !option_is(&it->site->run->plusargs, OPT_BLACK, "allow");
        if (golden_update(it->site, it->path, stored, text.data, is_suspect, &error))
            check_pass(it->site, it->check);
        else
            site_error(it->site, "%s", error.message);
        text_free(&text);
    }
    frame_free(stored);
}

static void give_verdict(struct comparison *it)
{
    struct run *run = it->site->run;
    const struct frame *expected = it->expected;
    bool is_updating =
        option_is_on(&run->plusargs, OPT_UPDATE) && !golden_is_settled(run, it->path);
    it->same_size = expected && frame_same_size(expected, it->actual);
    if (it->same_size)
        it->difference = compare_frames(expected, it->actual, &it->allowance);
    it->pixels_match = it->same_size && difference_is_allowed(it->difference, it->options);
    bool matches = it->pixels_match && !it->raster_differences.length;
    bool lacks_raster =
        matches && !expected->is_foreign && raster_adds_to(&expected->raster, &it->whole->raster);

    struct mismatch mismatch = as_mismatch(it);
    if (expected && !mismatch_is_possible(&mismatch, it->options))
        return;
    if (expected)
        mismatch_count_pixels(&mismatch);
    if (is_updating && (!matches || lacks_raster)) {
        update(it);
    } else if (matches) {
        if (is_updating)
            golden_settle(run, it->path);
        check_pass(it->site, it->check);
    } else if (it->pixels_match) {
        fail_as_other_raster(it);
    } else if (expected) {
        fail_as_mismatch(it);
    } else {
        fail_as_unread(it);
    }
}

/* The golden's raster may be counted in the clock pin's cycles, as under plain vvp, while this run
 * counts those of a divided pixel clock. */
static void compare_rasters(struct comparison *it)
{
    struct raster golden = it->expected->raster;
    if (it->site->run->samples_inner_clock)
        golden = raster_in_divided_clock(golden, it->whole->raster.clocks_per_pixel);
    raster_compare(&golden, &it->whole->raster, &it->raster_differences);
}

static void compare(struct comparison *it)
{
    const struct frame *frame = it->whole;
    const struct options *options = it->options;
    struct box ignored[MAX_IGNORED];
    it->expected = golden_read(it->site->run, it->path, &it->why_unread);
    it->allowance = allowance_for(it, it->expected, ignored);
    if (it->expected && !option_is(options, OPT_RASTER, "ignore") &&
        !option_is(&it->site->run->plusargs, OPT_RASTER, "ignore"))
        compare_rasters(it);

    /* Tiny Tapeout's own test crops by the standard porches, wherever the picture lies. */
    struct frame *standard = NULL;
    if (it->expected && it->expected->is_foreign && (frame->standard_dx || frame->standard_dy) &&
        frame_same_size(it->expected, frame)) {
        standard = frame_shifted(frame, frame->standard_dx, frame->standard_dy);
        it->actual = standard;
        site_note(it->site, "%s is from another tool, so it is compared in the standard crop",
                  it->path);
    }
    give_verdict(it);
    frame_free(standard);
    frame_free(it->expected);
    text_free(&it->raster_differences);
}

static bool frame_matches(struct comparison it, const char *path)
{
    struct box ignored[MAX_IGNORED];
    struct frame *golden =
        file_exists(path) ? golden_read(it.site->run, path, &it.why_unread) : NULL;
    struct allowance allowance = allowance_for(&it, golden, ignored);
    bool matches = golden && frame_same_size(golden, it.whole) &&
                   difference_is_allowed(compare_frames(golden, it.whole, &allowance), it.options);
    frame_free(golden);
    return matches;
}

/* Under slack=, a frame is compared with the first golden within reach that it matches, and the
 * series never goes back. Returns that one's number, or the frame's own if there is none. */
static int64_t choose_golden(const struct comparison *it)
{
    struct call_site *site = it->site;
    int64_t own = it->whole->number, slack = option_number(it->options, OPT_SLACK, 0);
    if (!slack || !path_is_pattern(it->pattern) || option_is_on(&site->run->plusargs, OPT_UPDATE))
        return own;
    for (int64_t number = max64(own - slack, site->golden_reached); number <= own + slack;
         number++) {
        char *path = path_with_number(it->pattern, number);
        bool matches = frame_matches(*it, path);
        free(path);
        if (matches) {
            site->golden_reached = number;
            return number;
        }
    }
    return max64(own, site->golden_reached);
}

void golden_check(struct call_site *site, struct screen *screen, const char *pattern,
                  const struct options *options)
{
    if (!string_ends_with(pattern, ".png")) {
        site_error(site, "a golden is a PNG, so its name must end in .png, unlike \"%s\"", pattern);
        return;
    }
    const struct frame *picture = screen_frame_to_check(screen, site, option_palette(options));
    const struct frame *frame = screen_as_saved(screen, picture);
    /* A twin's frames are compared with the run's instead. */
    if (!frame || (site->run->purpose == FOR_TWIN && screen->latest))
        return;
    struct comparison it = {.site = site,
                            .options = options,
                            .whole = frame,
                            .actual = frame,
                            .pattern = pattern,
                            .is_series = path_is_pattern(pattern) || !site->place.file,
                            .captured = screen->source->scope ? picture : NULL,
                            .screen = screen};
    char *path = path_with_number(pattern, choose_golden(&it));
    it.path = path;
    if (files_reserve(site->run, path, READ_AS_GOLDEN, &it.why_unread)) {
        it.check = site_check(site, path);
        it.check->result.signals = screen->source->signals;
        compare(&it);
    } else {
        site_error(site, "%s", it.why_unread.message);
    }
    free(path);
}
