#include "run/golden.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/file.h"
#include "io/png_file.h"
#include "picture/compare.h"
#include "run/log.h"
#include "run/reports.h"
#include "run/run.h"

struct comparison {
    struct site *site;
    struct check *check;
    const char *path;
    bool existed;
    const struct frame *whole, *actual; /* the frame, and the crop of it that is compared */
    struct frame *expected;             /* NULL if it could not be read */
    struct error why_unread;
    struct leeway leeway;
    bool same_size;
    struct difference difference;
};

/* The goldens that +gamevpi.update has passed or written, so that no two frames fight over one. */
static char **settled;
static int settled_count;

static bool is_settled(const char *path)
{
    for (int i = settled_count - 1; i >= 0; i--)
        if (strcmp(settled[i], path) == 0)
            return true;
    return false;
}

static void settle(const char *path)
{
    GROW(settled, settled_count);
    settled[settled_count++] = memory_copy_string(path);
}

static void fail(const struct comparison *it, const char *kind, struct text *text,
                 const uint64_t *time)
{
    check_fail(it->site, it->check, &(struct failure){kind, text_string(text), .time = time});
    text_free(text);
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
    results_add_time(text, &run.results, frame_time_of(it->actual, first));
    if (difference->undefined)
        text_add(text, "\n%d of them are X or never written, which no allowance covers",
                 difference->undefined);
}

