#include "run/outputs/reports.h"

#include <stdlib.h>

#include "io/files/file.h"
#include "io/files/path.h"
#include "io/reports/gtkw.h"
#include "io/reports/junit.h"
#include "run/files.h"
#include "run/log.h"
#include "run/outputs/gallery.h"
#include "run/outputs/marking.h"

static const double refresh_seconds = 2;

struct report {
    struct call_site *site;
    char *path; /* NULL if it is not wanted, or cannot be written */
    void (*format)(struct run *run, const struct results *results, bool with_frames,
                   struct text *contents);
    struct error pending_error; /* why it could not be written, until that has been reported */
};

struct reports {
    struct report html, junit;
    struct sink sinks[MAX_SCREENS];
    double refresh_at;
};

static void format_html(struct run *run, const struct results *results, bool with_frames,
                        struct text *page)
{
    if (with_frames)
        gallery_format_page(run, page);
    else
        html_format(page, results, NULL, 0, NULL);
}

static void format_junit(struct run *run, const struct results *results, bool with_frames,
                         struct text *xml)
{
    (void)with_frames;
    junit_format(xml, results, run_wall_time() - run->began);
}

/* The file on disk may say that an earlier run passed. It is overwritten in place with a short
 * report that says otherwise, which works even on a full disk. */
static void mark_as_unwritten(struct run *run, const struct report *report, const char *path)
{
    struct results none = {.title = run->results.title,
                           .unfinished = "This report could not be written: see the log."};
    struct text contents = {0};
    report->format(run, &none, false, &contents);
    file_overwrite_or_remove(path, &contents);
    text_free(&contents);
}

static void write_report(struct run *run, struct report *report)
{
    const char *path = report->path;
    if (!path)
        return;
    struct text contents = {0};
    report->format(run, &run->results, true, &contents);
    if (!files_write(run, path, &contents, &report->pending_error)) {
        report->path = NULL;
        mark_as_unwritten(run, report, path);
    }
    text_free(&contents);
}

/* Reports are refreshed from within check_fail, which must not be re-entered. So an error in
 * writing one is kept, and reported here later. */
static void report_pending_error(struct report *report)
{
    if (*report->pending_error.message)
        site_error(report->site, "%s", report->pending_error.message);
    *report->pending_error.message = '\0';
}

static void refresh(struct run *run, bool is_urgent)
{
    struct reports *reports = run->reports;
    double began = run_wall_time();
    if (run_is_copy(run) || (!is_urgent && began < reports->refresh_at))
        return;
    write_report(run, &reports->html);
    write_report(run, &reports->junit);
    /* However large they grow, they take at most a twentieth of the run's time. */
    reports->refresh_at = began + refresh_seconds + 20 * (run_wall_time() - began);
}

static void on_failure(void *context)
{
    struct run *run = context;
    if (run->phase != PHASE_CLOSING)
        refresh(run, run->results.failures == 1);
}

static void on_frame(struct sink *sink, struct screen *screen)
{
    (void)sink;
    if (screen->run->phase != PHASE_CLOSING)
        refresh(screen->run, screen->frames == 1);
}

static void on_new_screen(void *context)
{
    struct run *run = context;
    struct sink *sink = &run->reports->sinks[run->screen_count - 1];
    sink->frame = on_frame;
    if (run->reports->html.path)
        screen_add_sink(run->screens[run->screen_count - 1], sink);
}

static void open_report(struct run *run, struct report *report, enum option option,
                        bool (*is_ours)(const char *contents))
{
    if (!option_given(&run->plusargs, option))
        return;
    char *path = run_keep(run, files_output_path(run, option_text(&run->plusargs, option)));
    struct error error;
    if (files_may_write(run, path, 0, &error) &&
        files_may_replace(path, is_ours, "a report that gamevpi wrote", &error)) {
        report->path = path;
        write_report(run, report);
        report_pending_error(report);
    } else {
        site_abort(report->site, &error); /* before a long simulation goes to waste */
    }
}

void reports_start(struct run *run)
{
    struct reports *reports = run->reports = RUN_NEW(run, struct reports);
    reports->html = (struct report){site_of_plusarg(run, "+gamevpi.report"), NULL, format_html};
    reports->junit = (struct report){site_of_plusarg(run, "+gamevpi.junit"), NULL, format_junit};
    if (option_given(&run->plusargs, OPT_REPORT))
        gallery_start(run);
    run_on(run, EVENT_NEW_SCREEN, on_new_screen, run);
    run_on(run, EVENT_FAILURE, on_failure, run);
    open_report(run, &reports->html, OPT_REPORT, html_is_ours);
    open_report(run, &reports->junit, OPT_JUNIT, junit_is_ours);
}

static const char *dump_of(const struct run *run)
{
    return run->reports && host_now() > 0 ? run->dump : NULL;
}

void reports_check_dump(struct run *run)
{
    if (dump_of(run) && !file_exists(dump_of(run)))
        site_error(site_of_plusarg(run, "+gamevpi.dump"),
                   "there is no %s: it must be the name that the testbench gives $dumpfile",
                   dump_of(run));
}

static void write_save_file(struct run *run, const char *dump)
{
    const char *name = path_name(dump);
    char *stem = path_stem(dump);
    char *path = string_format("%.*s%s.gtkw", (int)(name - dump), dump, stem);
    struct text file = {0};
    struct error error;
    gtkw_format(&file, &run->results, name, path_name(path), run->clock_period);
    if (files_may_replace(path, gtkw_is_ours, "a save file that gamevpi wrote", &error) &&
        files_write(run, path, &file, &error))
        log_always(run, "gamevpi: to see the first failure, open %s in GTKWave", path);
    else
        site_error(site_of_plusarg(run, "+gamevpi.dump"), "%s", error.message);
    text_free(&file);
    free(path);
    free(stem);
}

void reports_finish(struct run *run)
{
    struct reports *reports = run->reports;
    if (!reports)
        return;
    if (run->results.failures && dump_of(run) && file_exists(dump_of(run)))
        write_save_file(run, dump_of(run));
    /* A report that cannot be written is a failure, which the other one must show. */
    for (int64_t shown = -1; shown != run->results.failures;) {
        shown = run->results.failures;
        refresh(run, true);
        report_pending_error(&reports->html);
        report_pending_error(&reports->junit);
    }
    marking_finish(run);
    if (reports->html.path)
        log_note(run, "wrote %s", reports->html.path);
    if (reports->junit.path)
        log_note(run, "wrote %s", reports->junit.path);
}
