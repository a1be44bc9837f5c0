#include "run/checks/golden.h"

#include <stdlib.h>

#include "base/number.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "picture/compare.h"
#include "run/checks/golden_updates.h"
#include "run/files.h"
#include "run/outputs/gallery.h"

enum { MAX_IGNORED = OPTIONS_MAX_REPEATS + 2 };

struct comparison {
    struct call_site *site;
    struct check *check;
    const char *path;
    const struct options *options;
    const struct frame *whole, *actual; /* the frame, and the crop of it that is compared */
    struct frame *expected;             /* NULL if it could not be read */
    struct error why_unread;
    struct leeway leeway;
    int64_t max_pixels;
    bool is_series, same_size, pixels_match;
    const char *pattern;
    const struct frame
        *explainable; /* the picture without a strip, if it is captured from signals */
    struct screen *screen;
    struct difference difference;
    struct text raster_differences; /* a line for each */
};

static void fail(const struct comparison *it, const char *kind, struct text *text,
                 const uint64_t *time)
{
    check_fail(
        it->site, it->check,
        &(struct failure){kind, text_string(text), .time = time, .place = it->difference.bounds});
    text_free(text);
}

static bool is_allowed(const struct comparison *it, struct difference difference)
{
    return difference.count <= it->max_pixels && !difference.undefined;
}

static void describe_difference(struct text *text, const struct comparison *it)
{
    const struct difference *difference = &it->difference;
    int first = difference->first;
    text_add(text, "%d pixel%s of frame %lld differ%s from %s, within x %d..%d, y %d..%d",
             difference->count, plural(difference->count), (long long)it->actual->number,
             difference->count == 1 ? "s" : "", it->path, difference->bounds.x,
             difference->bounds.x + difference->bounds.width - 1, difference->bounds.y,
             difference->bounds.y + difference->bounds.height - 1);
    text_add(text, "\nfirst: (%d,%d) is %s, expected %s; it was drawn at ",
             first % it->actual->width, first / it->actual->width,
             pixel_name(it->actual->pixels[first]).text,
             pixel_name(it->expected->pixels[first]).text);
    results_add_time(text, &it->site->run->results, frame_time_of(it->actual, first));
    if (difference->undefined)
        text_add(text, "\n%d of them are X or never written, which no allowance covers",
                 difference->undefined);
}

static void describe_cause(struct text *text, const struct comparison *it)
{
    const struct raster *raster = &it->whole->raster;
    struct text cause = {0};
    if (it->actual != it->whole &&
        is_allowed(it, compare_frames(it->expected, it->whole, &it->leeway)))
        text_add(&cause,
                 "another tool wrote the golden, so it is compared in the standard crop; it "
                 "would match in the picture's own, which origin=%d,%d asks for",
                 raster->origin_x, raster->origin_y);
    else
        compare_explain(it->expected, it->actual, &it->leeway, &cause);
    if (cause.length)
        text_add(text, "\nlikely cause: %s", cause.data);
    text_free(&cause);
}

static void add_advice(struct text *text, const struct comparison *it)
{
    text_add(text, "%s\n%s", text_string(&it->raster_differences),
             option_is_on(&it->site->run->plusargs, OPT_UPDATE)
                 ? "another frame of this run has that golden: give each its own name, or use %d"
                 : "if the change is meant, run again with +gamevpi.update");
    if (it->site->golden_reached > 0 &&
        it->site->golden_reached + 1 == golden_series_length(it->pattern))
        text_add(text,
                 "\nthe run is early, and has passed the last golden; +gamevpi.frames=%lld ends it "
                 "there",
                 (long long)it->whole->number);
}

static void explain_first_pixel(struct text *text, const struct comparison *it)
{
    const struct frame *whole = it->whole;
    bool is_shifted = it->actual != whole;
    int x = it->difference.first % whole->width - is_shifted * whole->standard_dx;
    int y = it->difference.first / whole->width - is_shifted * whole->standard_dy;
    if (!frame_contains(it->explainable, x, y))
        return;
    gallery_keep_cause(it->screen, &it->check->result, frame_pixel_at(it->explainable, x, y));
    if (!option_given(&it->site->run->plusargs, OPT_EXPLAIN))
        text_add(text, "\nto see why: %s +gamevpi.skip=%lld +gamevpi.explain=%d,%d",
                 it->site->run->command, (long long)whole->number, x, y);
}

