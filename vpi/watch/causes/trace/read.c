/* Reads a net: from the block that is running, from what drives it, or from its track. */
#include "watch/causes/trace/tracer.h"

/* NOLINTBEGIN(misc-no-recursion): nets follow from nets */

/* A chain of more wires than this is not followed, so that the stack suffices. */
enum { DEEPEST = 1000, MOST_REREADS = 12 };

bool driver_covers(const struct driver *driver, struct bits *bits)
{
    int64_t start = driver->offset - bits->offset, end = start + driver->width;
    if (start > 0 || end > 0)
        bits->width = (int)min64(bits->width, start > 0 ? start : end);
    return start <= 0 && end > 0;
}

/* A narrow wire is computed whole, once for each moment. If it is read while it is being computed,
 * it feeds some of its own bits, so then only the bits that are asked for are computed. */
static struct logic read_wire(struct tracer *tracer, const struct driver *driver, struct bits bits,
                              uint64_t moment)
{
    const struct term *value = tracer->schematic->terms + driver->term + 1;
    struct memo *memo = &tracer->memos[driver - tracer->schematic->drivers];
    struct view view = {moment};
    int64_t offset = bits.offset - driver->offset;
    if (memo->is_busy && tracer->rereads == MOST_REREADS) {
        tracer->has_doubt = true;
        return logic_unknown(bits.width);
    }
    if (driver->width > LOGIC_MAX_BITS || memo->is_busy || tracer->skips_checks) {
        int rereads = tracer->rereads;
        if (memo->is_busy)
            tracer->rereads++;
        struct logic part = evaluate(tracer, value, view, driver->from + offset, bits.width);
        tracer->rereads = rereads;
        return part;
    }
    if (!memo->is_set || memo->moment != moment) {
        bool had_doubt = tracer->has_doubt;
        tracer->has_doubt = false;
        memo->is_busy = true;
        struct logic whole = evaluate(tracer, value, view, driver->from, (int)driver->width);
        *memo = (struct memo){moment, whole, .is_set = true,
                              .has_doubt = tracer->has_doubt && whole.unknown};
        tracer->has_doubt = had_doubt;
    }
    tracer->has_doubt |= memo->has_doubt;
    return logic_part(memo->value, (int)offset, bits.width);
}

static bool is_inside(struct view view, const struct term *process)
{
    while (view.pass && view.pass->term != process)
        view = view.pass->outer;
    return view.pass;
}

static bool find_in_driver(struct tracer *tracer, const struct driver *driver, struct bits *bits,
                           struct view view, struct write *write)
{
    const struct term *term = tracer->schematic->terms + driver->term;
    if (driver->kind == DRIVER_WIRE) {
        struct logic value = read_wire(tracer, driver, *bits, view.moment);
        *write = (struct write){.bits = *bits,
                                .value = value,
                                .statement = term,
                                .from = driver->from + bits->offset - driver->offset,
                                .view = {view.moment},
                                .decision = -1,
                                .has_doubt = tracer->has_doubt};
        return true;
    }
    /* A block that reads a variable before setting it gets the value from its last run. */
    if (driver->is_blocking && is_inside(view, term))
        return false;
    const struct pass *pass = pass_of_block(tracer, term, view.moment);
    const struct write *found = pass_find(tracer, pass, pass->write_count, true, bits);
    if (found)
        *write = *found;
    return found;
}

/* If a bus has several drivers, the one that is not Z counts. */
bool find_write(struct tracer *tracer, struct bits *bits, struct view view, struct write *write)
{
    int word_width = tracer->schematic->nets[bits->net].width;
    bits->width = (int)min64(bits->width, word_width - bits->offset % word_width);
    for (struct view it = view; it.pass; it = it.pass->outer) {
        const struct write *found = pass_find(tracer, it.pass, it.position, false, bits);
        if (found) {
            *write = *found;
            return true;
        }
    }
    bool is_found = false;
    tracer->depth++;
    if (tracer->depth > DEEPEST)
        tracer->has_doubt = true;
    FOR_EACH_DRIVER (it, tracer->schematic, bits->net)
        if (it->kind <= DRIVER_LOGIC && driver_covers(it, bits) && tracer->depth <= DEEPEST &&
            (!is_found || write_part(write, *bits).unknown))
            is_found |= find_in_driver(tracer, it, bits, view, write);
    tracer->depth--;
    return is_found;
}

bool find_first_value(struct tracer *tracer, struct bits *bits, struct write *write)
{
    bool is_found = false;
    FOR_EACH_DRIVER (it, tracer->schematic, bits->net) {
        if (it->kind != DRIVER_INITIAL || !driver_covers(it, bits))
            continue;
        const struct pass *pass = pass_of_initial(tracer, tracer->schematic->terms + it->term);
        const struct write *found = pass_find(tracer, pass, pass->write_count, true, bits);
        if (found) {
            *write = *found;
            is_found = true;
        }
    }
    return is_found;
}

/* Whether the simulator has a value of its own that is not `computed`. A track has only the values
 * between time steps. If those differ, a wire may have had any value in the middle of the step. */
static bool simulator_differs(struct tracer *tracer, struct bits bits, uint64_t moment,
                              struct logic computed, struct logic *own)
{
    const struct track *track = tracer->tracks[bits.net];
    if (!track || !tracer->wired->nets[bits.net].is_in_view || tracer->skips_checks ||
        moment < tracer->since)
        return false;
    uint64_t start = moment_at(time_of(moment), 0);
    *own = track_read(track, bits.offset, bits.width, start);
    if (logic_same(*own, computed))
        return false;
    struct logic after = track_read(track, bits.offset, bits.width, start + LEVELS);
    return moment == start || logic_same(after, *own) ||
           (moment == start + 1 && !logic_same(after, computed));
}

/* The initial blocks run at moment 0. A memory that only files fill is the same then as now.
 * Verilator keeps no variable that only an initial block writes, if it can fold that. */
static struct logic read_stored(struct tracer *tracer, struct bits *bits, uint64_t moment)
{
    const struct wired *wired = tracer->wired;
    const struct net *net = wired_net(wired, bits->net);
    struct write first;
    if (tracer->tracks[bits->net] && (moment || (net->files && !net->driver_count)))
        return track_read(tracer->tracks[bits->net], bits->offset, bits->width, moment);
    if ((!moment || !net_changes(wired, bits->net)) && find_first_value(tracer, bits, &first))
        return write_part(&first, *bits);
    bool is_undriven = !net_changes(wired, bits->net) &&
                       !net_has_driver(wired, bits->net, DRIVER_LOGIC) && !net->files &&
                       !net->is_pin;
    if (is_undriven && undefined_level(tracer) == LEVEL_LOW && tracer->depth < DEEPEST)
        return (struct logic){0};
    tracer->has_doubt = true;
    return logic_unknown(bits->width);
}

struct logic read_bits(struct tracer *tracer, struct bits bits, struct view view)
{
    struct logic value = {0};
    for (int done = 0; done < bits.width;) {
        struct bits some = {bits.net, bits.width - done, bits.offset + done};
        struct write write;
        struct logic part, own;
        if (!find_write(tracer, &some, view, &write)) {
            part = read_stored(tracer, &some, view.moment);
        } else {
            part = write_part(&write, some);
            tracer->has_doubt |= part.unknown && write.has_doubt;
            if (write_is_settled(&write, view) &&
                simulator_differs(tracer, some, view.moment, part, &own))
                part = own;
        }
        logic_put(&value, done, part);
        done += some.width;
    }
    return value;
}

/* NOLINTEND(misc-no-recursion) */
