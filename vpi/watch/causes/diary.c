#include "watch/causes/diary.h"

#include <stdlib.h>
#include <string.h>

/* Registers come first, and then the memories that fit. */
enum { MOST_BITS = 1 << 16 };
enum { LAST_EARLY_ENTRY = 2 };

/* The readings at which a bit was last seen changed, latest first. The first reading is 0. */
struct changes {
    int32_t readings[2];
};

struct entry {
    uint64_t read_at, frame_start;
};

struct diary {
    const struct wired *wired;
    int *first_bits; /* by net: where its bits are below, or -1 */
    char *digits;    /* as they were last read */
    struct changes *changes;
    struct entry *entries;
    int entry_count;
};

static void free_diary(void *context)
{
    struct diary *diary = context;
    free(diary->first_bits);
    free(diary->digits);
    free(diary->changes);
    free(diary->entries);
    free(diary);
}

static void read_net(struct diary *diary, int index)
{
    const struct net *net = wired_net(diary->wired, index);
    handle_t handle = diary->wired->nets[index].handle;
    for (int word = 0, at = diary->first_bits[index]; word < net->words; word++, at += net->width) {
        const char *digits =
            host_read_digits(net->dimension_count ? host_word(handle, word) : handle);
        if (memcmp(digits, diary->digits + at, (size_t)net->width) == 0)
            continue;
        for (int i = 0; i < net->width; i++) {
            struct changes *changes = &diary->changes[at + net->width - 1 - i];
            if (digits[i] != diary->digits[at + i])
                *changes = (struct changes){{diary->entry_count, changes->readings[0]}};
        }
        memcpy(diary->digits + at, digits, (size_t)net->width);
    }
}

void diary_add_frame(struct diary *diary, uint64_t start)
{
    for (int i = 0; i < diary->wired->schematic->net_count; i++)
        if (diary->first_bits[i] >= 0)
            read_net(diary, i);
    GROW(diary->entries, diary->entry_count);
    diary->entries[diary->entry_count++] = (struct entry){host_now(), start};
}

struct diary *diary_new(const struct wired *wired)
{
    int count = wired->schematic->net_count, bits = 0;
    struct diary *diary = NEW(struct diary);
    *diary = (struct diary){wired, memory_zeroed((size_t)count + 1, sizeof *diary->first_bits)};
    for (int are_memories = 0; are_memories <= 1; are_memories++) {
        for (int i = 0; i < count; i++) {
            const struct net *net = wired_net(wired, i);
            if ((net->words > 1) != are_memories)
                continue;
            bool is_kept = wired->nets[i].handle && net_has_driver(wired, i, DRIVER_CLOCKED) &&
                           bits + net->words * net->width <= MOST_BITS;
            diary->first_bits[i] = is_kept ? bits : -1;
            bits += is_kept ? (int)net->words * net->width : 0;
        }
    }
    diary->digits = memory_zeroed((size_t)bits + 1, 1);
    diary->changes = memory_zeroed((size_t)bits + 1, sizeof *diary->changes);
    run_on(wired->run, EVENT_FREE, free_diary, diary);
    diary_add_frame(diary, 0);
    return diary;
}

/* Entry 0 is from before any frame. */
int64_t diary_frame_at(const struct diary *diary, uint64_t time)
{
    int entry = diary->entry_count - 1;
    while (entry > 0 && diary->entries[entry].frame_start > time)
        entry--;
    return entry - 1;
}

uint64_t diary_reading_before(const struct diary *diary, uint64_t time)
{
    int64_t frame = diary_frame_at(diary, time);
    uint64_t start = frame > 0 ? diary->entries[frame].frame_start : 0;
    while (frame > 0 && diary->entries[frame].read_at > start)
        frame--;
    return frame > 0 ? diary->entries[frame].read_at : 0;
}

struct period diary_find_change(const struct diary *diary, struct subject subject, uint64_t reading)
{
    if (diary->first_bits[subject.net] < 0)
        return (struct period){0, reading};
    int latest = 0;
    for (int i = 0; i < subject.width; i++) {
        const int32_t *readings =
            diary->changes[diary->first_bits[subject.net] + subject.offset + i].readings;
        int entry = diary->entries[readings[0]].read_at <= reading ? readings[0] : readings[1];
        if (diary->entries[entry].read_at > reading && entry)
            return (struct period){0, reading};
        latest = entry > latest ? entry : latest;
    }
    /* The first reading may come before the first values, and frames 0 and 1 may come together. So
     * those frames are searched whatever the readings say. */
    int last_early =
        diary->entry_count > LAST_EARLY_ENTRY ? LAST_EARLY_ENTRY : diary->entry_count - 1;
    if (latest > last_early)
        return (struct period){diary->entries[latest - 1].read_at, diary->entries[latest].read_at};
    return (struct period){0, diary->entries[last_early].read_at < reading
                                  ? diary->entries[last_early].read_at
                                  : reading};
}
