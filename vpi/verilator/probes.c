/* Plans what the model must record or stop for, and notifies the probes of its current values. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "verilator/verilator.h"

struct watches watches;

/* This is true if no probe needs to see each step as it happens. */
static bool can_lag;

static size_t bytes_of(handle_t handle)
{
    return (size_t)handle->bytes * (size_t)max64(handle->object.words, 1);
}

/* Probes on clocks are listed first, so that an edge is reported before the changes that it
 * causes. */
void host_watch(struct probe *probe, handle_t handle)
{
    struct watch *watch = probe->watch = NEW(struct watch);
    probe->handle = handle;
    probe->value = probe->has_no_value ? (struct logic){0} : tree_read(handle);
    if (!watches.have_values && !probe->has_no_value && !handle->object.is_constant)
        probe->value = (struct logic){0, low_bits(handle->object.width)};
    watch->probe = probe;
    if (handle->object.is_constant)
        return;
    if (probe->has_no_value)
        watch->shadow = memcpy(memory_zeroed(1, bytes_of(handle)), handle->data, bytes_of(handle));
    GROW(watches.items, watches.count);
    int place = watches.count++;
    for (; probe->is_on_clock && place > 0 && !watches.items[place - 1]->probe->is_on_clock;
         place--)
        watches.items[place] = watches.items[place - 1];
    watches.items[place] = watch;
    host_review_probes();
}

void host_unwatch(struct probe *probe)
{
    int kept = 0;
    for (int i = 0; i < watches.count; i++)
        if (watches.items[i] != probe->watch)
            watches.items[kept++] = watches.items[i];
    watches.count = kept;
    free(probe->watch->shadow);
    free(probe->watch);
    host_review_probes();
}

void host_review_probes(void)
{
    watches.need_planning = true;
}

/* Reports each word that has changed. A plain signal counts as a memory of one word. */
static void notify_blind(struct probe *probe)
{
    handle_t handle = probe->handle;
    uint8_t *shadow = probe->watch->shadow;
    size_t bytes = (size_t)handle->bytes, all = bytes_of(handle);
    if (memcmp(shadow, handle->data, all) == 0)
        return;
    for (size_t at = 0; at < all; at += bytes) {
        if (memcmp(shadow + at, handle->data + at, bytes) != 0) {
            memcpy(shadow + at, handle->data + at, bytes);
            probe->word = (int)(at / bytes);
            probe->on_change(probe, (struct logic){0}, host_now());
        }
    }
}

static void notify_of_clock(struct watch *watch)
{
    struct probe *probe = watch->probe;
    bool edge = probe_edge(probe);
    if (watch->edges_seen != watch->clock->edges[edge]) {
        watch->edges_seen = watch->clock->edges[edge];
        probe->value = (struct logic){!edge};
        probe_notify(probe, (struct logic){edge}, host_now());
    } else if (probe->value.bits == edge || !probe->reader || probe->value.unknown) {
        probe_notify(probe, (struct logic){watch->clock->level}, host_now());
    }
}

void probes_notify(enum probes which)
{
    uint64_t now = host_now();
    for (int i = 0; i < watches.count; i++) {
        struct watch *watch = watches.items[i];
        struct probe *probe = watch->probe;
        bool is_memory = probe->handle->object.words;
        if ((which == PROBES_ON_HOST_CLOCKS && !watch->clock) ||
            (which == PROBES_ON_CLOCKS && !probe->is_on_clock) ||
            (is_memory ? which != PROBES_ALL : !watches.have_values))
            continue;
        if (watch->shadow)
            notify_blind(probe);
        else if (watch->clock)
            notify_of_clock(watch);
        else
            probe_notify(probe, tree_read(probe->handle), now);
    }
}

static void add_column(struct model_job *job, const uint8_t *byte)
{
    job->columns = memory_resize(job->columns, (size_t)job->column_count + 1, sizeof *job->columns);
    job->columns[job->column_count++] = byte;
}

static void add_guard(struct model_job *job, const uint8_t *byte, uint8_t mask)
{
    job->guards = memory_resize(job->guards, (size_t)job->guard_count + 1, sizeof *job->guards);
    job->guards[job->guard_count++] = (struct model_guard){byte, mask};
}

/* Returns how many of a signal's bytes need a column or a guard. An input changes only when the
 * host writes it, so it needs neither unless a reader takes it. */
static int count_planned_bytes(const struct probe *probe)
{
    handle_t handle = probe->handle;
    if (handle->is_pin_in && !(probe->read_bits & low_bits(handle->object.width)))
        return 0;
    if (probe->has_no_value)
        return handle->object.words ? 0 : handle->bytes;
    return (int)min64((handle->shift + handle->object.width + 7) / 8, sizeof(uint64_t));
}

/* Passive bits are recorded in columns. A change of any other bit stops the model, by a guard. */
static void plan_signal(struct model_job *job, struct watch *watch)
{
    const struct probe *probe = watch->probe;
    handle_t handle = probe->handle;
    uint64_t passive = probe->reader ? UINT64_MAX : probe->passive_bits;
    uint64_t urgent_bits = tree_mask(handle) & ~(passive << handle->shift);
    watch->column = job->column_count;
    for (int byte = 0, bytes = count_planned_bytes(probe); byte < bytes; byte++) {
        uint8_t urgent = (uint8_t)(probe->has_no_value ? ~passive : urgent_bits >> 8 * byte);
        if (passive)
            add_column(job, handle->data + byte);
        if (urgent)
            add_guard(job, handle->data + byte, urgent);
    }
    watch->bytes = job->column_count - watch->column;
}

/* A clock's column counts its edges. A lone clock that skips its falls needs none, since each row
 * is then one of its edges. */
static void plan_clock(struct model_job *job, struct watch *watch)
{
    const struct model_clock *clock = watch->clock;
    watch->period = clock->lasts[0] + clock->lasts[1];
    watch->column = job->column_count;
    if (job->clock_count > 1 || !clock->skips_falls)
        add_column(job, &clock->edges[probe_edge(watch->probe)]);
    watch->bytes = job->column_count - watch->column;
}

void probes_plan(struct model_job *job)
{
    if (!watches.need_planning)
        return;
    watches.need_planning = false;
    can_lag = true;
    job->column_count = job->guard_count = 0;
    for (int i = 0; i < watches.count; i++) {
        struct watch *watch = watches.items[i];
        const struct probe *probe = watch->probe;
        struct model_clock *clock = clock_on(probe->handle);
        if (clock && clock != watch->clock)
            watch->edges_seen = clock->edges[probe_edge(probe)];
        watch->clock = clock;
        if (!clock)
            plan_signal(job, watch);
        if ((clock && !probe->reader) || probe->handle->object.words)
            can_lag = false;
    }
    clocks_plan(job);
    for (int i = 0; i < watches.count; i++)
        if (watches.items[i]->clock)
            plan_clock(job, watches.items[i]);
    static const uint8_t nothing;
    while (job->column_count < MODEL_USUAL_COLUMNS)
        add_column(job, &nothing);
}

bool probes_may_lag(struct model_job *job)
{
    for (int i = 0; i < watches.count && can_lag; i++) {
        struct probe *probe = watches.items[i]->probe;
        if (probe->value.unknown || (probe->reader && !probe->reader->may_lag(probe->reader)))
            return false;
    }
    if (!can_lag || watches.need_planning)
        return false;
    for (struct model_guard *it = job->guards; it < job->guards + job->guard_count; it++)
        it->seen = *it->byte;
    return true;
}
