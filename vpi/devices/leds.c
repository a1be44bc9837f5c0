#include "devices/leds.h"

#include <math.h>

#include "base/names.h"

enum { INTERVALS_A_SECOND = 60, FLICKERING_CHANGES = 4 };

/* What one LED did in a sixtieth of a second. */
struct interval {
    uint64_t lit_ticks;
    int changes;
};

struct lamp {
    struct interval last, under_way;
    uint64_t counted_to;
};

struct leds {
    struct bus pins;
    int count;
    uint64_t active_low, green, interval_ticks;
    struct lamp lamps[LOGIC_MAX_BITS];
};

static bool is_lit(const struct leds *leds, int index)
{
    return (leds->pins.value.bits ^ leds->active_low) >> index & 1;
}

static void count_up_to(const struct leds *leds, struct lamp *lamp, bool was_lit, uint64_t now)
{
    uint64_t begins = now - now % leds->interval_ticks;
    if (lamp->counted_to < begins) {
        lamp->under_way.lit_ticks += was_lit ? begins - lamp->counted_to : 0;
        lamp->last = begins - lamp->counted_to <= leds->interval_ticks ? lamp->under_way
                                                                       : (struct interval){0};
        lamp->under_way = (struct interval){0};
        lamp->counted_to = begins;
    }
    lamp->under_way.lit_ticks += was_lit ? now - lamp->counted_to : 0;
    lamp->counted_to = now;
}

static void on_change(void *owner, struct logic value, uint64_t time)
{
    struct leds *leds = owner;
    for (uint64_t changed = value.bits ^ leds->pins.value.bits; changed; changed &= changed - 1) {
        int index = __builtin_ctzll(changed);
        struct lamp *lamp = &leds->lamps[index];
        /* Two changes in one time step are a glitch, and count as none. */
        int change = time == lamp->counted_to && lamp->under_way.changes ? -1 : 1;
        count_up_to(leds, lamp, is_lit(leds, index), time);
        lamp->under_way.changes += change;
    }
}

int leds_count(const struct leds *leds)
{
    return leds ? leds->count : 0;
}

struct led leds_read(const struct leds *leds, int index)
{
    struct lamp lamp = leds->lamps[index];
    count_up_to(leds, &lamp, is_lit(leds, index), host_now());
    double duty = lamp.last.changes >= FLICKERING_CHANGES
                      ? (double)lamp.last.lit_ticks / (double)leds->interval_ticks
                      : is_lit(leds, index);
    bool is_unknown = leds->pins.value.unknown >> index & 1;
    return (struct led){.brightness = is_unknown ? LED_UNKNOWN : (int)lround(LED_FULL * sqrt(duty)),
                        .is_green = leds->green >> index & 1};
}

void leds_attach(struct board *board, const struct slices *pins)
{
    static const struct vocabulary green = {"ledg green g"};
    struct leds *leds = board->leds = RUN_NEW(board->run, struct leds);
    *leds = (struct leds){{on_change, leds},
                          .interval_ticks = board_ticks(board, 1.0 / INTERVALS_A_SECOND)};
    for (const struct slice *it = pins->items; it < pins->items + pins->count; it++) {
        const char *name = host_name(it->signal, NAME_ALONE);
        uint64_t bits = low_bits(it->width) << leds->count;
        if (name_is_active_low(name))
            leds->active_low |= bits;
        if (name_fit(name, &green))
            leds->green |= bits;
        leds->count += it->width;
    }
    bus_watch(&leds->pins, pins);
}
