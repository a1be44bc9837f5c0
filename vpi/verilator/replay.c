/* Replays a block's rows to the probes. Most rows go to the readers in batches. A row at which
 * another probe or an event may act is replayed alone. */
#include "base/bytes.h"
#include "base/number.h"
#include "verilator/verilator.h"

/* A stretch lists the rows at which a reader's clock has an edge. */
struct stretch {
    struct edges edges;
    int rows[READER_MAX_EDGES];
    bool is_dense; /* they are the rows from the first on, and are not listed */
    int first;
};

static const uint8_t *column(const struct model_block *block, int index)
{
    return block->cells + (size_t)index * BLOCK_STRIDE;
}

static uint64_t time_of(const struct model_block *block, int row)
{
    return block->period ? block->times[1] + (uint64_t)(row - 1) * block->period
                         : block->times[row];
}

/* The first row from this one on that is at the time or later; or `end`. */
static int row_at(const struct model_block *block, int row, int end, uint64_t time)
{
    if (time > time_of(block, end - 1))
        return end;
    while (row < end) {
        int middle = (row + end) / 2;
        row = time_of(block, middle) < time ? middle + 1 : row;
        end = row > middle ? end : middle;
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

/* A blind probe that is patient hears nothing of these changes. */
static void tell_of_wire(const struct model_block *block, struct watch *watch, int row)
{
    if (!watch->shadow)
        probe_tell(watch->probe, value_in(block, watch, row), host_now());
    for (int i = 0; watch->shadow && i < watch->bytes; i++)
        watch->shadow[i] = column(block, watch->column + i)[row];
}

static void tell_row(const struct model_block *block, int row)
{
    uint64_t time = time_of(block, row);
    events_reach(time);
    for (int i = 0; i < watches.count && !events_have_finished(); i++) {
        struct watch *watch = watches.items[i];
        struct probe *probe = watch->probe;
        if (watch->clock && has_edge(block, watch, row)) {
            watch->edges_seen++;
            probe->value.bits = !probe_edge(probe);
            probe_tell(probe, (struct logic){probe_edge(probe)}, time);
        } else if (!watch->clock && watch->bytes) {
            tell_of_wire(block, watch, row);
        }
    }
}

/* The first row in which a bit changes that no reader takes; or `end`. */
static int find_change(const struct model_block *block, int row, int end)
{
    for (int i = 0; i < watches.count; i++) {
        const struct watch *watch = watches.items[i];
        handle_t handle = watch->probe->handle;
        uint64_t bits = watch->probe->reader || watch->shadow
                            ? 0
                            : tree_mask(handle) & ~(watch->probe->read_bits << handle->shift);
        for (int byte = 0; bits && byte < watch->bytes; byte++)
            end = bytes_find_change(column(block, watch->column + byte), row, end,
                                    (uint8_t)(bits >> 8 * byte));
    }
    return end;
}

/* Lists rows with an edge, until the list is full. Returns the first row that it has not looked at.
 */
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

/* Returns the row before which the reader can take every edge. */
static int plan_stretch(struct stretch *stretch, const struct model_block *block,
                        const struct watch *watch, int row, int end)
{
    struct reader *reader = watch->probe->reader;
    struct edges *edges = &stretch->edges;
    stretch->first = row;
    if ((stretch->is_dense = watch->clock && !watch->bytes)) {
        edges->time = time_of(block, row);
        edges->period = watch->period;
        edges->count = (int)min64(reader->room(reader, edges->time, edges->period), end - row);
        return row + edges->count;
    }
    edges->count = 0;
    end = watch->bytes ? list_edges(stretch, block, watch, row, end) : end;
    if (edges->count < 2)
        return edges->count ? (edges->count = 0, stretch->rows[0]) : end;
    edges->time = time_of(block, stretch->rows[0]);
    edges->period = time_of(block, stretch->rows[1]) - edges->time;
    int most = (int)min64(reader->room(reader, edges->time, edges->period), edges->count),
        count = 0;
    while (count < most &&
           time_of(block, stretch->rows[count]) == edges->time + (uint64_t)count * edges->period)
        count++;
    end = count < edges->count ? stretch->rows[count] : end;
    edges->count = count;
    return end;
}

/* Returns one byte of a wire for each edge, from the row before the edge. The bytes are gathered in
 * `spare` unless the column can be used directly. */
static const uint8_t *bytes_seen(const struct stretch *stretch, const struct model_block *block,
                                 const struct probe *wire, int byte, uint8_t *spare)
{
    const struct watch *watch = wire->watch;
    const uint8_t *cells = column(block, watch->column + byte) - 1;
    bool is_plain = byte < watch->bytes && !wire->handle->shift;
    if (is_plain && stretch->is_dense)
        return cells + stretch->first;
    for (int i = 0; is_plain && i < stretch->edges.count; i++)
        spare[i] = cells[stretch->rows[i]];
    for (int i = 0; !is_plain && i < stretch->edges.count; i++)
        spare[i] =
            (uint8_t)((watch->bytes
                           ? value_in(block, watch,
                                      (stretch->is_dense ? stretch->first + i : stretch->rows[i]) -
                                          1)
                           : wire->value)
                          .bits >>
                      8 * byte);
    return spare;
}

static void take_stretch(struct stretch *stretch, const struct model_block *block,
                         struct watch *watch, int end)
{
    static uint8_t spare[READER_MAX_WIRES][READER_MAX_BYTES][READER_MAX_EDGES + READER_SPARE_EDGES];
    struct reader *reader = watch->probe->reader;
    struct edges *edges = &stretch->edges;
    if (stretch->is_dense)
        edges->count = end - stretch->first;
    while (!stretch->is_dense && edges->count && stretch->rows[edges->count - 1] >= end)
        edges->count--;
    for (int i = 0; i < reader->wire_count; i++) {
        const struct probe *wire = reader->wires[i];
        for (int byte = 0; byte < READER_MAX_BYTES &&
                           (wire->read_bits & low_bits(wire->handle->object.width)) >> 8 * byte;
             byte++)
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
    if (!stretches || room < watches.count)
        stretches = memory_resize(stretches, (size_t)(room = watches.count + 1), sizeof *stretches);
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
            tell_of_wire(block, watch, end - 1);
    }
    return end;
}

void replay(const struct model_block *block)
{
    for (int row = 1, change = 0; row <= block->count && !events_have_finished();) {
        change = change < row ? find_change(block, row, block->count + 1) : change;
        int end = change > row ? row_at(block, row, change,
                                        events_next_time(EVENTS_PATIENT | EVENTS_OF_NEXT_STEP))
                               : row;
        int left = take_quiet_rows(block, row, end);
        if (left == row)
            tell_row(block, left++);
        row = left;
    }
}
