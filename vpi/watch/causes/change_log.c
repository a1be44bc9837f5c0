#include "watch/causes/change_log.h"

#include <stdlib.h>
#include <string.h>

/* The log has room for this many bits. Registers come first, and then the memories that fit. */
enum { MOST_BITS = 1 << 16 };
enum { LAST_EARLY_ENTRY = 2 }; /* the reading after frame 1 */

/* The readings at which a bit was last seen changed, latest first. The first reading is 0. */
struct changes {
    int32_t readings[2];
};

struct entry {
    uint64_t read_at, frame_start;
};

struct change_log {
    const struct wired *wired;
    int *first_bits; /* by net: where its bits start in `digits` and `changes`, or -1 */
    char *digits;    /* as they were last read */
    struct changes *changes;
    struct entry *entries;
    int entry_count;
};

static void free_change_log(void *context)
{
    struct change_log *log = context;
    free(log->first_bits);
    free(log->digits);
    free(log->changes);
    free(log->entries);
    free(log);
}

static void read_net(struct change_log *log, int index)
{
    const struct net *net = wired_net(log->wired, index);
    handle_t handle = log->wired->nets[index].handle;
    for (int word = 0, at = log->first_bits[index]; word < net->words; word++, at += net->width) {
        const char *digits =
            host_read_digits(net->dimension_count ? host_word(handle, word) : handle);
        if (memcmp(digits, log->digits + at, (size_t)net->width) == 0)
            continue;
        for (int i = 0; i < net->width; i++) {
            struct changes *changes = &log->changes[at + net->width - 1 - i];
            if (digits[i] != log->digits[at + i])
                *changes = (struct changes){{log->entry_count, changes->readings[0]}};
        }
        memcpy(log->digits + at, digits, (size_t)net->width);
    }
}

void change_log_add_frame(struct change_log *log, uint64_t start)
{
    for (int i = 0; i < log->wired->schematic->net_count; i++)
        if (log->first_bits[i] >= 0)
            read_net(log, i);
    GROW(log->entries, log->entry_count);
    log->entries[log->entry_count++] = (struct entry){host_now(), start};
}

struct change_log *change_log_new(const struct wired *wired)
{
    int count = wired->schematic->net_count, bits = 0;
    struct change_log *log = NEW(struct change_log);
    *log = (struct change_log){wired, memory_zeroed((size_t)count + 1, sizeof *log->first_bits)};
    for (int are_memories = 0; are_memories <= 1; are_memories++) {
        for (int i = 0; i < count; i++) {
            const struct net *net = wired_net(wired, i);
            if ((net->words > 1) != are_memories)
                continue;
            bool is_kept = wired->nets[i].handle && net_has_driver(wired, i, DRIVER_CLOCKED) &&
                           bits + net->words * net->width <= MOST_BITS;
            log->first_bits[i] = is_kept ? bits : -1;
            if (is_kept)
                bits += (int)net->words * net->width;
        }
    }
    log->digits = memory_zeroed((size_t)bits + 1, 1);
    log->changes = memory_zeroed((size_t)bits + 1, sizeof *log->changes);
    run_on(wired->run, EVENT_FREE, free_change_log, log);
    change_log_add_frame(log, 0);
    return log;
}

/* Entry 0 is from before any frame. */
int64_t change_log_frame_at(const struct change_log *log, uint64_t time)
{
    int entry = log->entry_count - 1;
    while (entry > 0 && log->entries[entry].frame_start > time)
        entry--;
    return entry - 1;
}

uint64_t change_log_reading_before(const struct change_log *log, uint64_t time)
{
    int64_t frame = change_log_frame_at(log, time);
    uint64_t start = frame > 0 ? log->entries[frame].frame_start : 0;
    while (frame > 0 && log->entries[frame].read_at > start)
        frame--;
    return frame > 0 ? log->entries[frame].read_at : 0;
}

struct period change_log_find_change(const struct change_log *log, struct subject subject,
                                     uint64_t reading)
{
    if (log->first_bits[subject.net] < 0)
        return (struct period){0, reading};
    int latest = 0;
    for (int i = 0; i < subject.width; i++) {
        const int32_t *readings =
            log->changes[log->first_bits[subject.net] + subject.offset + i].readings;
        int entry = log->entries[readings[0]].read_at <= reading ? readings[0] : readings[1];
        if (log->entries[entry].read_at > reading && entry)
            return (struct period){0, reading};
        if (entry > latest)
            latest = entry;
    }
    /* The first reading may come before the first values, and frames 0 and 1 may come together. So
     * those frames are searched whatever the readings say. */
    int last_early = (int)min64(LAST_EARLY_ENTRY, log->entry_count - 1);
    if (latest > last_early)
        return (struct period){log->entries[latest - 1].read_at, log->entries[latest].read_at};
    uint64_t until = log->entries[last_early].read_at;
    return (struct period){0, until < reading ? until : reading};
}
