/* The processes share one temporary file, which holds a table and then a message. The running
 * process holds a lock on the file. The system drops the lock however that process ends, so the
 * others can tell when none is running. */
#include "io/programs/checkpoints.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/files/positions.h"

enum { SLOTS = 40, POLL_MS = 15, WAKE_TIMEOUT_MS = 10000 };

struct slot {
    atomic_long serial; /* 0 if it is free; its sleeper ends when this changes */
    int64_t frames;
    uint64_t time;
    pid_t pid;
    bool may_take_over;
};

struct table {
    struct slot slots[SLOTS];
    long last_serial;
    atomic_long wanted; /* the serial of the one that is to wake */
    enum waking waking;
    atomic_int woken; /* the pid of its copy, once that has the message */
    atomic_bool has_answer;
    size_t message_bytes;
    int status;
};

struct checkpoints {
    struct table *table;
    pid_t first;              /* the process that the user started */
    pid_t dropped[2 * SLOTS]; /* sleepers that are ending, kept until they have been reaped */
};

static bool was_open[HIGHEST_FD];
static int shared_file = -1;

void checkpoints_note_open_files(void)
{
    for (int fd = 0; fd < HIGHEST_FD; fd++)
        was_open[fd] = fcntl(fd, F_GETFD) >= 0;
}

bool checkpoints_has_open_file(int first, int second)
{
    for (int fd = 0; fd < HIGHEST_FD; fd++)
        if (!was_open[fd] && fd != shared_file && fd != first && fd != second &&
            fcntl(fd, F_GETFD) >= 0)
            return true;
    return false;
}

bool checkpoints_share(int fd)
{
    return fd == shared_file;
}

static void lock(short type)
{
    fcntl(shared_file, F_SETLK, &(struct flock){.l_type = type, .l_len = 1});
}

/* Returns the pid of another process that holds the lock, or 0. */
static pid_t running_pid(void)
{
    struct flock query = {.l_type = F_WRLCK, .l_len = 1};
    return fcntl(shared_file, F_GETLK, &query) == 0 && query.l_type != F_UNLCK ? query.l_pid : 0;
}

struct checkpoints *checkpoints_new(void)
{
    FILE *file = shared_file < 0 ? tmpfile() : NULL;
    if (!file)
        return NULL;
    shared_file = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    fclose(file);
    if (ftruncate(shared_file, sizeof(struct table)) != 0)
        return NULL;
    struct table *table =
        mmap(NULL, sizeof *table, PROT_READ | PROT_WRITE, MAP_SHARED, shared_file, 0);
    if (table == MAP_FAILED)
        return NULL;
    struct checkpoints *all = NEW(struct checkpoints);
    *all = (struct checkpoints){.table = table, .first = getpid()};
    table->status = EXIT_FAILURE;
    lock(F_RDLCK);
    return all;
}

static void drop(struct checkpoints *all, struct slot *slot)
{
    slot->serial = 0;
    for (pid_t *pid = all->dropped; pid < all->dropped + COUNT_OF(all->dropped); pid++) {
        if (*pid && waitpid(*pid, NULL, WNOHANG) != 0)
            *pid = 0;
        if (!*pid) {
            *pid = slot->pid;
            slot->pid = 0;
        }
    }
}

/* A checkpoint's worth is the gap that dropping it would leave, divided by the gap that is
 * tolerable at its distance from the present frame. The earliest has infinite worth, as has the
 * latest unless it is behind the present frame. */
static double worth_of(const struct table *table, const struct slot *slot, int64_t frames)
{
    double before = -INFINITY, after = slot->frames < frames ? (double)frames : INFINITY;
    for (const struct slot *other = table->slots; other < table->slots + SLOTS; other++) {
        if (other->frames < slot->frames)
            before = fmax(before, (double)other->frames);
        if (other->frames > slot->frames)
            after = fmin(after, (double)other->frames);
    }
    return (after - before) / pow(8 + fabs((double)(slot->frames - frames)), 0.7);
}

static struct slot *free_a_slot(struct checkpoints *all, int64_t frames)
{
    struct table *table = all->table;
    struct slot *cheapest = table->slots;
    for (struct slot *slot = table->slots; slot < table->slots + SLOTS; slot++)
        if (!slot->serial)
            return slot;
    for (struct slot *slot = table->slots; slot < table->slots + SLOTS; slot++)
        if (worth_of(table, slot, frames) < worth_of(table, cheapest, frames))
            cheapest = slot;
    drop(all, cheapest);
    return cheapest;
}

/* Sleeps until the checkpoint is dropped or no process is running, and then exits. Each time that
 * it is woken it forks, and only the child returns. */
static void sleep_until_woken(struct table *table, const struct slot *slot, long serial)
{
    signal(SIGCHLD, SIG_IGN);
    while (slot->serial == serial && running_pid()) {
        if (atomic_compare_exchange_strong(&table->wanted, &(long){serial}, 0) && fork() == 0) {
            signal(SIGCHLD, SIG_DFL);
            return;
        }
        poll(NULL, 0, POLL_MS);
    }
    _exit(EXIT_SUCCESS);
}

static bool write_message(struct table *table, const struct text *message)
{
    size_t done = 0;
    while (done < message->length) {
        ssize_t count = pwrite(shared_file, message->data + done, message->length - done,
                               (off_t)(sizeof *table + done));
        if (count <= 0)
            break;
        done += (size_t)count;
    }
    table->message_bytes = done;
    return done == message->length;
}

static bool read_message(const struct table *table, struct text *message)
{
    size_t length = table->message_bytes;
    *message = (struct text){
        .data = memory_zeroed(length + 1, 1), .length = length, .capacity = length + 1};
    return pread(shared_file, message->data, message->length, sizeof *table) ==
           (ssize_t)message->length;
}