static void fail_as_mismatch(const struct comparison *it)
{
    const struct frame *actual = it->actual, *expected = it->expected;
    uint64_t time = it->same_size ? frame_time_of(actual, it->difference.first) : actual->time;
    struct text text = {0}, cause = {0};
    if (check_will_tell(it->site, it->check, "mismatch")) {
        if (it->same_size)
            describe_difference(&text, it);
        else
            text_add(&text, "another size: frame %lld is %dx%d, and %s is %dx%d",
                     (long long)actual->number, actual->width, actual->height, it->path,
                     expected->width, expected->height);
        compare_explain(expected, actual, &it->leeway, &cause);
        if (cause.length)
            text_add(&text, "\nlikely cause: %s", cause.data);
        text_add(
            &text, "\n%s",
            option_is_on(&run.plusargs, OPT_UPDATE)
                ? "another frame of this run has that golden: give each its own name, or use %d"
                : "if the change is meant, run again with +gamevpi.update");
        struct frame *sheet = compare_picture(expected, actual, &it->leeway);
        failure_add_picture(&text, it->site, "picture", actual->number, sheet);
        frame_free(sheet);
        reports_keep_mismatch(&it->check->result, expected, actual);
    }
    text_free(&cause);
    fail(it, "mismatch", &text, &time);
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

static void update(const struct comparison *it)
{
    /* What is X under ignore= is stored as black. */
    struct frame *stored = frame_copy(it->whole);
    for (int i = 0; i < frame_area(stored); i++)
        if (!pixel_is_known(stored->pixels[i]))
            stored->pixels[i] = 0;
    struct difference undefined = compare_frames(stored, it->whole, &it->leeway);
    struct text text = {0};
    struct error error;
    if (undefined.count) {
        text_add(
            &text,
            "%s is not updated: %d pixel%s of frame %lld are X or never written, first (%d,%d)",
            it->path, undefined.count, plural(undefined.count), (long long)stored->number,
            undefined.first % stored->width, undefined.first / stored->width);
        if (check_will_tell(it->site, it->check, "undefined"))
            failure_add_picture(&text, it->site, "actual", stored->number, it->whole);
        fail(it, "undefined", &text, NULL);
    } else if (!png_file_write(it->path, stored, &error)) {
        site_error(it->site, "%s", error.message);
    } else {
        if (it->same_size)
            text_add(&text, "%d pixel%s changed", it->difference.count,
                     plural(it->difference.count));
        else if (it->expected)
            text_add(&text, "it was %dx%d", it->expected->width, it->expected->height);
        else
            text_add(&text, "%s", it->existed ? "it was unreadable" : "new");
        log_always("gamevpi: updated %s (%s)", it->path, text.data);
        text_free(&text);
        settle(it->path);
        check_pass(it->check);
    }
    frame_free(stored);
}

static void judge(struct comparison *it, int64_t max_pixels)
{
    const struct frame *actual = it->actual, *expected = it->expected;
    bool is_updating = option_is_on(&run.plusargs, OPT_UPDATE) && !is_settled(it->path);
    it->same_size = expected && frame_same_size(expected, actual);
    if (it->same_size)
        it->difference = compare_frames(expected, actual, &it->leeway);

    if (it->same_size && it->difference.compared <= max_pixels) {
        site_error(it->site,
                   "the check cannot fail: ignore= and max_pixels= cover the whole frame");
    } else if (it->same_size && it->difference.count <= max_pixels && !it->difference.undefined) {
        if (is_updating)
            settle(it->path);
        check_pass(it->check);
    } else if (is_updating) {
        update(it);
    } else if (expected) {
        fail_as_mismatch(it);
    } else {
        fail_as_unread(it);
    }
}

/* Tiny Tapeout's own test crops by the standard porches, which cuts the first column off a picture
 * that starts a clock early. Returns the frame cropped so, if the golden is more like that. */
static struct frame *crop_like_reference(const struct comparison *it)
{
    const struct frame *actual = it->actual, *expected = it->expected;
    if (!expected || !expected->is_foreign || !actual->standard_dx ||
        !frame_same_size(expected, actual))
        return NULL;
    struct frame *cropped = frame_shifted(actual, actual->standard_dx);
    if (compare_frames(expected, cropped, &it->leeway).count <
        compare_frames(expected, actual, &it->leeway).count)
        return cropped;
    frame_free(cropped);
    return NULL;
}

void golden_check(struct site *site, const struct screen *screen, const struct frame *frame,
                  const char *pattern, const struct options *options)
{
    if (!string_ends_with(pattern, ".png")) { /* so that update never overwrites a source file */
        site_error(site, "a golden is a PNG, so its name must end in .png, unlike \"%s\"", pattern);
        return;
    }
    char *path = path_with_number(pattern, frame->number);
    struct comparison it = {.site = site,
                            .check = site_check(site, path),
                            .path = path,
                            .existed = file_exists(path),
                            .whole = frame,
                            .actual = frame,
                            .leeway = {(int)option_number(options, OPT_TOLERANCE, 0),
                                       options->ignored, options->ignored_count}};
    it.check->result.signals = screen->signals;
    it.expected = png_file_read(path, &it.why_unread);
    struct frame *cropped = screen->is_tiny_vga ? crop_like_reference(&it) : NULL;
    if (cropped) {
        site_note(site, "%s is cropped by the standard porches, and so compared", path);
        it.actual = cropped;
    }
    judge(&it, option_number(options, OPT_MAX_PIXELS, 0));
    frame_free(cropped);
    frame_free(it.expected);
    free(path);
}

struct series {
    struct sink sink;
    struct site *site;
    const char *pattern;
    const struct options *options;
};

static void on_frame(struct sink *sink, struct screen *screen)
{
    const struct series *series = (struct series *)sink;
    golden_check(series->site, screen, screen_picture(screen, option_palette(series->options)),
                 series->pattern, series->options);
}

static void on_close(struct sink *sink, struct screen *screen)
{
    const struct series *series = (struct series *)sink;
    int64_t goldens = golden_count_series(series->pattern);
    if (screen->frames == 0)
        screen_fail_empty(screen, series->site, "no frame was compared");
    else if (screen->frames < goldens && !screen->limit && !screen->is_explained && !run.signal)
        site_error(series->site,
                   "the run ended after %lld frames, and the series has %lld\nto compare only the "
                   "first few, add +gamevpi.frames=N",
                   (long long)screen->frames, (long long)goldens);
}

void golden_watch(struct site *site, struct screen *screen, const char *pattern,
                  const struct options *options)
{
    if (!screen_takes_palette(screen, site, options))
        return;
    struct series *series = NEW(struct series);
    *series = (struct series){{.frame = on_frame, .close = on_close}, site, pattern, options};
    screen_add_sink(screen, &series->sink);
}

int64_t golden_count_series(const char *pattern)
{
    int64_t count = 0;
    for (bool exists = path_is_pattern(pattern); exists; count += exists) {
        char *path = path_with_number(pattern, count);
        exists = file_exists(path);
        free(path);
    }
    return count;
}
