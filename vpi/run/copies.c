#include "run/copies.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "io/files/file.h"
#include "io/files/positions.h"
#include "io/programs/checkpoints.h"
#include "io/programs/child.h"

enum { POLL_MS = 100 };

struct header {
    int64_t kind, count;
};

static bool is_output_file(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
           (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY && !checkpoints_share(fd);
}

/* Silences the terminal, the files that are open, and those that gamevpi will write. The files that
 * the design opens are redirected in run/data_files.c. */
void copy_become(struct run *run, enum purpose purpose, const char *output)
{
    run->purpose = purpose;
    int nothing = open("/dev/null", O_RDWR);
    for (int fd = 0; fd < HIGHEST_FD; fd++)
        if (fd <= STDERR_FILENO || is_output_file(fd))
            dup2(nothing, fd);
    close(nothing);
    drafts_discard_all_but(output);
}

struct copy copy_fork(struct run *run, enum purpose purpose, const char *output)
{
    int ends[2];
    if (run->signal || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return (struct copy){-1, -1};
    fflush(NULL);
    struct copy copy = {fork()};
    close(ends[copy.pid ? 1 : 0]);
    copy.socket = ends[copy.pid ? 0 : 1];
    fcntl(copy.socket, F_SETFD, FD_CLOEXEC);
    if (copy.pid < 0)
        copy_dismiss(&copy);
    if (copy.pid == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        copy_become(run, purpose, output);
    }
    return copy;
}

static void send_all(int socket, const char *bytes, size_t count)
{
    while (count) {
        ssize_t sent = send(socket, bytes, count, MSG_NOSIGNAL);
        if (sent <= 0)
            return;
        bytes += sent;
        count -= (size_t)sent;
    }
}

void copy_send(struct copy other, int kind, const void *bytes, size_t count)
{
    struct header header = {kind, (int64_t)count};
    send_all(other.socket, (const char *)&header, sizeof header);
    send_all(other.socket, bytes, count);
}

static bool receive_all(const struct run *run, int socket, char *bytes, size_t count)
{
    while (count && socket >= 0 && !run->signal) {
        if (poll(&(struct pollfd){socket, POLLIN, 0}, 1, POLL_MS) <= 0)
            continue;
        ssize_t received = read(socket, bytes, count);
        if (received <= 0)
            break;
        bytes += received;
        count -= (size_t)received;
    }
    return count == 0;
}

int copy_receive(const struct run *run, struct copy other, struct text *message)
{
    struct header header;
    message->length = 0;
    if (!receive_all(run, other.socket, (char *)&header, sizeof header))
        return COPY_IS_GONE;
    message->length = (size_t)header.count;
    message->capacity = message->length + 1;
    message->data = memory_resize(message->data, message->capacity, 1);
    message->data[message->length] = '\0';
    bool is_whole = receive_all(run, other.socket, message->data, message->length);
    return is_whole ? (int)header.kind : COPY_IS_GONE;
}

void copy_answer(struct copy parent, int kind, const void *bytes, size_t count)
{
    copy_send(parent, kind, bytes, count);
    _exit(EXIT_SUCCESS);
}

void copy_dismiss(struct copy *copy)
{
    close(copy->socket);
    if (copy->pid > 0 && kill(copy->pid, SIGKILL) == 0)
        child_wait(copy->pid);
    *copy = (struct copy){-1, -1};
}
