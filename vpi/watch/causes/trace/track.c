#include "watch/causes/trace/track.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "watch/causes/trace/bits.h"

struct change {
    uint64_t moment;
    struct logic value;
};

/* Up to 64 bits of one word. */
struct cell {
    struct logic first;
    struct change *changes;
    int count, room;
};

struct track {
    struct probe probe;
    struct object object;
    int level, cells_per_word;
    struct cell *cells; /* NULL if it is not watched */
};

static int cell_count(const struct track *track)
{
    return track->cells ? (int)max64(track->object.words, 1) * track->cells_per_word : 0;
}

static const char *read_word(const struct track *track, int word)
{
    handle_t handle = track->object.handle;
    return host_read_digits(track->object.words ? host_word(handle, word) : handle);
}

static struct logic bits_of(const char *digits, int offset, int width)
{
    int count = (int)strlen(digits);
    width = (int)clamp64(count - offset, 0, width);
    return width ? logic_from_digits(digits + count - offset - width, (size_t)width)
                 : (struct logic){0};
}

static struct logic value_after(const struct cell *cell, int count)
{
    return count ? cell->changes[count - 1].value : cell->first;
}

/* Only the last value of a time step is kept. */
static void add_change(struct cell *cell, uint64_t moment, struct logic value)
{
    if (cell->count && cell->changes[cell->count - 1].moment == moment)
        cell->count--;
    if (logic_same(value, value_after(cell, cell->count)))
        return;
    if (cell->count == cell->room) {
        cell->room = 2 * cell->room + 1;
        cell->changes = memory_resize(cell->changes, (size_t)cell->room, sizeof *cell->changes);
    }
    cell->changes[cell->count++] = (struct change){moment, value};
}

static void on_change(struct probe *probe, struct logic value, uint64_t time)
{
    const struct track *track = probe->owner;
    uint64_t moment = moment_at(time, track->level);
    if (!probe->has_no_value) {
        add_change(track->cells, moment, value);
        return;
    }
    int word = track->object.words ? probe->word : 0;
    const char *digits = read_word(track, word);
    for (int i = 0; i < track->cells_per_word; i++)
        add_change(&track->cells[word * track->cells_per_word + i], moment,
                   bits_of(digits, i * LOGIC_MAX_BITS, LOGIC_MAX_BITS));
}

struct track *track_start(handle_t handle, int level, bool is_watched)
{
    struct track *track = NEW(struct track);
    *track = (struct track){{.on_change = on_change, .owner = track}, host_describe(handle), level};
    track->cells_per_word = (track->object.width + LOGIC_MAX_BITS - 1) / LOGIC_MAX_BITS;
    if (!is_watched)
        return track;
    track->cells = memory_zeroed((size_t)max64(track->object.words, 1),
                                 (size_t)track->cells_per_word * sizeof *track->cells);
    for (int i = 0; i < cell_count(track); i++)
        track->cells[i].first = bits_of(read_word(track, i / track->cells_per_word),
                                        i % track->cells_per_word * LOGIC_MAX_BITS, LOGIC_MAX_BITS);
    track->probe.has_no_value = cell_count(track) > 1 || track->object.words;
    track->probe.passive_bits = track->probe.has_no_value ? 0 : UINT64_MAX;
    host_watch(&track->probe, handle);
    return track;
}

void track_free(struct track *track)
{
    if (!track)
        return;
    if (track->cells)
        host_unwatch(&track->probe);
    for (int i = 0; i < cell_count(track); i++)
        free(track->cells[i].changes);
    free(track->cells);
    free(track);
}

static int changes_before(const struct cell *cell, uint64_t moment)
{
    int low = 0, high = cell->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (cell->changes[middle].moment < moment)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The part of some bits that lies in the cell of the lowest. */
struct part {
    const struct cell *cell;
    int offset, width;
};

static struct part part_at(const struct track *track, int64_t offset, int width)
{
    int64_t word = track->object.words ? offset / track->object.width : 0;
    int bit = (int)(offset - word * track->object.width);
    return (struct part){&track->cells[word * track->cells_per_word + bit / LOGIC_MAX_BITS],
                         bit % LOGIC_MAX_BITS,
                         (int)min64(width, LOGIC_MAX_BITS - bit % LOGIC_MAX_BITS)};
}

struct logic track_read(const struct track *track, int64_t offset, int width, uint64_t moment)
{
    if (!track->cells)
        return bits_of(read_word(track, (int)(offset / track->object.width)),
                       (int)(offset % track->object.width), width);
    struct logic value = {0};
    for (int done = 0; done < width;) {
        struct part part = part_at(track, offset + done, width - done);
        struct logic whole = value_after(part.cell, changes_before(part.cell, moment));
        logic_put(&value, done, logic_part(whole, part.offset, part.width));
        done += part.width;
    }
    return value;
}

uint64_t track_last_change(const struct track *track, int64_t offset, int width, uint64_t moment)
{
    uint64_t latest = 0;
    for (int done = 0; track->cells && done < width;) {
        struct part part = part_at(track, offset + done, width - done);
        int count = changes_before(part.cell, moment);
        while (count &&
               logic_same(logic_part(value_after(part.cell, count), part.offset, part.width),
                          logic_part(value_after(part.cell, count - 1), part.offset, part.width)))
            count--;
        if (count && part.cell->changes[count - 1].moment > latest)
            latest = part.cell->changes[count - 1].moment;
        done += part.width;
    }
    return latest;
}

void track_forget(struct track *track, uint64_t moment)
{
    for (struct cell *cell = track->cells; cell < track->cells + cell_count(track); cell++) {
        int old = changes_before(cell, moment);
        cell->first = value_after(cell, old);
        cell->count -= old;
        if (old)
            memmove(cell->changes, cell->changes + old,
                    (size_t)cell->count * sizeof *cell->changes);
    }
}
