#include "command/marking/submission.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "command/job.h"
#include "command/marking/flags.h"
#include "command/tool.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"
#include "io/reports/junit.h"

#define OWN_JUNIT "results.xml"
#define OWN_LOG "gamevpi.log"

/* A submission's limits, for each file that it writes and for each of its processes. */
static const rlim_t most_file_bytes = (rlim_t)512 << 20, most_memory_bytes = (rlim_t)4 << 30;

enum { MAX_JUNIT_BYTES = 16 << 20 };

const char *submission_prepare(const struct submission *it, struct error *error)
{
    static const char *const left_over[] = {MARK_REPORT, MARK_PICTURE, OWN_JUNIT, "failures"};
    for (int i = 0; i < COUNT_OF(left_over); i++)
        folder_remove(path_join(it->folder, left_over[i]));
    const char *log = path_join(it->folder, OWN_LOG);
    return file_write(log, &(struct text){0}, error) ? log : NULL;
}

/* The request as the user would type it, but with each path starting from `way_back`. */
static struct request make_request(const struct submission *it, const char *way_back)
{
    struct request base = *it->request;
    struct words flags = flags_without(&base, OPTIONS(OPT_OUT, OPT_REPORT, OPT_JUNIT, OPT_QUIET));
    flags_move_inputs(&flags, way_back);
    WORDS_ADD(&flags, "--report=" MARK_REPORT, "--junit=" OWN_JUNIT);
    base.shared_files = base.lists = (struct words){0};
    for (int i = 0; i < it->request->shared_files.count; i++)
        words_add(&base.shared_files, path_join(way_back, it->request->shared_files.items[i]));
    struct request request =
        flags_make_request(&base, &flags, path_join(way_back, it->path), "submission");
    request.is_submission = request.is_in_class = true;
    request.reference = base.reference;
    /* Otherwise a submission could leave out the testbench that the command names. */
    if (base.tops.count && !request.problem &&
        strcmp(request.tops.items[0], base.tops.items[0]) != 0)
        request.problem =
            string_format(OWN_LIST_NAME " names another top than %s", base.tops.items[0]);
    return request;
}

static void lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur > most)
        setrlimit(resource, &(struct rlimit){most, limit.rlim_max});
}

static void limit_resources(void)
{
    signal(SIGXFSZ, SIG_IGN);
    lower_limit(RLIMIT_FSIZE, most_file_bytes);
    lower_limit(RLIMIT_CORE, 0);
#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes */
    lower_limit(RLIMIT_DATA, most_memory_bytes);
#else
    (void)most_memory_bytes;
#endif
}

/* Moves this process into the submission's folder, and starts its brief. */
static struct request enter(const struct submission *it)
{
    const char *home = path_resolve(".");
    struct text typed = make_request(it, ".").line;
    if (!job_prepare(it->work) || chdir(it->folder) != 0)
        exit(EXIT_FAILURE);
    const char *way_back = path_relative(home);
    struct request request = make_request(it, way_back);
    request.line = typed;
    request.start_folder = way_back;
    brief_add(BRIEF_SUBMISSION, it->mark->name);
    if (request.shared_files.count)
        brief_add(BRIEF_UNDER_TEST, path_join(way_back, it->path));
    return request;
}

int submission_run(const struct submission *it)
{
    struct request request = enter(it);
    limit_resources();
    return job_run(&request, it->plugin_folder, it->work);
}

bool submission_check_use(const struct plan *plan, struct error *error)
{
    const struct outline *outline = &plan->design.outline;
    struct words under_test = brief_read(BRIEF_UNDER_TEST);
    if (!under_test.count)
        return true;
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        if (module->is_needed && module == plan_module(plan, module->name) &&
            path_is_within(module->origin->path, under_test.items[0]))
            return true;
    }
    return FAIL(error, "the testbench uses no module of this submission");
}

/* A run that has ended with no verdict. */
struct dead_run {
    const struct submission *submission;
    const char *why; /* NULL if it was too slow */
};

static int write_missing_reports(void *context)
{
    const struct dead_run *it = context;
    struct request request = enter(it->submission);
    unlink(MARK_REPORT);
    unlink(OWN_JUNIT);
    return job_refuse(&request, it->submission->plugin_folder, it->why);
}

/* The run's paths start from its output folder. This removes the way back from there. */
static const char *shorten_paths(const struct submission *it, const char *reason)
{
    struct text text = {0};
    const char *own = path_is_folder(it->path) ? it->path : path_folder(it->path);
    text_add(&text, "%s", reason);
    text_replace(&text, string_format("%s/", path_between(it->folder, own)), "");
    text_replace(&text, string_format("%s/", path_between(it->folder, ".")), "");
    return text.data;
}

/* A submission's list can swap two pins, and so hide a mistake on the board. So the teacher is
 * shown its flags, even for a pass. */
static const char *quote_own_names(const struct submission *it)
{
    struct words names = make_request(it, ".").own_names;
    struct text text = {0};
    for (int i = 0; i < names.count; i++)
        text_add(&text, "%s %s", i ? "" : "its " OWN_LIST_NAME " has", names.items[i]);
    return text_string(&text);
}

void submission_collect(struct submission *it, int status, bool was_too_slow)
{
    struct mark *mark = it->mark;
    const char *brief = job_brief_path(it->work),
               *why = status > 128
                          ? string_format("the run crashed: %s", strsignal(status - 128))
                          : string_format("the run ended with status %d, and no verdict", status);
    if (!mark_receive(mark, brief) || (mark->verdict == VERDICT_PASS && status != 0)) {
        tool_call(write_missing_reports, &(struct dead_run){it, was_too_slow ? NULL : why});
        if (!mark_receive(mark, brief) || mark->verdict == VERDICT_PASS)
            *mark = (struct mark){VERDICT_ERROR, why, .name = mark->name, .link = mark->link};
    }
    mark->reason = shorten_paths(it, mark->reason);
    if (mark->verdict == VERDICT_PASS && !*mark->reason)
        mark->reason = quote_own_names(it);
    mark->has_picture = file_exists(path_join(it->folder, MARK_PICTURE));
    struct text xml = {0};
    if (file_read(path_join(it->folder, OWN_JUNIT), MAX_JUNIT_BYTES, &xml, &(struct error){""}))
        it->suite = junit_take_suite(text_string(&xml));
    text_free(&xml);
    folder_remove(it->work);
}
