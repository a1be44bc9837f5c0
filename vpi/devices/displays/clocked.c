#include "devices/displays/clocked.h"

void clocked_catch_up(struct clocked *clocked, uint64_t time)
{
    uint64_t edge_time = clocked->edge_time;
    if (!edge_time || edge_time >= time)
        return;
    struct logic values[MAX_CLOCKED_PINS];
    for (int i = 0; i < clocked->count; i++)
        values[i] = slice_value(clocked->pins[i], clocked->probes[i].value);
    clocked->edge_time = 0;
    clocked->after_edge(clocked->owner, clocked->at_edge, values, edge_time);
}

static void on_pin(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    struct clocked *clocked = probe->owner;
    clocked_catch_up(clocked, time);
    if (clocked->changed_at[probe->id] != time)
        clocked->before[probe->id] = probe->value;
    clocked->changed_at[probe->id] = time;
}

static void on_clock(struct probe *probe, struct logic value, uint64_t time)
{
    struct clocked *clocked = probe->owner;
    if (logic_level(value, clocked->clock_bit) != LEVEL_HIGH ||
        logic_level(probe->value, clocked->clock_bit) != LEVEL_LOW || time == 0)
        return;
    clocked_catch_up(clocked, time);
    struct logic *values = clocked->at_edge;
    for (int i = 0; i < clocked->count; i++)
        values[i] = slice_value(clocked->pins[i], clocked->changed_at[i] == time
                                                      ? clocked->before[i]
                                                      : clocked->probes[i].value);
    clocked->edge_time = clocked->is_exact ? time : 0;
    clocked->on_edge(clocked->owner, values, time);
}

static int room(struct reader *reader, uint64_t time, uint64_t period)
{
    const struct clocked *clocked = reader->owner;
    return clocked->is_exact ? 0 : reader_takes_all(reader, time, period);
}

/* The inner loop has a fixed length, so that the compiler vectorises it. */
static void mark_changes(uint8_t *restrict differs, const uint8_t *restrict bytes, int count)
{
    for (int done = 1; done < count; done += READER_SPARE_EDGES)
        for (int i = 0; i < READER_SPARE_EDGES; i++)
            (differs + done)[i] |= (bytes + done)[i] ^ (bytes + done)[i - 1];
}

/* A byte of a pin, as each edge saw it. */
struct lane {
    const uint8_t *bytes;
    int pin, shift;
};

static void take(struct reader *reader, const struct edges *edges)
{
    struct clocked *clocked = reader->owner;
    struct lane lanes[MAX_CLOCKED_PINS * READER_MAX_BYTES], *end = lanes;
    uint8_t differs[READER_MAX_EDGES + READER_SPARE_EDGES] = {1};
    for (int i = 0; i < clocked->count; i++)
        for (int byte = clocked->pins[i].from / 8;
             8 * byte < clocked->pins[i].from + clocked->pins[i].width; byte++)
            *end++ = (struct lane){edges->bytes[i][byte], i, 8 * byte};
    for (const struct lane *lane = lanes; lane < end && clocked->skips_repeats; lane++)
        mark_changes(differs, lane->bytes, edges->count);
    for (int edge = 0; edge < edges->count; edge++) {
        if (clocked->skips_repeats && !differs[edge])
            continue;
        struct logic values[MAX_CLOCKED_PINS] = {0};
        for (const struct lane *lane = lanes; lane < end; lane++)
            values[lane->pin].bits |= (uint64_t)lane->bytes[edge] << lane->shift;
        for (int i = 0; i < clocked->count; i++)
            values[i].bits = values[i].bits >> clocked->pins[i].from &
                             ((UINT64_C(1) << clocked->pins[i].width) - 1);
        clocked->on_edge(clocked->owner, values, edges->time + (uint64_t)edge * edges->period);
    }
}

/* A reader cannot follow a clock that is one bit of a vector, so such a clock is heard edge by
 * edge. */
void clocked_watch(struct clocked *clocked, struct pin clock)
{
    bool has_reader = host_describe(clock.signal).width == 1;
    clocked->clock_bit = clock.bit;
    clocked->reader =
        (struct reader){reader_always_lags, room, take, clocked, .wire_count = clocked->count};
    clocked->clock = (struct probe){.on_change = on_clock,
                                    .is_on_clock = true,
                                    .owner = clocked,
                                    .passive_bits = UINT64_MAX,
                                    .reader = has_reader ? &clocked->reader : NULL};
    host_watch(&clocked->clock, clock.signal);
    for (int i = 0; i < clocked->count; i++) {
        clocked->probes[i] = (struct probe){.on_change = on_pin,
                                            .owner = clocked,
                                            .id = i,
                                            .passive_bits = UINT64_MAX,
                                            .read_bits = UINT32_MAX};
        clocked->reader.wires[i] = &clocked->probes[i];
        host_watch(&clocked->probes[i], clocked->pins[i].signal);
    }
}
