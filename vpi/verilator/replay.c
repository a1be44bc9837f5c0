/* Replays a block's rows to the probes. Most rows go to the readers in batches. A row at which
 * another probe or an event may act is replayed alone. */
#include <string.h>

#include "base/bytes.h"
#include "base/number.h"
#include "verilator/verilator.h"

/* A stretch has the rows at which a reader's clock has an edge. */
struct stretch {
    struct edges edges;
    int first, stride; /* These give evenly spaced rows. If `stride` is 0, `rows` lists them. */
    int rows[READER_MAX_EDGES];
};

static int row_of(const struct stretch *stretch, int edge)
{
    return stretch->stride ? stretch->first + edge * stretch->stride : stretch->rows[edge];
}

static const uint8_t *column(const struct model_block *block, int index)
{
    return block->cells + (size_t)index * BLOCK_STRIDE;
}

static uint64_t time_of(const struct model_block *block, int row)
{
    return block->period ? block->times[1] + (uint64_t)(row - 1) * block->period
                         : block->times[row];
}

/* Returns the first row from this one on that is at the time or later; or `end`. */
static int row_at(const struct model_block *block, int row, int end, uint64_t time)
{
    if (time > time_of(block, end - 1))
        return end;
    while (row < end) {
        int middle = (row + end) / 2;
        if (time_of(block, middle) < time)
            row = middle + 1;
        else
            end = middle;
    }
    return row;
}

static struct logic value_in(const struct model_block *block, const struct watch *watch, int row)
{
    uint64_t bits = 0;
    for (int byte = 0; byte < watch->bytes; byte++)
        bits |= (uint64_t)column(block, watch->column + byte)[row] << 8 * byte;
    return (struct logic){(bits & tree_mask(watch->probe->handle)) >> watch->probe->handle->shift};
}

/* For a clock that the host toggles, the column counts edges. With no column, each row has one. */
static bool has_edge(const struct model_block *block, const struct watch *watch, int row)
{
    const uint8_t *cell = column(block, watch->column) + row;
    return !watch->bytes || cell[0] != cell[-1];
}

/* A passive probe with no value is not notified of these changes. Only its shadow is updated. */
static void notify_of_wire(const struct model_block *block, struct watch *watch, int row)
{
    if (!watch->shadow) {
        probe_notify(watch->probe, value_in(block, watch, row), host_now());
        return;
    }
    for (int i = 0; i < watch->bytes; i++)
        watch->shadow[i] = column(block, watch->column + i)[row];
}

static void replay_row(const struct model_block *block, int row)
{
    uint64_t time = time_of(block, row);
    events_reach(time);
    for (int i = 0; i < watches.count && !events_have_finished(); i++) {
        struct watch *watch = watches.items[i];
        struct probe *probe = watch->probe;
        if (watch->clock && has_edge(block, watch, row)) {
            watch->edges_seen++;
            probe->value.bits = !probe_edge(probe);
            probe_notify(probe, (struct logic){probe_edge(probe)}, time);
        } else if (!watch->clock && watch->bytes) {
            notify_of_wire(block, watch, row);
        }
    }
}

/* Returns the first row in which a bit changes that no reader takes; or `end`. */
static int find_change(const struct model_block *block, int row, int end)
{
    for (int i = 0; i < watches.count; i++) {
        const struct watch *watch = watches.items[i];
        handle_t handle = watch->probe->handle;
        if (watch->probe->reader || watch->shadow)
            continue;
        uint64_t bits = tree_mask(handle) & ~(watch->probe->read_bits << handle->shift);
        for (int byte = 0; bits && byte < watch->bytes; byte++)
            end = bytes_find_change(column(block, watch->column + byte), row, end,
                                    (uint8_t)(bits >> 8 * byte));
    }
    return end;
}

/* Lists rows with an edge, until the list is full. Returns the first row that it has not examined.
 * The loop has no branch, for speed. In a host clock's column any change is an edge. In a wire's,
 * the bit must change to the level that the probe waits for. */
