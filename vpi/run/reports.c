#include "run/reports.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/file.h"
#include "io/gtkw.h"
#include "io/html.h"
#include "io/junit.h"
#include "run/log.h"
#include "run/run.h"

enum { MAX_KEPT_FRAMES = 64, FRAME_BYTES = 8 << 20, MISMATCH_BYTES = 8 << 20 };
static const double refresh_seconds = 2;

/* Keeps every `stride`th frame, and doubles the stride whenever it has too many. */
struct keeper {
    struct sink sink;
    struct screen *screen;
    struct snapshot snapshots[MAX_KEPT_FRAMES + 1]; /* the last frame joins them when written */
    int count;
    int64_t stride;
};

struct report {
    enum option option;
    struct site site;
    bool has_failed;
};

static struct report junit = {OPT_JUNIT, .site.place.task = "+gamevpi.junit"};
static struct report html = {OPT_REPORT, .site.place.task = "+gamevpi.report"};
static struct keeper *keepers[MAX_SCREENS];
static int keeper_count;
static size_t mismatch_bytes;
static double refresh_at;
static bool is_started;

static bool is_wanted(const struct report *report)
{
    return is_started && option_given(&run.plusargs, report->option) && !report->has_failed;
}

static void save(struct report *report, struct text *contents)
{
    char *path = run_output_path(option_text(&run.plusargs, report->option));
    struct error error;
    report->has_failed = !file_write(path, contents, &error);
    if (report->has_failed)
        site_error(&report->site, "%s", error.message);
    else if (run.has_ended)
        log_note("wrote %s", path);
    free(path);
    text_free(contents);
}

static void write_html(void)
{
    struct album albums[MAX_SCREENS] = {0};
    for (int i = 0; i < keeper_count; i++) {
        struct keeper *keeper = keepers[i];
        struct screen *screen = keeper->screen;
        albums[i] = (struct album){screen->name, screen->frames, keeper->snapshots, keeper->count};
        if (keeper->count && keeper->snapshots[keeper->count - 1].number != screen->frames - 1)
            keeper->snapshots[albums[i].count++] = snapshot_take(screen_picture(screen, NULL));
    }
    struct text page = {0};
    html_format(&page, &run.results, albums, keeper_count);
    for (int i = 0; i < keeper_count; i++)
        if (albums[i].count > keepers[i]->count)
            snapshot_free(&keepers[i]->snapshots[keepers[i]->count]);
    save(&html, &page);
}

static void write_both(void)
{
    double began = run_wall_time();
    if (is_wanted(&html))
        write_html();
    if (is_wanted(&junit)) {
        struct text xml = {0};
        junit_format(&xml, &run.results, began - run.began);
        save(&junit, &xml);
    }
    /* However large they grow, they take at most a twentieth of the run's time. */
    refresh_at = began + refresh_seconds + 20 * (run_wall_time() - began);
}

void reports_refresh(bool urgent)
{
    if ((is_wanted(&html) || is_wanted(&junit)) && !run.has_ended &&
        (urgent || run_wall_time() >= refresh_at))
        write_both();
}

void reports_start(void)
{
    is_started = true;
    reports_refresh(true);
}

static bool is_overfull(const struct keeper *keeper)
{
    size_t bytes = 0;
    for (int i = 0; i < keeper->count; i++)
        bytes += snapshot_bytes(&keeper->snapshots[i]);
    return keeper->count == MAX_KEPT_FRAMES || bytes > FRAME_BYTES / (size_t)keeper_count;
}

static void keep_frame(struct sink *sink, struct screen *screen)
{
    struct keeper *keeper = (struct keeper *)sink;
    if ((screen->frames - 1) % keeper->stride == 0) {
        keeper->snapshots[keeper->count++] = snapshot_take(screen_picture(screen, NULL));
        while (keeper->count > 1 && is_overfull(keeper)) {
            for (int i = 1; i < keeper->count; i++) {
                if (i % 2)
                    snapshot_free(&keeper->snapshots[i]);
                else
                    keeper->snapshots[i / 2] = keeper->snapshots[i];
            }
            keeper->count = (keeper->count + 1) / 2;
            keeper->stride *= 2;
        }
    }
    reports_refresh(screen->frames == 1);
}

void reports_follow(struct screen *screen)
{
    if (!is_wanted(&html))
        return;
    struct keeper *keeper = keepers[keeper_count++] = NEW(struct keeper);
    *keeper = (struct keeper){.sink.frame = keep_frame, .screen = screen, .stride = 1};
    screen_add_sink(screen, &keeper->sink);
}

void reports_keep_mismatch(struct result *result, const struct frame *expected,
                           const struct frame *actual)
{
    if (!is_wanted(&html) || result->actual.png.length || mismatch_bytes > MISMATCH_BYTES)
        return;
    result->expected = snapshot_take(expected);
    result->actual = snapshot_take(actual);
    mismatch_bytes += snapshot_bytes(&result->expected) + snapshot_bytes(&result->actual);
}

static void write_save_file(const char *dump)
{
    static struct site site = {.place.task = "+gamevpi.dump"};
    if (!file_exists(dump)) {
        site_error(&site, "there is no %s: it must be the name that the testbench gives $dumpfile",
                   dump);
        return;
    }
    if (!run.results.failures)
        return;
    const char *slash = strrchr(dump, '/'), *name = slash ? slash + 1 : dump;
    char *stem = path_stem(dump),
         *path = string_format("%.*s%s.gtkw", (int)(name - dump), dump, stem);
    struct text file = {0};
    struct error error;
    gtkw_format(&file, &run.results, name, path + (name - dump), run.clock_period);
    if (file_write(path, &file, &error))
        log_always("gamevpi: to see the first failure, open %s in GTKWave", path);
    else
        site_error(&site, "%s", error.message);
    text_free(&file);
    free(path);
    free(stem);
}

void reports_finish(void)
{
    if (is_started && option_given(&run.plusargs, OPT_DUMP) && run.host.now() > 0)
        write_save_file(option_text(&run.plusargs, OPT_DUMP));
    write_both();
}
