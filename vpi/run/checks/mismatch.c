#include "run/checks/mismatch.h"

#include "run/outputs/gallery.h"

static const char kind[] = "mismatch";

struct allowance allowance_read(const struct options *options, struct box filling,
                                const struct frame *actual, struct box *ignored)
{
    struct allowance allowance = {(int)option_number(options, OPT_TOLERANCE, 0), ignored, 0};
    for (const struct option_value *box = NULL; (box = option_next(options, OPT_IGNORE, box));)
        ignored[allowance.ignored_count++] = (struct box){
            (int)box->numbers[0], (int)box->numbers[1], (int)box->numbers[2], (int)box->numbers[3]};
    /* One simulator may find more X there than another. */
    if (filling.width && actual->number == 0) {
        ignored[allowance.ignored_count++] = filling;
        ignored[allowance.ignored_count++] = frame_find_filling(actual);
    }
    return allowance;
}

bool difference_is_allowed(struct difference difference, const struct options *options)
{
    return difference.count <= option_number(options, OPT_MAX_PIXELS, 0) && !difference.undefined;
}

static bool is_of_one_size(const struct mismatch *it)
{
    return frame_same_size(it->expected, it->actual);
}

void mismatch_count_pixels(const struct mismatch *it)
{
    struct results *results = &it->site->run->results;
    int area = frame_area(it->expected);
    results->compared_pixels += is_of_one_size(it) ? it->difference.compared : area;
    results->wrong_pixels += is_of_one_size(it) ? it->difference.count : area;
}

bool mismatch_is_possible(const struct mismatch *it, const struct options *options)
{
    if (!is_of_one_size(it) || it->difference.compared > option_number(options, OPT_MAX_PIXELS, 0))
        return true;
    site_error(it->site, "the check cannot fail: ignore= and max_pixels= cover the whole frame");
    return false;
}

bool mismatch_will_be_printed(const struct mismatch *it)
{
    return check_will_report(it->site, it->check, kind);
}

static void describe_difference(struct text *text, const struct mismatch *it)
{
    const struct difference *difference = &it->difference;
    int first = difference->first;
    text_add(text, "%d pixel%s of frame %lld differ%s from %s, within x %d..%d, y %d..%d",
             difference->count, plural(difference->count), (long long)it->actual->number,
             difference->count == 1 ? "s" : "", it->name, difference->bounds.x,
             difference->bounds.x + difference->bounds.width - 1, difference->bounds.y,
             difference->bounds.y + difference->bounds.height - 1);
    text_add(text, "\nfirst: (%d,%d) is %s, expected %s; it was drawn at ",
             first % it->actual->width, first / it->actual->width,
             pixel_name(it->actual->pixels[first]).text,
             pixel_name(it->expected->pixels[first]).text);
    results_add_time(text, &it->site->run->results, frame_time_of(it->actual, first));
    if (difference->undefined)
        text_add(
            text,
            "\n%d of them are X or never written, which tolerance= and max_pixels= do not excuse",
            difference->undefined);
}

static void explain_first_pixel(struct text *text, const struct mismatch *it)
{
    int x = it->difference.first % it->actual->width - it->dx;
    int y = it->difference.first / it->actual->width - it->dy;
    if (!frame_contains(it->captured, x, y))
        return;
    gallery_keep_cause(it->screen, &it->check->result, frame_pixel_at(it->captured, x, y));
    if (!option_given(&it->site->run->plusargs, OPT_EXPLAIN))
        text_add(text, "\nto see why: %s +gamevpi.skip=%lld +gamevpi.explain=%d,%d",
                 it->site->run->command, (long long)it->actual->number, x, y);
}

static void describe(struct text *text, const struct mismatch *it)
{
    const struct frame *actual = it->actual, *expected = it->expected;
    if (is_of_one_size(it))
        describe_difference(text, it);
    else
        text_add(text, "another size: frame %lld is %dx%d, and %s is %dx%d",
                 (long long)actual->number, actual->width, actual->height, it->name,
                 expected->width, expected->height);
    if (*it->cause)
        text_add(text, "\nlikely cause: %s", it->cause);
    text_add(text, "%s", it->advice);
    struct frame *sheet = compare_picture(expected, actual, it->allowance);
    failure_add_picture(text, it->site, "picture", actual->number, sheet);
    frame_free(sheet);
    if (is_of_one_size(it) && it->captured)
        explain_first_pixel(text, it);
}

void mismatch_fail(const struct mismatch *it)
{
    const struct difference *difference = is_of_one_size(it) ? &it->difference : NULL;
    uint64_t time = difference ? frame_time_of(it->actual, difference->first) : it->actual->time;
    struct text text = {0};
    if (mismatch_will_be_printed(it))
        describe(&text, it);
    gallery_keep_mismatch(it->site->run, &it->check->result, it->expected, it->actual, difference,
                          it->allowance);
    check_fail(it->site, it->check,
               &(struct failure){kind, text_string(&text), .time = &time,
                                 .place = difference ? difference->bounds : (struct box){0}});
    text_free(&text);
}
