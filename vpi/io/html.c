#include "io/html.h"

#include <string.h>

#include "io/markup.h"
#include "io/png_file.h"

/* The Makefile makes these from the files in page/. */
extern const unsigned char report_html[], report_css[], report_js[];

enum { MAX_TIMES_BYTES = 400 << 10 };

static void add_times(struct text *times, const struct frame *frame)
{
    uint64_t previous = 0;
    for (int i = 0, area = frame_area(frame); i < area;) {
        uint64_t step = frame_time_of(frame, i) - previous;
        int first = i;
        for (; i < area && frame_time_of(frame, i) - previous == step; i++)
            previous += step;
        text_add(times, "%s%d %lld", first ? " " : "", i - first, (long long)step);
        if (times->length > MAX_TIMES_BYTES) {
            text_free(times);
            return;
        }
    }
}

struct snapshot snapshot_take(const struct frame *frame)
{
    struct snapshot snapshot = {frame->number, frame->width, frame->height, {0}, {0}};
    struct error ignored; /* encoding into memory fails only when that runs out */
    png_file_encode(frame, &snapshot.png, &ignored);
    add_times(&snapshot.times, frame);
    return snapshot;
}

size_t snapshot_bytes(const struct snapshot *snapshot)
{
    return snapshot->png.length * 4 / 3 + snapshot->times.length;
}

void snapshot_free(struct snapshot *snapshot)
{
    text_free(&snapshot->png);
    text_free(&snapshot->times);
}

static void add_element(struct text *page, const char *tag, const char *text)
{
    text_add(page, "<%s>", tag);
    markup_add_text(page, text);
    text_add(page, "</%s>\n", tag);
}

static void add_image(struct text *page, const struct snapshot *snapshot, const char *role)
{
    text_add(page,
             "<img class=\"%s\" alt=\"%s %lld\" width=\"%d\" height=\"%d\" data-number=\"%lld\" "
             "data-times=\"%s\" src=\"data:image/png;base64,",
             role, role, (long long)snapshot->number, snapshot->width, snapshot->height,
             (long long)snapshot->number, text_string(&snapshot->times));
    markup_add_base64(page, &snapshot->png);
    text_add(page, "\">\n");
}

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
    if (result->messages.length)
        add_element(page, "pre", result->messages.data);
    if (result->expected.png.length) {
        text_add(page, "<figure class=\"mismatch\">\n");
        add_image(page, &result->actual, "actual");
        add_image(page, &result->expected, "expected");
        text_add(page, "</figure>\n");
    }
    text_add(page, "</li>\n");
}

static void add_album(struct text *page, const struct album *album)
{
    text_add(page, "<h2>Screen ");
    add_element(page, "code", album->name);
    text_add(page, "<small>%d of %lld frames</small></h2>\n<figure class=\"film\">\n", album->count,
             (long long)album->frame_count);
    for (int i = 0; i < album->count; i++)
        add_image(page, &album->snapshots[i], "frame");
    text_add(page, "</figure>\n");
}

static void add_body(struct text *page, const struct results *results, const struct album *albums,
                     int album_count)
{
    text_add(page, "<header class=\"%s\" data-precision=\"%d\">\n",
             results->failures || results->unfinished ? "failed" : "passed", results->precision);
    add_element(page, "h1", results->title);
    text_add(page, "<p>%lld passed, %lld failed</p>\n", (long long)results->passes,
             (long long)results->failures);
    if (results->unfinished)
        add_element(page, "p", results->unfinished);
    text_add(page, "</header>\n<h2>Checks</h2>\n<ul>\n");
    for (enum outcome outcome = 0; outcome < OUTCOME_NONE; outcome++)
        for (int i = 0; i < results->count; i++)
            if (result_outcome(results->list[i]) == outcome)
                add_result(page, results->list[i]);
    text_add(page, "</ul>\n");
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

void html_format(struct text *page, const struct results *results, const struct album *albums,
                 int album_count)
{
    const char *rest = copy_until(page, (const char *)report_html, "{{title}}");
    markup_add_text(page, results->title);
    rest = copy_until(page, rest, "{{style}}");
    text_add(page, "%s", report_css);
    rest = copy_until(page, rest, "{{body}}");
    add_body(page, results, albums, album_count);
    rest = copy_until(page, rest, "{{script}}");
    text_add(page, "%s%s", report_js, rest);
}

bool html_is_ours(const char *contents)
{
    return string_starts_with(contents, "<!DOCTYPE html>") &&
           strstr(contents, " - gamevpi</title>\n") && strstr(contents, " data-precision=\"");
}
