#include "command/marking/pool.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/number.h"
#include "command/tool.h"
#include "io/files/positions.h"
#include "io/programs/child.h"
#include "run/run.h"

enum { MAX_LOG_BYTES = 1 << 20, POLL_MS = 10, SECONDS_TO_STOP = 10 };

struct worker {
    pid_t pid; /* 0 while it has no job */
    int job;
    int output;      /* the pipe that the job prints to, or -1 once the job has closed it */
    FILE *log;       /* may be NULL */
    int64_t printed; /* in bytes, with those that the log had no room for */
    double deadline; /* or 0 */
    bool was_interrupted, was_killed;
    struct guard guard;
};

static _Noreturn void become_job(const struct pool *pool, int job, const int *ends)
{
    setpgid(0, 0);
    int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    for (int fd = STDERR_FILENO + 1; fd < HIGHEST_FD; fd++)
        close(fd);
    exit(pool->run(pool->context, job));
}

static void start(const struct pool *pool, struct worker *worker, int job)
{
    const char *log = pool->prepare(pool->context, job);
    int ends[2] = {-1, -1};
    if (!log)
        return;
    fflush(NULL);
    pid_t pid = pipe(ends) == 0 ? fork() : -1;
    if (pid == 0)
        become_job(pool, job, ends);
    if (pid < 0) {
        close(ends[0]);
        close(ends[1]);
        pool->finish(pool->context, job, TOOL_MISSING, false);
        return;
    }
    setpgid(pid, pid);
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *worker =
        (struct worker){.pid = pid,
                        .job = job,
                        .output = ends[0],
                        .log = fopen(log, "w"),
                        .deadline = pool->most_seconds ? run_wall_time() + pool->most_seconds : 0,
                        .guard = tool_guard(-pid)};
}

/* Copies a block of the job's output to its log, and returns whether there was one. What does not
 * fit in the log is read all the same, so that the job never waits. */
static bool take_output(struct worker *worker)
{
    char block[1 << 16];
    ssize_t count = worker->output < 0 ? -1 : read(worker->output, block, sizeof block);
    if (count == 0) {
        close(worker->output);
        worker->output = -1;
    }
    if (count <= 0)
        return false;
    if (worker->log)
        fwrite(block, 1, (size_t)clamp64(MAX_LOG_BYTES - worker->printed, 0, count), worker->log);
    worker->printed += count;
    return true;
}

static void close_log(struct worker *worker)
{
    while (take_output(worker))
        continue;
    close(worker->output);
    if (worker->log && worker->printed > MAX_LOG_BYTES)
        fprintf(worker->log, "\ngamevpi: %lld more bytes of output are left out\n",
                (long long)(worker->printed - MAX_LOG_BYTES));
    if (worker->log)
        fclose(worker->log);
}

static void stop_if_due(struct worker *worker)
{
    if (tool_signal() && !worker->was_interrupted) {
        kill(worker->pid, SIGTERM);
        worker->was_interrupted = true;
        worker->deadline = run_wall_time() + SECONDS_TO_STOP;
    }
    if (worker->deadline && run_wall_time() > worker->deadline) {
        kill(-worker->pid, SIGKILL);
        worker->was_killed = true;
    }
}

/* The job is not reaped until its group has been killed, so that its number cannot be reused. */
static void finish_if_ended(const struct pool *pool, struct worker *worker)
{
    siginfo_t ended = {0};
    if (waitid(P_PID, (id_t)worker->pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || !ended.si_pid)
        return;
    kill(-worker->pid, SIGKILL);
    tool_dismiss(worker->guard);
    int status = tool_wait(worker->pid);
    close_log(worker);
    worker->pid = 0;
    pool->finish(pool->context, worker->job, status,
                 worker->was_killed && !worker->was_interrupted);
}

void pool_run(const struct pool *pool)
{
    int size = (int)min64(child_count_cores(), pool->count), next = 0;
    struct worker *workers = memory_zeroed((size_t)size, sizeof *workers);
    struct pollfd *outputs = memory_zeroed((size_t)size, sizeof *outputs);
    for (int running = 1; running;) {
        running = 0;
        for (struct worker *it = workers; it < workers + size; it++) {
            if (it->pid) {
                take_output(it);
                stop_if_due(it);
                finish_if_ended(pool, it);
            }
            while (!it->pid && next < pool->count && !tool_signal())
                start(pool, it, next++);
            if (it->pid)
                outputs[running++] = (struct pollfd){it->output, POLLIN};
        }
        poll(outputs, (nfds_t)running, running ? POLL_MS : 0);
    }
}