static int list_edges(struct stretch *stretch, const struct model_block *block,
                      const struct watch *watch, int row, int end)
{
    const uint8_t *cells = column(block, watch->column);
    unsigned mask = watch->clock ? 0xFF : 1U << watch->probe->handle->shift,
             flip = probe_edge(watch->probe) ? 0 : 0xFF, is_any = watch->clock ? 0xFF : 0;
    int count = 0;
    end = (int)min64(end, row + READER_MAX_EDGES);
    for (; row < end; row++) {
        stretch->rows[count] = row;
        count += ((cells[row] ^ cells[row - 1]) & ((cells[row] ^ flip) | is_any) & mask) != 0;
    }
    stretch->edges.count = count;
    return end;
}

/* A divided clock's column repeats itself, and a host clock's counts one more each time. Returns
 * the first row that may break the pattern of the first two edges, or 0 if there is no pattern. */
static int find_pattern(struct stretch *stretch, const struct model_block *block,
                        const struct watch *watch, int row, int end)
{
    enum { LONGEST_STRIDE = 8 };
    int listed = list_edges(stretch, block, watch, row, (int)min64(end, row + 2 * LONGEST_STRIDE));
    if (!block->period || stretch->edges.count < 2 || listed == end)
        return 0;
    stretch->first = stretch->rows[0];
    stretch->stride = stretch->rows[1] - stretch->rows[0];
    end = (int)min64(end, stretch->first + READER_MAX_EDGES * stretch->stride);
    return bytes_find_break(column(block, watch->column), stretch->rows[1], end, stretch->stride,
                            watch->clock != NULL,
                            watch->clock ? 0xFF : (uint8_t)(1U << watch->probe->handle->shift));
}

/* Plans the edges that follow the stretch's pattern, which holds up to `end`. */
static int plan_pattern(struct stretch *stretch, const struct model_block *block,
                        struct reader *reader, uint64_t period, int end)
{
    struct edges *edges = &stretch->edges;
    edges->time = time_of(block, stretch->first);
    edges->period = period;
    edges->count = (int)min64(reader->room(reader, edges->time, period),
                              (end - stretch->first + stretch->stride - 1) / stretch->stride);
    return (int)min64(end, row_of(stretch, edges->count));
}

/* Plans the listed edges, for as long as they are evenly spaced in time. */
static int plan_list(struct stretch *stretch, const struct model_block *block,
                     struct reader *reader, int end)
{
    struct edges *edges = &stretch->edges;
    const int listed = edges->count;
    int count = 0;
    if (listed >= 2) {
        edges->time = time_of(block, stretch->rows[0]);
        edges->period = time_of(block, stretch->rows[1]) - edges->time;
        int most = (int)min64(reader->room(reader, edges->time, edges->period), listed);
        while (count < most && time_of(block, stretch->rows[count]) ==
                                   edges->time + (uint64_t)count * edges->period)
            count++;
    }
    edges->count = count;
    return count < listed ? stretch->rows[count] : end;
}

/* Returns the row before which the reader can take every edge. */
static int plan_stretch(struct stretch *stretch, const struct model_block *block,
                        const struct watch *watch, int row, int end)
{
    struct reader *reader = watch->probe->reader;
    if (watch->clock && !watch->bytes) { /* Each row has an edge. */
        stretch->first = row;
        stretch->stride = 1;
        return plan_pattern(stretch, block, reader, watch->period, end);
    }
    if (!watch->bytes) { /* It is an input, and has no edge while the model runs ahead. */
        stretch->stride = stretch->edges.count = 0;
        return end;
    }
    int pattern_end = find_pattern(stretch, block, watch, row, end);
    if (pattern_end)
        return plan_pattern(stretch, block, reader, block->period * (uint64_t)stretch->stride,
                            pattern_end);
    stretch->stride = 0;
    return plan_list(stretch, block, reader, list_edges(stretch, block, watch, row, end));
}

/* Returns a column's byte for each edge, from the row before the edge. The bytes are gathered in
 * `spare` unless the column can be used directly. */
