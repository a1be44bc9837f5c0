#include "devices/bus.h"

/* Returns the bus's value with this probe's slice replaced. A probe's id is its slice's lowest bit
 * in that value. */
static struct logic with_slice(const struct bus *bus, const struct probe *probe, struct logic whole)
{
    struct slice slice = bus->slices.items[probe - bus->probes];
    struct logic part = slice_value(slice, whole);
    uint64_t others = ~(low_bits(slice.width) << probe->id);
    return (struct logic){(bus->value.bits & others) | part.bits << probe->id,
                          (bus->value.unknown & others) | part.unknown << probe->id};
}

static void on_slice(struct probe *probe, struct logic whole, uint64_t time)
{
    struct bus *bus = probe->owner;
    struct logic value = with_slice(bus, probe, whole);
    if (bus->on_change && !logic_same(value, bus->value))
        bus->on_change(bus->owner, value, time);
    bus->value = value;
}

void bus_watch(struct bus *bus, const struct slices *slices)
{
    bus->slices = *slices;
    int place = 0;
    for (int i = 0; i < slices->count; i++) {
        struct probe *probe = &bus->probes[i];
        uint64_t others = ~(low_bits(slices->items[i].width) << slices->items[i].from);
        *probe = (struct probe){.on_change = on_slice,
                                .owner = bus,
                                .id = place,
                                .passive_bits = bus->is_answered ? others : UINT64_MAX,
                                .read_bits = others};
        host_watch(probe, slices->items[i].signal);
        bus->value = with_slice(bus, probe, probe->value);
        place += slices->items[i].width;
    }
}

void bus_answer(struct bus *bus, int slice, bool is_answered)
{
    struct probe *probe = &bus->probes[slice];
    uint64_t passive = is_answered ? probe->read_bits : UINT64_MAX;
    if (probe->passive_bits != passive)
        host_review_probes();
    probe->passive_bits = passive;
}
