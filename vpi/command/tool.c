#include "command/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/files/positions.h"
#include "io/programs/child.h"
#include "run/run.h"
#include "run/signals.h"

/* Once a build has taken this long, each step that runs for LEAST_WAIT_SECONDS is reported. */
#define SLOW_BUILD_SECONDS 2.0
#define LEAST_WAIT_SECONDS 0.2

static const char *activity;
static double first_started;
static volatile sig_atomic_t ending_signal, running_child;

static void pass_on(int number)
{
    ending_signal = number;
    if (running_child)
        kill(running_child, number);
}

void tool_catch_signals(void)
{
    for (int i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &(struct sigaction){.sa_handler = pass_on}, NULL);
}

int tool_signal(void)
{
    return ending_signal;
}

int tool_wait(int pid)
{
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/* The guard blocks on a pipe, which closes when the command dies. */
struct guard tool_guard(int target)
{
    int ends[2];
    pid_t pid = pipe(ends) == 0 ? fork() : -1;
    if (pid < 0)
        return (struct guard){0};
    if (pid == 0) {
        setsid();
        for (int fd = 0; fd < HIGHEST_FD; fd++)
            if (fd != ends[0])
                close(fd);
        for (char byte; read(ends[0], &byte, 1) < 0 && errno == EINTR;)
            continue;
        kill(target, SIGTERM);
        _exit(EXIT_SUCCESS);
    }
    close(ends[0]);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return (struct guard){pid, ends[1]};
}

void tool_dismiss(struct guard guard)
{
    if (guard.pid && kill(guard.pid, SIGKILL) == 0) {
        tool_wait(guard.pid);
        close(guard.pipe);
    }
}

static void print_line(const struct words *arguments, const char *folder)
{
    struct text line = {0};
    if (folder) {
        text_add(&line, "cd ");
        text_add_shell_word(&line, folder);
        text_add(&line, " && ");
    }
    for (int i = 0; i < arguments->count; i++) {
        text_add_shell_word(&line, arguments->items[i]);
        text_add(&line, i + 1 < arguments->count ? " " : "\n");
    }
    fputs(text_string(&line), stdout);
}

void tool_set_activity(const char *what)
{
    activity = what;
    if (first_started <= 0)
        first_started = run_wall_time();
}

/* The line about a slow build goes to stderr, since it depends on the machine. */
static void read_output(const struct request *request, int from, struct text *output)
{
    double due = fmax(first_started + SLOW_BUILD_SECONDS, run_wall_time() + LEAST_WAIT_SECONDS);
    bool may_report = activity && !option_is_on(&request->options, OPT_QUIET);
    char block[4096];
    for (ssize_t count = 1; count > 0;) {
        int milliseconds = (int)(1000 * fmax(0, due - run_wall_time()));
        if (may_report && poll(&(struct pollfd){from, POLLIN}, 1, milliseconds) == 0) {
            fprintf(stderr, "gamevpi: still building: %s\n", activity);
            may_report = false;
        }
        count = read(from, block, sizeof block);
        if (count > 0)
            text_add_bytes(output, block, (size_t)count);
    }
    activity = NULL;
}

/* From now on the child, or its group if the target is negative, ends with the command. */
static struct guard adopt(int target)
{
    struct guard guard = tool_guard(target);
    running_child = target;
    if (ending_signal)
        pass_on(ending_signal);
    return guard;
}

static int await(int pid, struct guard guard)
{
    int status = tool_wait(pid);
    running_child = 0;
    tool_dismiss(guard);
    return status;
}

int tool_run(const struct request *request, const struct words *arguments, const char *folder,
             struct text *output)
{
    int ends[2] = {-1, -1};
    if (request->is_verbose)
        print_line(arguments, folder);
    fflush(NULL);
    pid_t pid = ending_signal || (output && pipe(ends) != 0) ? -1 : fork();
    /* A compiler gets a process group, so that signals reach its children. A simulation stays in
     * this group, to keep the terminal. */
    if (output && pid >= 0)
        setpgid(pid, pid);
    if (pid == 0) {
        for (int fd = STDOUT_FILENO; output && fd <= STDERR_FILENO; fd++)
            dup2(ends[1], fd);
        if (!folder || chdir(folder) == 0)
            execvp(arguments->items[0], arguments->items);
        _exit(TOOL_MISSING);
    }
    close(ends[1]);
    if (pid < 0)
        return ending_signal ? 128 + ending_signal : TOOL_MISSING;
    struct guard guard = adopt(output ? -pid : pid);
    if (output)
        read_output(request, ends[0], output);
    close(ends[0]);
    return await(pid, guard);
}

int tool_call(int (*function)(void *context), void *context)
{
    fflush(NULL);
    pid_t pid = ending_signal ? -1 : fork();
    if (pid == 0)
        exit(freopen("/dev/null", "w", stdout) ? function(context) : TOOL_MISSING);
    if (pid < 0)
        return ending_signal ? 128 + ending_signal : TOOL_MISSING;
    return await(pid, adopt(pid));
}

bool tool_exists(const char *name)
{
    return child_find(name, getenv("PATH")) != NULL;
}

/* The plugin is beside the command in a checkout, and in ../lib/gamevpi once installed. */
char *tool_find_plugin(const char *program, struct error *error)
{
    static const char *const places[] = {"", "/../lib/gamevpi"};
    char *found = strchr(program, '/') ? NULL : child_find(program, getenv("PATH"));
    char *own = path_folder(path_resolve(found ? found : program));
    for (int i = 0; i < COUNT_OF(places); i++) {
        char *plugin = string_format("%s%s/gamevpi.vpi", own, places[i]);
        if (file_exists(plugin))
            return path_folder(path_resolve(plugin));
    }
    error_format(error, "gamevpi.vpi is neither in %s nor in %s%s: run make, or install again", own,
                 own, places[1]);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
