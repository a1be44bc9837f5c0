/* Finds a block's edges from the tracks of what its clock is made of. So a gated or divided clock
 * needs no track of its own. */
#include "watch/causes/trace/follow.h"

static uint64_t previous_change(const struct tracer *tracer, struct net_list nets, uint64_t before)
{
    uint64_t latest = 0;
    for (int i = 0; i < nets.count; i++) {
        const struct track *track = tracer->tracks[nets.items[i]];
        int width = (int)min64(wired_net(tracer->wired, nets.items[i])->width, LOGIC_MAX_BITS);
        uint64_t moment = track ? track_last_change(track, 0, width, before) : 0;
        latest = moment > latest ? moment : latest;
    }
    return latest;
}

/* A compiled model does not report each change of a wire that only copies a clock. */
static bool has_edge(struct tracer *tracer, const struct term *event, uint64_t start)
{
    enum level wanted = event->op == OP_RISE ? LEVEL_HIGH : LEVEL_LOW;
    tracer->skips_checks = true;
    struct view before = {start}, after = {start + LEVELS};
    bool has_arrived = logic_level(evaluate(tracer, event + 1, after, 0, 1), 0) == wanted &&
                       logic_level(evaluate(tracer, event + 1, before, 0, 1), 0) != wanted;
    tracer->skips_checks = false;
    return has_arrived;
}

/* A block that its reset starts sees that reset, at whatever level it came. */
uint64_t previous_edge(struct tracer *tracer, const struct term *process, uint64_t before,
                       uint64_t earliest)
{
    const struct wired_process *it = process_describe(tracer->wired, process);
    for (uint64_t start = before;;) {
        start = moment_at(time_of(previous_change(tracer, it->sources, start)), 0);
        uint64_t moment = 0, usual = start + (uint64_t)it->level;
        if (!start || usual < earliest)
            return 0;
        for (const struct term *event = process + 1; term_is_event(event) && usual < before;
             event = term_after(event)) {
            if (!has_edge(tracer, event, start))
                continue;
            if (event != it->clock)
                moment = start + LEVELS - 1;
            else if (!moment)
                moment = usual;
        }
        if (moment)
            return moment;
    }
}
