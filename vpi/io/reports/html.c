#include "io/reports/html.h"

#include <string.h>

#include "io/media/png_file.h"
#include "io/reports/markup.h"

/* The Makefile makes these from the files in page/. */
extern const unsigned char report_html[], report_css[], report_js[], viewer_html[];

/* The limit for each of a snapshot's two lists of runs. */
enum { MAX_RUNS_BYTES = 400 << 10 };

static void add_times(struct text *times, const struct frame *frame)
{
    uint64_t previous = 0;
    for (int i = 0, area = frame_area(frame), stripe = 0; i < area;) {
        uint64_t step = frame_time_of(frame, i) - previous;
        int first = i;
        while (i < area && frame_time_of(frame, i) - previous == step) {
            while (stripe + 1 < frame->stripe_count && frame->stripes[stripe + 1].first <= i)
                stripe++;
            /* If the pixel's stripe has this step, the rest of it joins the run at once. */
            bool is_even = frame->stripe_count && frame->stripes[stripe].step == step;
            int stripe_end =
                stripe + 1 < frame->stripe_count ? frame->stripes[stripe + 1].first : area;
            int count = is_even ? stripe_end - i : 1;
            previous += (uint64_t)count * step;
            i += count;
        }
        text_add(times, "%s%d %lld", first ? " " : "", i - first, (long long)step);
        if (times->length > MAX_RUNS_BYTES) {
            text_free(times);
            return;
        }
    }
}

static void add_undefined(struct text *runs, const struct frame *frame)
{
    bool is_known = true;
    for (int i = 0, area = frame_area(frame); i < area; is_known = !is_known) {
        int first = i;
        while (i < area && pixel_is_known(frame->pixels[i]) == is_known)
            i++;
        text_add(runs, "%s%d", runs->length ? " " : "", i - first);
        if (runs->length > MAX_RUNS_BYTES) {
            runs->length = 0;
            text_add(runs, "all");
            return;
        }
    }
}

struct snapshot snapshot_take(const struct frame *frame)
{
    struct snapshot snapshot = {.number = frame->number,
                                .width = frame->width,
                                .height = frame->height,
                                .drawn_width = frame->has_strip ? frame->drawn.width : frame->width,
                                .drawn_height =
                                    frame->has_strip ? frame->drawn.height : frame->height};
    struct error ignored; /* encoding into memory fails only when that runs out */
    png_file_encode(frame, &snapshot.png, &ignored);
    add_times(&snapshot.times, frame);
    add_undefined(&snapshot.undefined, frame);
    return snapshot;
}

size_t snapshot_bytes(const struct snapshot *snapshot)
{
    return snapshot->png.length * 4 / 3 + snapshot->times.length + snapshot->undefined.length;
}

void snapshot_free(struct snapshot *snapshot)
{
    text_free(&snapshot->png);
    text_free(&snapshot->times);
    text_free(&snapshot->undefined);
}

static void add_element(struct text *page, const char *tag, const char *text)
{
    text_add(page, "<%s>", tag);
    markup_add_text(page, text);
    text_add(page, "</%s>\n", tag);
}

static void add_images(struct text *page, const struct snapshot *snapshots, int count)
{
    for (const struct snapshot *it = snapshots; it < snapshots + count; it++) {
        text_add(page,
                 "<img alt=\"frame %lld\" data-size=\"%d %d\" data-drawn=\"%d %d\" "
                 "data-number=\"%lld\" data-times=\"%s\" "
                 "data-undefined=\"%s\" src=\"data:image/png;base64,",
                 (long long)it->number, it->width, it->height, it->drawn_width, it->drawn_height,
                 (long long)it->number, text_string(&it->times), text_string(&it->undefined));
        markup_add_base64(page, &it->png);
        text_add(page, "\">\n");
    }
}

static void add_caption(struct text *page, const struct exhibit *it)
{
    long long frame = it->snapshots[it->kind == EXHIBIT_MISMATCH ? 0 : it->count - 1].number;
    text_add(page, "<figcaption>");
    if (it->caption)
        markup_add_text(page, it->caption);
    else if (it->wrong_pixels)
        text_add(page, "Frame %lld: %d pixel%s, inside the outline", frame, it->wrong_pixels,
                 it->wrong_pixels == 1 ? " differs" : "s differ");
    else
        text_add(page, "Frame %lld has another size", frame);
    if (it->kind == EXHIBIT_FAILURE && it->count > 1)
        text_add(page, " <small>with the frames that led up to it</small>");
    text_add(page, "</figcaption>\n");
}

static void add_exhibit(struct text *page, const struct exhibit *it)
{
    static const char *const classes[] = {"mismatch", "failure", "painting"};
    text_add(page, "<figure class=\"%s\" data-box=\"%d %d %d %d\">\n", classes[it->kind], it->x,
             it->y, it->width, it->height);
    add_caption(page, it);
    add_images(page, it->snapshots, it->count);
    text_add(page, "</figure>\n");
}

static void add_exhibits(struct text *page, const struct exhibit *first)
{
    for (const struct exhibit *it = first; it; it = it->next)
        add_exhibit(page, it);
}

