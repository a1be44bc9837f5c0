/* Keeps the time and the deferred calls. They belong to whichever thread is notifying the
 * probes. */
#include <stdatomic.h>
#include <string.h>

#include "verilator/verilator.h"

struct event {
    uint64_t time;
    enum moment moment;
    struct deferred *deferred;
};

static struct {
    uint64_t now;
    struct event *items; /* in the order in which they were deferred */
    int count;
    uint64_t soonest; /* no event is due before then */
    atomic_bool has_finished;
} events;

uint64_t host_now(void)
{
    return events.now;
}

void events_set_time(uint64_t time)
{
    events.now = time;
}

void host_finish(void)
{
    events.has_finished = true;
}

bool events_have_finished(void)
{
    return atomic_load_explicit(&events.has_finished, memory_order_relaxed);
}

void host_defer(enum moment moment, uint64_t delay, struct deferred *deferred)
{
    uint64_t time = events.now + (moment == AT_THE_NEXT_STEP ? 1 : delay);
    GROW(events.items, events.count);
    events.items[events.count++] = (struct event){time, moment, deferred};
    if (time < events.soonest)
        events.soonest = time;
}

static enum event_kinds kind_of(const struct event *event)
{
    if (event->moment == AT_THE_NEXT_STEP)
        return event->deferred->is_passive ? EVENTS_OF_NEXT_STEP : EVENTS_URGENT_OF_NEXT_STEP;
    return event->deferred->is_passive ? EVENTS_PASSIVE : EVENTS_URGENT;
}

uint64_t events_next_time(enum event_kinds kinds)
{
    uint64_t time = UINT64_MAX;
    for (const struct event *it = events.items; it < events.items + events.count; it++)
        if (kinds & kind_of(it) && it->time < time)
            time = it->time;
    return time;
}

static void run_due(enum moment latest, bool only_passive)
{
    for (int i = 0; i < events.count && !events_have_finished(); i++) {
        struct event event = events.items[i];
        if (event.time > events.now ||
            (event.moment > latest && event.moment != AT_THE_NEXT_STEP) ||
            (only_passive && !event.deferred->is_passive))
            continue;
        events.count--;
        memmove(events.items + i, events.items + i + 1, (size_t)(events.count - i) * sizeof event);
        event.deferred->run(event.deferred->context);
        i = -1; /* The call may have changed the list, so the search starts again. */
    }
    events.soonest = events_next_time(EVENTS_ALL);
}

void events_run(enum moment latest)
{
    if (events.soonest <= events.now)
        run_due(latest, false);
}

void events_reach(uint64_t time)
{
    while (events.soonest <= time && !events_have_finished()) {
        uint64_t next = events_next_time(EVENTS_PASSIVE);
        events.now = next < time ? next : time;
        run_due(WHEN_SETTLED, true);
        if (next >= time)
            break;
    }
    if (!events_have_finished())
        events.now = time;
}
