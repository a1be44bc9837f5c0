/* Questions about how the nets of a schematic depend on each other. */
#include <stdlib.h>

#include "watch/causes/trace/track.h"
#include "watch/causes/trace/wired.h"

/* NOLINTBEGIN(misc-no-recursion): terms nest, and nets follow from nets */

bool net_has_driver(const struct wired *wired, int net, enum driver_kind kind)
{
    FOR_EACH_DRIVER (it, wired->schematic, net)
        if (it->kind == kind)
            return true;
    return false;
}

bool net_changes(const struct wired *wired, int net)
{
    return net_has_driver(wired, net, DRIVER_CLOCKED) || net_has_driver(wired, net, DRIVER_TIMED);
}

bool net_is_stored(const struct wired *wired, int net)
{
    return net_changes(wired, net) ||
           !(net_has_driver(wired, net, DRIVER_WIRE) || net_has_driver(wired, net, DRIVER_LOGIC));
}

static void list_add(struct net_list *list, int net)
{
    GROW(list->items, list->count);
    list->items[list->count++] = net;
}

static void mark_named(const struct term *whole, bool *marks, struct net_list *marked)
{
    FOR_EACH_TERM (it, whole) {
        if (it->op == OP_NET && !marks[it->number]) {
            marks[it->number] = true;
            list_add(marked, (int)it->number);
        }
    }
}

/* A block is taken to depend on all that it names. */
static struct net_list mark_sources(const struct wired *wired, const struct term *whole,
                                    bool passes_registers, bool *marks)
{
    const struct schematic *schematic = wired->schematic;
    bool *is_done = memory_zeroed((size_t)schematic->term_count + 1, sizeof *is_done);
    struct net_list marked = {0};
    mark_named(whole, marks, &marked);
    enum driver_kind last_kind = passes_registers ? DRIVER_CLOCKED : DRIVER_LOGIC;
    for (int i = 0; i < marked.count; i++) {
        FOR_EACH_DRIVER (it, schematic, marked.items[i]) {
            if (!is_done[it->term] && it->kind <= last_kind)
                mark_named(schematic->terms + it->term, marks, &marked);
            is_done[it->term] = true;
        }
    }
    free(is_done);
    return marked;
}

void net_mark_sources(const struct wired *wired, int net, bool passes_registers, bool *marks)
{
    struct term whole = {OP_NET, .size = 1, .number = net};
    free(mark_sources(wired, &whole, passes_registers, marks).items);
}

/* The caller frees the items. */
static struct net_list list_stored(const struct wired *wired, const struct term *whole)
{
    bool *marks = memory_zeroed((size_t)wired->schematic->net_count, sizeof *marks);
    struct net_list all = mark_sources(wired, whole, false, marks), stored = {0};
    for (int i = 0; i < all.count; i++)
        if (net_is_stored(wired, all.items[i]))
            list_add(&stored, all.items[i]);
    free(all.items);
    free(marks);
    return stored;
}

/* A block tests its resets, and not its clock. */
static const struct term *find_clock(const struct term *process)
{
    for (const struct term *event = process + 1;
         term_is_event(event) && event < term_after(process); event = term_after(event)) {
        const struct term *net = term_selected(event + 1);
        int uses = 0;
        FOR_EACH_TERM (it, process)
            if (net && it->op == OP_NET && it->number == net->number)
                uses++;
        if (uses <= 1)
            return event;
    }
    return process + 1;
}

/* On Icarus, a clock that is divided by a blocking assignment starts its blocks before the other
 * registers of the faster clock have changed. */
static int level_after(struct wired *wired, int source)
{
    bool is_early = false;
    FOR_EACH_DRIVER (it, wired->schematic, source)
        is_early |= it->kind == DRIVER_CLOCKED && it->is_blocking && !wired->run->is_compiled;
    return net_level(wired, source) + (is_early ? 0 : 1);
}

const struct wired_process *process_describe(struct wired *wired, const struct term *process)
{
    struct wired_process *it = &wired->processes[process->number];
    if (it->clock)
        return it;
    it->clock = find_clock(process);
    it->level = 1;
    FOR_EACH_CHILD (event, process) {
        if (!term_is_event(event))
            continue;
        struct net_list sources = list_stored(wired, event);
        for (int i = 0; i < sources.count; i++) {
            list_add(&it->sources, sources.items[i]);
            if (event == it->clock)
                it->level =
                    (int)clamp64(level_after(wired, sources.items[i]), it->level, LEVELS - 2);
        }
        free(sources.items);
    }
    return it;
}

int net_level(struct wired *wired, int net)
{
    int level = 0;
    FOR_EACH_DRIVER (it, wired->schematic, net) {
        if (it->kind == DRIVER_CLOCKED)
            level = process_describe(wired, wired->schematic->terms + it->term)->level;
        else if (it->kind == DRIVER_TIMED && !it->is_blocking)
            level = (int)max64(level, 1);
    }
    return level;
}

enum reach { NOT_REACHED, AS_COPY, AS_OPERAND };

/* A search for a net among the values that go into it. Conditions and indices do not count. */
struct search {
    const struct wired *wired;
    int wanted;
    enum reach *reached; /* by net */
};

static bool is_fed(struct search *search, int net, bool is_operand);

static bool has_wanted(struct search *search, const struct term *value, bool is_operand)
{
    if (value->op == OP_NET && value->number == search->wanted)
        return is_operand;
    if (value->op == OP_NET)
        return is_fed(search, (int)value->number, is_operand);
    if (term_is_comparison(value) ||
        (value->width == 1 && (value->op == OP_AND || value->op == OP_OR)))
        return false;
    is_operand |= term_is_arithmetic(value) || value->op == OP_XOR || value->op == OP_NOT;
    FOR_EACH_CHILD (it, value) {
        bool only_chooses =
            (value->op == OP_CHOICE || value->op == OP_IF || value->op == OP_CASE)
                ? it == value + 1
                : it > value + 1 && (value->op == OP_SELECT || term_is_assignment(value));
        if (!only_chooses && has_wanted(search, it, is_operand))
            return true;
    }
    return false;
}

static bool is_fed(struct search *search, int net, bool is_operand)
{
    enum reach reach = is_operand ? AS_OPERAND : AS_COPY;
    if (search->reached[net] >= reach)
        return false;
    search->reached[net] = reach;
    FOR_EACH_DRIVER (driver, search->wired->schematic, net) {
        bool is_other_register =
            driver->kind == DRIVER_CLOCKED && !driver->is_blocking && net != search->wanted;
        if (driver->kind > DRIVER_CLOCKED || is_other_register)
            continue;
        FOR_EACH_TERM (it, search->wired->schematic->terms + driver->term)
            if (term_is_assignment(it) && target_has(term_second(it), net) &&
                has_wanted(search, it + 1, is_operand))
                return true;
    }
    return false;
}

bool net_counts(struct wired *wired, int net)
{
    struct wired_net *it = &wired->nets[net];
    if (it->counts == COUNTS_UNKNOWN) {
        struct search search = {
            wired, net, memory_zeroed((size_t)wired->schematic->net_count, sizeof(enum reach))};
        it->counts = is_fed(&search, net, false) ? COUNTS_YES : COUNTS_NO;
        free(search.reached);
    }
    return it->counts == COUNTS_YES;
}

/* NOLINTEND(misc-no-recursion) */
