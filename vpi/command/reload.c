#include "command/reload.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/job.h"
#include "command/project/project.h"
#include "command/tool.h"
#include "io/files/path.h"
#include "io/programs/brief.h"
#include "io/programs/viewer_link.h"
#include "run/run.h"
#include "viewer/protocol.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

struct reloader {
    const struct request *request;
    struct child viewer;
    pid_t job; /* 0 between runs */
    struct guard guard;
    int status;
    struct finder places;   /* the project's folders, which are listed again at each poll */
    struct name_set stamps; /* for each file, a sum of its time and size; 1 if it is not there */
};

/* Records the file's time and size, and returns whether they have changed. For a file that is seen
 * for the first time, it returns `new_counts`. */
static bool restamp(struct reloader *reloader, const char *path, bool new_counts)
{
    struct stat status = {0};
    stat(path, &status);
    int64_t *stamp = &name_set_add(&reloader->stamps, path)->number, old = *stamp;
    *stamp =
        1 + (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec + status.st_size;
    return old ? *stamp != old : new_counts;
}

static bool is_source(const char *path)
{
    return path_is_verilog(path) || path_is_header(path) || path_is_project_file(path);
}

/* Polls the project's sources, and each file that the job has read or searched for. A data file
 * that changes during a run with no window does not count, since the design may be writing it. */
static bool has_changed(struct reloader *reloader)
{
    struct words inputs = brief_read(BRIEF_INPUT);
    struct name_set names = {0};
    bool watches_data = !reloader->job || reloader->viewer.pid, is_changed = false;
    for (int i = 0; i < inputs.count; i++) {
        is_changed |= restamp(reloader, inputs.items[i], false) &&
                      (watches_data || is_source(inputs.items[i]) ||
                       words_have(&reloader->request->lists, inputs.items[i]));
        name_set_add(&names, path_name(string_lower_case(inputs.items[i])));
    }
    struct finder finder = reloader->places;
    const struct words *paths = finder_files(&finder);
    for (int i = 0; i < paths->count; i++)
        is_changed |= restamp(reloader, paths->items[i], true) &&
                      (is_source(paths->items[i]) ||
                       (watches_data &&
                        name_set_find(&names, path_name(string_lower_case(paths->items[i])))));
    words_free(&finder.files);
    words_free(&inputs);
    name_set_free(&names);
    return is_changed;
}

static void start_job(struct reloader *reloader, const char *plugin_folder, const char *work)
{
    fflush(NULL);
    struct words printed = brief_read(BRIEF_PRINTED);
    if (!job_prepare(work))
        exit(EXIT_FAILURE);
    brief_add_all(BRIEF_PRINTED_BEFORE, &printed);
    words_free(&printed);
    reloader->job = fork();
    if (reloader->job < 0)
        exit(EXIT_FAILURE);
    if (reloader->job == 0) {
        brief_add(BRIEF_GAME_FILE, path_join(work, "game.keys"));
        struct request anew =
            request_parse(reloader->request->arguments); /* a list may have changed */
        exit(job_run(&anew, plugin_folder, work));
    }
    reloader->guard = tool_guard(reloader->job);
}

static void forget_job(struct reloader *reloader, int status)
{
    tool_dismiss(reloader->guard);
    reloader->status = status;
    reloader->job = 0;
}

static void stop_job(struct reloader *reloader)
{
    if (reloader->job && kill(reloader->job, SIGTERM) == 0)
        forget_job(reloader, tool_wait(reloader->job));
}

/* Returns once files have changed and have then stayed the same for one poll. Returns false at a
 * signal, or when the window has been closed. A large project is polled less often, so that polling
 * takes a tenth of the time at most. */
static bool wait_for_save(struct reloader *reloader)
{
    for (bool is_saved = false; !tool_signal();) {
        double began = run_wall_time();
        bool is_changing = has_changed(reloader);
        if (is_saved && !is_changing)
            return true;
        is_saved |= is_changing;
        int status;
        if (reloader->viewer.pid && waitpid(reloader->viewer.pid, &status, WNOHANG) != 0)
            return false;
        if (reloader->job && waitpid(reloader->job, &status, WNOHANG) != 0) {
            is_saved |= has_changed(reloader);
            forget_job(reloader, WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
            say(reloader->request, "waiting for a source to be saved; Ctrl-C ends");
        }
        poll(NULL, 0, 100 + (int)(10000 * (run_wall_time() - began)));
    }
    return false;
}

int reload_on_save(const struct request *request, const char *plugin_folder, const char *work)
{
    struct reloader reloader = {request, .places = project_finder(request)};
    struct error error;
    if (option_is_on(&request->options, OPT_SHOW)) {
        if (!viewer_start(&reloader.viewer, plugin_folder, &error)) {
            printf("gamevpi: ERROR: %s\n", error.message);
            return EXIT_FAILURE;
        }
        char *socket = string_format("%d", reloader.viewer.socket);
        setenv(VIEWER_SOCKET_VARIABLE, socket, 1);
        free(socket);
    }
    has_changed(&reloader);
    do {
        stop_job(&reloader);
        start_job(&reloader, plugin_folder, work);
    } while (wait_for_save(&reloader));
    if (reloader.job && !tool_signal()) /* the job sees the window close, and ends */
        forget_job(&reloader, tool_wait(reloader.job));
    stop_job(&reloader);
    return tool_signal() ? 128 + tool_signal() : reloader.status;
}
