#include "command/marking/class_files.h"

#include "base/memory.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/reports/class_page.h"
#include "io/reports/html.h"
#include "io/reports/junit.h"
#include "io/reports/marks_csv.h"
#include "run/files.h"

static void format_marks(struct text *csv, const struct class *class)
{
    marks_csv_format(csv, &class->marks);
}

static void format_page(struct text *page, const struct class *class)
{
    class_page_format(page, &class->marks);
}

static void format_junit(struct text *xml, const struct class *class)
{
    struct text suites = {0};
    for (int i = 0; i < class->marks.count; i++) {
        const struct submission *it = &class->submissions[i];
        if (it->suite)
            text_add(&suites, "%s", it->suite);
        else
            junit_add_suite(
                &suites, &(struct results){.title = it->mark->name, .unfinished = it->mark->reason},
                0);
    }
    junit_format_suites(xml, text_string(&suites));
    text_free(&suites);
}

static const struct class_file {
    enum option option; /* OPTION_COUNT for --marks, which is the command's own */
    void (*format)(struct text *contents, const struct class *class);
    bool (*is_ours)(const char *contents);
    const char *kind;
} files[] = {
    {OPTION_COUNT, format_marks, marks_csv_is_ours, "a table of marks as gamevpi wrote it"},
    {OPT_REPORT, format_page, html_is_ours, "a report that gamevpi wrote"},
    {OPT_JUNIT, format_junit, junit_is_ours, "a report that gamevpi wrote"},
};

const char *class_output_path(const struct request *request, const char *path)
{
    const char *out = option_text(&request->options, OPT_OUT);
    return path && out ? path_join(out, path) : path;
}

/* Returns NULL if the user has not asked for the file. */
static const char *path_of(const struct class_file *file, const struct request *request)
{
    return class_output_path(request, file->option == OPTION_COUNT
                                          ? request->marks
                                          : option_text(&request->options, file->option));
}

bool class_write_files(const struct class *class, bool is_first, struct error *error)
{
    for (const struct class_file *it = files; it < files + COUNT_OF(files); it++) {
        const char *path = path_of(it, class->request);
        if (!path)
            continue;
        if (is_first && !files_may_replace(path, it->is_ours, it->kind, error))
            return false;
        struct text contents = {0};
        it->format(&contents, class);
        bool is_written = file_write(path, &contents, error);
        text_free(&contents);
        if (!is_written)
            return false;
    }
    return true;
}

void class_name_files(const struct class *class)
{
    for (const struct class_file *it = files; it < files + COUNT_OF(files); it++)
        if (path_of(it, class->request))
            say(class->request, "wrote %s", path_of(it, class->request));
}