static void cut_off_other_processes(void)
{
    int nothing = open("/dev/null", O_RDWR);
    struct stat status;
    for (int fd = 0; fd < HIGHEST_FD; fd++)
        if (fstat(fd, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
            dup2(nothing, fd);
    close(nothing);
}

static bool has_checkpoint(const struct table *table, int64_t frames, bool must_take_over)
{
    for (const struct slot *slot = table->slots; slot < table->slots + SLOTS; slot++)
        if (slot->serial && slot->frames == frames && (slot->may_take_over || !must_take_over))
            return true;
    return false;
}

enum waking checkpoints_leave(struct checkpoints *all, int64_t frames, uint64_t time,
                              bool may_take_over, struct text *message)
{
    struct table *table = all->table;
    if (has_checkpoint(table, frames, may_take_over))
        return NOT_WOKEN;
    struct slot *slot = free_a_slot(all, frames);
    long serial = ++table->last_serial;
    slot->serial = serial;
    slot->frames = frames;
    slot->time = time;
    slot->may_take_over = may_take_over;
    fflush(NULL);
    struct positions positions = positions_note();
    pid_t pid = fork();
    if (pid != 0) {
        slot->pid = pid > 0 ? pid : 0;
        slot->serial = pid > 0 ? serial : 0;
        return NOT_WOKEN;
    }
    sleep_until_woken(table, slot, serial);
    enum waking waking = table->waking;
    if (!read_message(table, message))
        _exit(EXIT_FAILURE);
    if (waking == WOKEN_TO_TAKE_OVER) {
        lock(F_RDLCK);
    } else {
        cut_off_other_processes();
        positions_restore(&positions);
    }
    table->woken = getpid();
    return waking;
}

int64_t checkpoints_find(const struct checkpoints *all, int64_t frames)
{
    int64_t latest = NO_CHECKPOINT;
    for (const struct slot *slot = all->table->slots; slot < all->table->slots + SLOTS; slot++)
        if (slot->serial && slot->may_take_over && slot->frames <= frames && slot->frames > latest)
            latest = slot->frames;
    return latest;
}

void checkpoints_drop_after(struct checkpoints *all, int64_t frames)
{
    for (struct slot *slot = all->table->slots; slot < all->table->slots + SLOTS; slot++)
        if (slot->serial && slot->frames > frames)
            drop(all, slot);
}

static _Noreturn void wait_for_the_last(const struct table *table,
                                        const volatile sig_atomic_t *signal)
{
    lock(F_UNLCK);
    pid_t signalled = 0;
    for (pid_t running = running_pid(); running; running = running_pid()) {
        if (*signal && signalled != running) {
            kill(running, *signal);
            signalled = running;
        }
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
        poll(NULL, 0, POLL_MS);
    }
    exit(table->status);
}

/* A checkpoint that does not wake is dropped. */
static bool wake(struct checkpoints *all, struct slot *slot, enum waking waking,
                 const struct text *message)
{
    struct table *table = all->table;
    if (!write_message(table, message))
        return false;
    fflush(NULL);
    table->waking = waking;
    table->woken = 0;
    table->has_answer = false;
    table->wanted = slot->serial;
    for (int waited = 0; !table->woken; waited++) {
        if (waited == WAKE_TIMEOUT_MS) {
            table->wanted = 0;
            drop(all, slot);
            return false;
        }
        poll(NULL, 0, 1);
    }
    return true;
}

void checkpoints_hand_over(struct checkpoints *all, int64_t frames, const struct text *message,
                           const volatile sig_atomic_t *signal)
{
    struct table *table = all->table;
    struct slot *slot = table->slots;
    while (slot < table->slots + SLOTS - 1 &&
           !(slot->serial && slot->may_take_over && slot->frames == frames))
        slot++;
    if (!wake(all, slot, WOKEN_TO_TAKE_OVER, message))
        return;
    if (getpid() == all->first)
        wait_for_the_last(table, signal);
    _exit(EXIT_SUCCESS);
}

/* The latest checkpoint that is not after the time is best. Failing that, the earliest is. */
static bool is_better_for(uint64_t time, const struct slot *slot, const struct slot *best)
{
    if (best->time > time)
        return slot->time < best->time;
    return slot->time <= time && slot->time > best->time;
}

static struct slot *find_for_question(struct table *table, uint64_t time)
{
    struct slot *best = NULL;
    for (struct slot *slot = table->slots; slot < table->slots + SLOTS; slot++)
        if (slot->serial && (!best || is_better_for(time, slot, best)))
            best = slot;
    return best;
}

bool checkpoints_ask(struct checkpoints *all, uint64_t time, const struct text *question,
                     struct text *answer, bool (*gives_up)(const void *context),
                     const void *context)
{
    struct table *table = all->table;
    struct slot *slot = find_for_question(table, time);
    struct positions positions = positions_note();
    if (!slot || !wake(all, slot, WOKEN_TO_ANSWER, question))
        return false;
    /* Signal 0 does nothing, and fails once the copy has ended. */
    while (!table->has_answer && kill(table->woken, gives_up(context) ? SIGKILL : 0) == 0)
        poll(NULL, 0, 1);
    positions_restore(&positions);
    return table->has_answer && read_message(table, answer);
}

void checkpoints_answer(struct checkpoints *all, const struct text *answer)
{
    all->table->has_answer = write_message(all->table, answer);
    _exit(EXIT_SUCCESS);
}

void checkpoints_set_status(struct checkpoints *all, int status)
{
    all->table->status = status;
}