/* The first picture comes before the messages, so that it is on the first screen. */
static void add_result(struct text *page, const struct result *result)
{
    static const char *const openings[] = {[OUTCOME_FAILED] = "<li class=\"failed\"><b>FAIL",
                                           [OUTCOME_SKIPPED] = "<li class=\"skipped\"><b>skip",
                                           [OUTCOME_PASSED] = "<li class=\"passed\"><b>pass"};
    struct text name = {0};
    result_add_name(&name, result);
    text_add(page, "%s</b> ", openings[result_outcome(result)]);
    add_element(page, "code", text_string(&name));
    text_free(&name);
    if (result->passes + result->failures > 1)
        text_add(page, "<small>%lld passed, %lld failed</small>\n", (long long)result->passes,
                 (long long)result->failures);
    if (result_outcome(result) == OUTCOME_SKIPPED)
        add_element(page, "small", result->skipped_because);
    if (result->exhibits)
        add_exhibit(page, result->exhibits);
    if (result->messages.length)
        add_element(page, "pre", result->messages.data);
    else if (result->failures)
        add_element(page, "small",
                    "Its message is left out: the log has as many as it takes from this call.");
    if (result->cause.length)
        add_element(page, "pre", result->cause.data);
    add_exhibits(page, result->exhibits ? result->exhibits->next : NULL);
    if (result->pictures_left_out)
        text_add(page, "<small>%lld picture%s left out, to keep this page small.</small>\n",
                 (long long)result->pictures_left_out,
                 result->pictures_left_out == 1 ? " is" : "s are");
    text_add(page, "</li>\n");
}

static void add_album(struct text *page, const struct album *album)
{
    text_add(page, "<h2>Screen ");
    add_element(page, "code", album->name);
    text_add(page, "<small>%d of %lld frames</small></h2>\n<figure class=\"film\">\n", album->count,
             (long long)album->frame_count);
    add_images(page, album->snapshots, album->count);
    text_add(page, "</figure>\n");
}

static const char *header_class_of(const struct results *results)
{
    if (results->failures)
        return "failed";
    return results->passes && !results->unfinished ? "passed" : "undecided";
}

static const char *verdict_of(const struct results *results)
{
    if (results->failures)
        return "FAIL";
    if (results->unfinished)
        return "UNFINISHED";
    return results->passes ? "PASS" : "NO CHECKS";
}

static void add_body(struct text *page, const struct results *results, const struct album *albums,
                     int album_count, const struct exhibit *paintings)
{
    text_add(page,
             "<header class=\"%s\" data-precision=\"%d\" data-clock=\"%llu\" data-unit=\"%llu\">\n",
             header_class_of(results), results->precision, (unsigned long long)results->clock_ticks,
             (unsigned long long)results->unit_ticks);
    add_element(page, "h1", results->title);
    if (results->unfinished)
        add_element(page, "p", results->unfinished);
    if (results->passes + results->failures)
        text_add(page, "<p>%s%lld passed, %lld failed</p>\n",
                 results->unfinished ? "Until then: " : "", (long long)results->passes,
                 (long long)results->failures);
    else if (!results->unfinished)
        add_element(page, "p", "Nothing was checked.");
    text_add(page, "</header>\n%s<ul>\n", results->count ? "<h2>Checks</h2>\n" : "");
    for (enum outcome outcome = 0; outcome < OUTCOME_NONE; outcome++)
        for (int i = 0; i < results->count; i++)
            if (result_outcome(results->list[i]) == outcome)
                add_result(page, results->list[i]);
    text_add(page, "</ul>\n");
    if (paintings)
        text_add(page, "<h2>Painted signals</h2>\n");
    add_exhibits(page, paintings);
    if (results->notes.length) {
        text_add(page, "<h2>Timing and notes</h2>\n");
        add_element(page, "pre", results->notes.data);
    }
    for (int i = 0; i < album_count; i++)
        if (albums[i].count)
            add_album(page, &albums[i]);
}

/* Copies the template up to a placeholder, and returns what follows that. */
static const char *copy_until(struct text *page, const char *template, const char *placeholder)
{
    const char *found = strstr(template, placeholder);
    text_add_bytes(page, template, (size_t)(found - template));
    return found + strlen(placeholder);
}

void html_fill_template(struct text *page, const char *verdict, const char *title, const char *body,
                        const char *script)
{
    const char *rest = copy_until(page, (const char *)report_html, "{{title}}");
    text_add(page, "%s ", verdict);
    markup_add_text(page, title);
    rest = copy_until(page, rest, "{{style}}");
    text_add(page, "%s", report_css);
    rest = copy_until(page, rest, "{{body}}");
    text_add(page, "%s", body);
    rest = copy_until(page, rest, "{{script}}");
    text_add(page, "%s%s", script, rest);
}

void html_format(struct text *page, const struct results *results, const struct album *albums,
                 int album_count, const struct exhibit *paintings)
{
    struct text body = {0};
    add_body(&body, results, albums, album_count, paintings);
    text_add(&body, "%s", viewer_html);
    html_fill_template(page, verdict_of(results), results->title, body.data,
                       (const char *)report_js);
    text_free(&body);
}

bool html_is_ours(const char *contents)
{
    return string_starts_with(contents, "<!DOCTYPE html>") &&
           strstr(contents, " - gamevpi</title>\n") && strstr(contents, " data-precision=\"");
}