static void fail_as_mismatch(const struct comparison *it)
{
    const struct frame *actual = it->actual, *expected = it->expected;
    uint64_t time = it->same_size ? frame_time_of(actual, it->difference.first) : actual->time;
    struct text text = {0};
    if (check_will_tell(it->site, it->check, "mismatch")) {
        if (it->same_size)
            describe_difference(&text, it);
        else
            text_add(&text, "another size: frame %lld is %dx%d, and %s is %dx%d",
                     (long long)actual->number, actual->width, actual->height, it->path,
                     expected->width, expected->height);
        describe_cause(&text, it);
        add_advice(&text, it);
        struct frame *sheet = compare_picture(expected, actual, &it->leeway);
        failure_add_picture(&text, it->site, "picture", actual->number, sheet);
        frame_free(sheet);
        if (it->same_size && it->explainable)
            explain_first_pixel(&text, it);
    }
    gallery_keep_mismatch(it->site->run, &it->check->result, expected, actual,
                          it->same_size ? &it->difference : NULL, &it->leeway);
    fail(it, "mismatch", &text, &time);
}

static void fail_as_other_raster(const struct comparison *it)
{
    struct text text = {0};
    text_add(&text, "frame %lld has the pixels of %s, but not its raster",
             (long long)it->actual->number, it->path);
    add_advice(&text, it);
    text_add(&text, "; raster=ignore compares pixels alone");
    fail(it, "raster", &text, NULL);
}

