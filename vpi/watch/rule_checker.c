#include "watch/rule_checker.h"

#include "run/screens/screen.h"
#include "watch/hierarchy.h"

/* The order of the signals. */
enum { CLOCK, OK, FIRST_SHOWN };

/* A signal's last two changes, which are enough to give its value at the last two edges. */
struct history {
    struct probe probe;
    struct past {
        uint64_t until;
        struct logic value;
    } pasts[2]; /* the latest first */
};

struct rule_checker {
    struct call_site *site;
    struct check *check;
    struct reader reader;
    const char *message;
    uint64_t began, edge_time;
    bool is_holding; /* the wire has been 1 since before the last edge */
    bool has_failed; /* the wire was not 1 at the last edge */
    int count;
    struct history signals[];
};

/* Several changes between two edges count as one. A change in the time step of an edge counts as
 * coming after that edge. */
static void on_signal(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    struct rule_checker *checker = probe->owner;
    struct past *pasts = ((struct history *)probe)->pasts;
    if (probe->id == OK)
        checker->is_holding = false;
    if (pasts[0].until == time)
        return;
    if (pasts[1].until < checker->edge_time || pasts[0].until < checker->edge_time)
        pasts[1] = pasts[0];
    pasts[0] = (struct past){time, probe->value};
}

static struct logic value_before(const struct history *signal, uint64_t time)
{
    if (signal->pasts[1].until >= time)
        return signal->pasts[1].value;
    return signal->pasts[0].until >= time ? signal->pasts[0].value : signal->probe.value;
}

static void add_value(struct text *text, handle_t signal, struct logic value)
{
    struct object object = host_describe(signal);
    if (object.is_signed && !value.unknown)
        text_add(text, "%lld", (long long)bits_as_signed(value.bits, object.width));
    else
        text_add(text, "%s", logic_name(value).text);
}

static void fail(struct rule_checker *checker, struct logic ok, uint64_t time)
{
    struct text text = {0};
    struct frame *picture = NULL;
    if (check_will_report(checker->site, checker->check, "broken")) {
        text_add(&text, "%s%s", checker->message, ok.unknown ? ": the condition is X or Z" : "");
        picture = screen_snapshot(checker->site->run);
    }
    for (int i = FIRST_SHOWN; text.data && i < checker->count; i++) {
        const struct history *signal = &checker->signals[i];
        text_add(&text, "\n%s: ", host_name(signal->probe.handle, NAME_ALONE));
        add_value(&text, signal->probe.handle, value_before(signal, checker->edge_time));
        text_add(&text, " -> ");
        add_value(&text, signal->probe.handle, value_before(signal, time));
    }
    check_fail(checker->site, checker->check,
               &(struct failure){"broken", text_string(&text), .picture = picture});
    frame_free(picture);
    text_free(&text);
}

/* A wire that stays 0 for many clocks has failed once. */
static __attribute__((noinline)) void check_edge(struct rule_checker *checker, uint64_t time)
{
    if (time == checker->began || run_was_cut_short(checker->site->run))
        return;
    struct logic ok = value_before(&checker->signals[OK], time);
    bool holds = ok.bits && !ok.unknown;
    if (!holds && !checker->has_failed)
        fail(checker, ok, time);
    checker->check->has_seen = true;
    checker->has_failed = !holds;
    checker->is_holding = holds && logic_same(ok, checker->signals[OK].probe.value);
}

static void on_clock(struct probe *probe, struct logic value, uint64_t time)
{
    struct rule_checker *checker = probe->owner;
    if (!value.bits)
        return;
    if (!checker->is_holding)
        check_edge(checker, time);
    checker->edge_time = time;
}

static bool may_lag(struct reader *reader)
{
    return ((const struct rule_checker *)reader->owner)->is_holding;
}

static void take(struct reader *reader, const struct edges *edges)
{
    ((struct rule_checker *)reader->owner)->edge_time =
        edges->time + (uint64_t)(edges->count - 1) * edges->period;
}

static void on_end(void *context)
{
    site_fail_unseen(((struct rule_checker *)context)->site,
                     "the check never saw its clock rise\nis the clock running after the call?");
}

void rule_checker_start(struct call_site *site, const char *message, const handle_t *signals,
                        int count)
{
    struct run *run = site->run;
    struct rule_checker *checker =
        run_keep(run, memory_zeroed(1, sizeof *checker + (size_t)count * sizeof *checker->signals));
    *checker = (struct rule_checker){.site = site,
                                     .check = site_checker(site),
                                     .reader = {may_lag, reader_takes_all, take, checker},
                                     .message = run_keep(run, memory_copy_string(message)),
                                     .began = host_now(),
                                     .edge_time = host_now() + 1,
                                     .count = count};
    check_rename(checker->check, message);
    struct text names = {0};
    for (int i = 0; i < count; i++) {
        struct probe *probe = &checker->signals[i].probe;
        *probe = (struct probe){.on_change = i == CLOCK ? on_clock : on_signal,
                                .is_on_clock = i == CLOCK,
                                .owner = checker,
                                .id = i,
                                .passive_bits = i >= FIRST_SHOWN ? UINT64_MAX : 0,
                                .reader = i == CLOCK ? &checker->reader : NULL};
        host_watch(probe, signals[i]);
        add_wave_name(&names, signals[i]);
    }
    checker->check->result.signals = run_keep(run, names.data);
    run_on(run, EVENT_END, on_end, checker);
}
