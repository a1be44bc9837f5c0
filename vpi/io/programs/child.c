#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */

#include "io/programs/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

enum { TIMEOUT_MS = 60000, MAX_HEARD = 1 << 16, FDS_TO_CLOSE = 4096 };

char *child_find(const char *name, const char *folders)
{
    while (folders && *folders) {
        size_t length = strcspn(folders, ":");
        char *path = string_format("%.*s/%s", (int)length, folders, name);
        if (length > 0 && access(path, X_OK) == 0)
            return path;
        free(path);
        folders += length;
        if (*folders == ':')
            folders++;
    }
    return NULL;
}

int child_wait(pid_t pid)
{
    int status = -1;
    while (pid > 0 && waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status != -1 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static _Noreturn void become_child(int socket, const char *const *arguments,
                                   child_epilogue *epilogue, void *context)
{
    static const int taken_over[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    sigset_t none;
    sigemptyset(&none);
    setpgid(0, 0);
    for (int i = 0; i < COUNT_OF(taken_over); i++)
        signal(taken_over[i], SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        dup2(socket, fd);
    /* A copy of another child's socket would keep that child from ever seeing the end. */
    for (int fd = STDERR_FILENO + 1; fd < FDS_TO_CLOSE; fd++)
        close(fd);

    pid_t program = epilogue ? fork() : 0;
    if (program == 0) {
        execv(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    signal(SIGPIPE, SIG_IGN);
    _exit(epilogue(context, program > 0 && child_wait(program) == 0) ? 0 : 1);
}

bool child_start(struct child *child, const char *const *arguments, child_epilogue *epilogue,
                 void *context, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return FAIL(error, "cannot start %s: %s", arguments[0], strerror(errno));
    *child = (struct child){.pid = fork(), .socket = ends[0]};
    if (child->pid == 0)
        become_child(ends[1], arguments, epilogue, context);
    if (child->pid < 0) {
        error_format(error, "cannot start %s: %s", arguments[0], strerror(errno));
        close(ends[0]);
    } else {
        fcntl(child->socket, F_SETFL, O_NONBLOCK);
    }
    close(ends[1]);
    return child->pid > 0;
}

static void read_output(struct child *child)
{
    char block[4096];
    ssize_t count = read(child->socket, block, sizeof block);
    if (count > 0 && child->heard.length < MAX_HEARD)
        text_add_bytes(&child->heard, block, (size_t)count);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        child->has_hung_up = true;
}

/* False if the time ran out. Output is always read, so that the child never blocks on it. */
static bool await(struct child *child, short events, int milliseconds)
{
    struct pollfd watched = {.fd = child->socket, .events = (short)(events | POLLIN)};
    int ready = poll(&watched, 1, milliseconds);
    if (ready > 0 && (watched.revents & ~POLLOUT))
        read_output(child);
    return ready != 0;
}

void child_listen(struct child *child, int milliseconds)
{
    if (!child->has_hung_up)
        await(child, 0, milliseconds);
}

bool child_send(struct child *child, const void *bytes, size_t count)
{
    for (const char *next = bytes; count > 0;) {
        ssize_t sent = send(child->socket, next, count, MSG_NOSIGNAL);
        if (sent >= 0) {
            next += sent;
            count -= (size_t)sent;
        } else if (errno != EAGAIN || child->has_hung_up) {
            return false;
        } else if (!await(child, POLLOUT, TIMEOUT_MS)) {
            kill(-child->pid, SIGKILL);
            return false;
        }
    }
    return true;
}

bool child_finish(struct child *child)
{
    shutdown(child->socket, SHUT_WR);
    while (!child->has_hung_up)
        if (!await(child, 0, TIMEOUT_MS))
            kill(-child->pid, SIGKILL);
    close(child->socket);
    return child_wait(child->pid) == 0;
}

int child_count_cores(void)
{
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}