static const uint8_t *gather(const struct stretch *stretch, const uint8_t *cells,
                             uint8_t *restrict spare)
{
    const uint8_t *first = cells + stretch->first - 1;
    const int count = stretch->edges.count, stride = stretch->stride;
    if (stride == 1)
        return first;
    if (stride)
        bytes_gather(spare, first, count, stride);
    for (int i = 0; !stride && i < count; i++)
        spare[i] = cells[stretch->rows[i] - 1];
    return spare;
}

/* Returns one byte of a wire for each edge. A part of a signal may lie across two columns. */
static const uint8_t *bytes_seen(const struct stretch *stretch, const struct model_block *block,
                                 const struct probe *wire, int byte, uint8_t *spare)
{
    const struct watch *watch = wire->watch;
    const int count = stretch->edges.count, shift = wire->handle->shift;
    if (byte >= watch->bytes)
        return memset(spare, watch->bytes ? 0 : (uint8_t)(wire->value.bits >> 8 * byte),
                      (size_t)count);
    const uint8_t *low = gather(stretch, column(block, watch->column + byte), spare);
    if (!shift)
        return low;
    uint8_t above[READER_MAX_EDGES + READER_SPARE_EDGES],
        mask = (uint8_t)(tree_mask(wire->handle) >> shift >> 8 * byte);
    const uint8_t *high = byte + 1 < watch->bytes
                              ? gather(stretch, column(block, watch->column + byte + 1), above)
                              : low;
    for (int i = 0; i < count; i++)
        spare[i] = (uint8_t)((low[i] | high[i] << 8) >> shift) & mask;
    return spare;
}

static void take_stretch(struct stretch *stretch, const struct model_block *block,
                         struct watch *watch, int end)
{
    static uint8_t spare[READER_MAX_WIRES][READER_MAX_BYTES][READER_MAX_EDGES + READER_SPARE_EDGES];
    struct reader *reader = watch->probe->reader;
    struct edges *edges = &stretch->edges;
    while (edges->count && row_of(stretch, edges->count - 1) >= end)
        edges->count--;
    for (int i = 0; i < reader->wire_count; i++) {
        const struct probe *wire = reader->wires[i];
        uint64_t bits = wire->read_bits & low_bits(wire->handle->object.width);
        for (int byte = 0; byte < READER_MAX_BYTES && bits >> 8 * byte; byte++)
            edges->bytes[i][byte] = bytes_seen(stretch, block, wire, byte, spare[i][byte]);
    }
    if (edges->count)
        reader->take(reader, edges);
    watch->edges_seen += (uint8_t)edges->count;
}

/* Gives the readers a batch of rows, and returns the first row that it did not give. */
static int take_quiet_rows(const struct model_block *block, int row, int end)
{
    static struct stretch *stretches;
    static int room;
    int readers = 0;
    if (!stretches || room < watches.count) {
        room = watches.count + 1;
        stretches = memory_resize(stretches, (size_t)room, sizeof *stretches);
    }
    for (int i = 0; i < watches.count && watches.items[i]->probe->is_on_clock && end > row; i++)
        if (watches.items[i]->probe->reader)
            end = plan_stretch(&stretches[readers++], block, watches.items[i], row, end);
    if (end == row)
        return row;
    events_set_time(time_of(block, end - 1));
    readers = 0;
    for (int i = 0; i < watches.count; i++) {
        struct watch *watch = watches.items[i];
        if (watch->probe->reader)
            take_stretch(&stretches[readers++], block, watch, end);
        if (watch->probe->reader && !watch->clock && watch->bytes)
            watch->probe->value = value_in(block, watch, end - 1);
        else if (!watch->clock && watch->bytes)
            notify_of_wire(block, watch, end - 1);
    }
    return end;
}

void replay(const struct model_block *block)
{
    for (int row = 1, change = 0; row <= block->count && !events_have_finished();) {
        if (change < row)
            change = find_change(block, row, block->count + 1);
        int end = row;
        if (change > row) {
            uint64_t next_event = events_next_time(EVENTS_PASSIVE | EVENTS_OF_NEXT_STEP);
            end = row_at(block, row, change, next_event);
        }
        int next = take_quiet_rows(block, row, end);
        if (next == row)
            replay_row(block, next++);
        row = next;
    }
}