static void fail_as_unread(const struct comparison *it)
{
    struct text text = {0};
    text_add(&text,
             "%s\nif the frame is right, run again with +gamevpi.update to make it the golden",
             it->why_unread.message);
    if (check_will_tell(it->site, it->check, "unread"))
        failure_add_picture(&text, it->site, "actual", it->actual->number, it->actual);
    fail(it, "unread", &text, NULL);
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

/* A golden that was written while a pipeline filled ignores the pixels that were X then. This
 * frame's filling pixels are ignored too, since one simulator may find more X there than
 * another. */
static struct leeway leeway_for(const struct comparison *it, const struct frame *golden,
                                struct box *ignored)
{
    struct leeway leeway = {(int)option_number(it->options, OPT_TOLERANCE, 0), ignored, 0};
    for (const struct option_value *box = NULL; (box = option_next(it->options, OPT_IGNORE, box));)
        ignored[leeway.ignored_count++] = (struct box){(int)box->numbers[0], (int)box->numbers[1],
                                                       (int)box->numbers[2], (int)box->numbers[3]};
    if (golden && golden->filling.width && it->whole->number == 0) {
        ignored[leeway.ignored_count++] = golden->filling;
        ignored[leeway.ignored_count++] = frame_find_filling(it->whole);
    }
    return leeway;
}

/* Pixels that pass are kept as the golden has them. What is X under ignore= is stored as black. */
static void update(const struct comparison *it)
{
    struct frame *stored = frame_copy(it->pixels_match ? it->expected : it->whole);
    stored->raster = it->whole->raster;
    stored->filling = it->pixels_match ? stored->filling : frame_find_filling(it->whole);
    for (int i = 0; i < frame_area(stored); i++)
        if (!pixel_is_known(stored->pixels[i]))
            stored->pixels[i] = 0;
    struct box ignored[MAX_IGNORED];
    struct leeway leeway = leeway_for(it, stored, ignored);
    struct difference difference = compare_frames(stored, it->whole, &leeway);
    struct text text = {0};
    struct error error;
    if (difference.undefined) {
        text_add(
            &text,
            "%s is not updated: %d pixel%s of frame %lld are X or never written, first (%d,%d)",
            it->path, difference.count, plural(difference.count), (long long)it->whole->number,
            difference.first % stored->width, difference.first / stored->width);
        if (check_will_tell(it->site, it->check, "undefined"))
            failure_add_picture(&text, it->site, "actual", it->whole->number, it->whole);
        fail(it, "undefined", &text, NULL);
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

static void judge(struct comparison *it)
{
    struct run *run = it->site->run;
    const struct frame *expected = it->expected;
    bool is_updating =
        option_is_on(&run->plusargs, OPT_UPDATE) && !golden_is_settled(run, it->path);
    it->same_size = expected && frame_same_size(expected, it->actual);
    if (it->same_size)
        it->difference = compare_frames(expected, it->actual, &it->leeway);
    it->pixels_match = it->same_size && is_allowed(it, it->difference);
    bool matches = it->pixels_match && !it->raster_differences.length;
    bool lacks_raster =
        matches && !expected->is_foreign && raster_adds_to(&expected->raster, &it->whole->raster);

    if (it->same_size && it->difference.compared <= it->max_pixels) {
        site_error(it->site,
                   "the check cannot fail: ignore= and max_pixels= cover the whole frame");
    } else if (is_updating && (!matches || lacks_raster)) {
        update(it);
    } else if (matches) {
        if (is_updating)
            golden_settle(run, it->path);
        check_pass(it->site, it->check);
    } else if (it->pixels_match) {
        fail_as_other_raster(it);
    } else {
        (expected ? fail_as_mismatch : fail_as_unread)(it);
    }
}

/* A golden may be from a run that counted the clock pin, as one under plain vvp may. */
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
    it->leeway = leeway_for(it, it->expected, ignored);
    it->max_pixels = option_number(options, OPT_MAX_PIXELS, 0);
    if (it->expected && !option_is(options, OPT_RASTER, "ignore") &&
        !option_is(&it->site->run->plusargs, OPT_RASTER, "ignore"))
        compare_rasters(it);

    /* Tiny Tapeout's own test crops by the standard porches, wherever the picture lies. */
    struct frame *standard = NULL;
    if (it->expected && it->expected->is_foreign && (frame->standard_dx || frame->standard_dy) &&
        frame_same_size(it->expected, frame)) {
        it->actual = standard = frame_shifted(frame, frame->standard_dx, frame->standard_dy);
        site_note(it->site, "%s is from another tool, so it is compared in the standard crop",
                  it->path);
    }
    judge(it);
    frame_free(standard);
    frame_free(it->expected);
    text_free(&it->raster_differences);
}

static bool frame_matches(struct comparison it, const char *path)
{
    struct box ignored[MAX_IGNORED];
    struct frame *golden =
        file_exists(path) ? golden_read(it.site->run, path, &it.why_unread) : NULL;
    struct leeway leeway = leeway_for(&it, golden, ignored);
    it.max_pixels = option_number(it.options, OPT_MAX_PIXELS, 0);
    bool matches = golden && frame_same_size(golden, it.whole) &&
                   is_allowed(&it, compare_frames(golden, it.whole, &leeway));
    frame_free(golden);
    return matches;
}

/* Under slack=, a frame is compared with the first golden within reach that it matches, and the
 * series never goes back. Returns that one's number, or the frame's own if there is none. */
static int64_t choose_golden(const struct comparison *it, const char *pattern)
{
    struct call_site *site = it->site;
    int64_t own = it->whole->number, slack = option_number(it->options, OPT_SLACK, 0);
    if (!slack || !path_is_pattern(pattern) || option_is_on(&site->run->plusargs, OPT_UPDATE))
        return own;
    for (int64_t number = max64(own - slack, site->golden_reached); number <= own + slack;
         number++) {
        char *path = path_with_number(pattern, number);
        bool matches = frame_matches(*it, path);
        free(path);
        if (matches)
            return site->golden_reached = number;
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
    const struct frame *picture = screen_judge(screen, site, option_palette(options)),
                       *frame = screen_as_saved(screen, picture);
    /* A twin's frames are compared with the run's instead. */
    if (!frame || (site->run->purpose == FOR_TWIN && screen->latest))
        return;
    struct comparison it = {.site = site,
                            .options = options,
                            .whole = frame,
                            .actual = frame,
                            .pattern = pattern,
                            .is_series = path_is_pattern(pattern) || !site->place.file,
                            .explainable = screen->source->scope ? picture : NULL,
                            .screen = screen};
    int64_t number = choose_golden(&it, pattern);
    char *path = path_with_number(pattern, number);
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
