#include "watch/observer.h"

#include "base/number.h"
#include "watch/hierarchy.h"
#include "watch/watchdog.h"

/* The screen gets a pulse once in this many clocks. */
enum { PULSE_CLOCKS = 1024 };

struct observer {
    struct clock clock; /* first, so that its probe can be cast to the observer */
    struct run *run;
    struct design *design;
    struct design_source *source;
    handle_t instance, signals[DESIGN_MAX_SIGNALS];
    struct probe probes[DESIGN_MAX_SIGNALS], tables[DESIGN_MAX_MEMORIES];
    bool has_started, step_is_open, burst_is_open;
    uint64_t updated_at; /* when the registers took their values after the latest edge */
    struct deferred end_of_burst, end_of_step, end_of_idling;
    struct reader reader;
    uint64_t period, idle_until;
    int burst;       /* the index of the first change in the latest burst */
    int change_room; /* the capacity of the step's `changes` */
};

static inline void finish_step(struct observer *observer)
{
    struct design *design = observer->design;
    struct time_step *step = &design->step;
    observer->step_is_open = false;
    if (!run_was_cut_short(observer->run))
        design->kind->step(design);
    for (int i = 0; i < step->change_count; i++)
        step->before[step->changes[i].signal] = step->changes[i].value;
    step->has_edge = false;
    step->changed = 0;
    step->change_count = step->write_count = 0;
}

/* Asking to be called at the end of each time step would cost more than all the rest. Instead a
 * step is finished by the first thing that happens after it: usually the falling clock edge. */
static inline struct time_step *step_at(struct observer *observer, uint64_t time)
{
    struct time_step *step = &observer->design->step;
    if (observer->step_is_open && step->time != time)
        finish_step(observer);
    observer->step_is_open = true;
    step->time = time;
    return step;
}

static void on_end_of_burst(void *context)
{
    ((struct observer *)context)->burst_is_open = false;
}

/* A step with no edge is finished here, since a host may report the next edge only after that edge
 * has changed the counter. */
static void on_end_of_step(void *context)
{
    struct observer *observer = context;
    if (observer->step_is_open && !observer->design->step.has_edge)
        finish_step(observer);
}

/* A design that writes `x <= #1 y` updates its registers a little after the edge. */
static bool is_late_update(struct observer *observer, int signal, uint64_t time)
{
    const struct time_step *step = &observer->design->step;
    int first_register = observer->design->kind->first_register;
    unsigned inputs = (1U << first_register) - (1U << FIRST_OWN_SIGNAL) + (1U << SIGNAL_RST_N);
    if (time == step->time || !step->has_edge || has_bit(inputs, signal))
        return false;
    if (!(step->changed & ~inputs))
        observer->updated_at = time;
    return time == observer->updated_at;
}

static inline void add_change(struct observer *observer, int signal, struct logic value)
{
    struct time_step *step = &observer->design->step;
    bool opens_burst = !observer->burst_is_open && observer->design->poked;
    if (opens_burst)
        observer->burst = step->change_count;
    step->changes[step->change_count++] = (struct change){signal, observer->burst, value};
    step->changed |= 1U << signal;
    step->after[signal] = value;
    if (!opens_burst)
        return;
    /* This call joins the queue behind the rest of the burst, and ahead of all that it wakes. */
    observer->burst_is_open = true;
    host_defer(AFTER_DELAY, 0, &observer->end_of_burst);
}

static __attribute__((noinline)) void prepare_and_add_change(struct probe *probe,
                                                             struct logic value, uint64_t time)
{
    struct observer *observer = probe->owner;
    struct time_step *step = step_at(
        observer, is_late_update(observer, probe->id, time) ? observer->design->step.time : time);
    if (step->change_count == observer->change_room) {
        observer->change_room = 2 * observer->change_room + DESIGN_MAX_SIGNALS;
        step->changes =
            memory_resize(step->changes, (size_t)observer->change_room, sizeof *step->changes);
    }
    if (observer->design->poked && !step->has_edge)
        host_defer(WHEN_SETTLED, 0, &observer->end_of_step);
    add_change(observer, probe->id, value);
}

/* A poked design's counter comes here on every clock, so what is rare is kept out of line. */
static void on_signal(struct probe *probe, struct logic value, uint64_t time)
{
    struct observer *observer = probe->owner;
    const struct time_step *step = &observer->design->step;
    if (observer->step_is_open && time == step->time && step->change_count < observer->change_room)
        add_change(observer, probe->id, value);
    else
        prepare_and_add_change(probe, value, time);
}

/* A setting that is given a new signal keeps its old probe, whose changes are ignored here. */
static void on_setting(struct probe *probe, struct logic value, uint64_t time)
{
    if (((struct observer *)probe->owner)->signals[probe->id] == probe->handle)
        on_signal(probe, value, time);
}

static void on_clock(struct probe *probe, struct logic value, uint64_t time)
{
    struct observer *observer = (struct observer *)probe;
    struct time_step *step = &observer->design->step;
    /* Verilog's posedge: 0 to X counts, and so does X to 1. */
    bool rises = logic_is(probe->value, 0) || logic_is(value, 1);
    if (observer->step_is_open && (step->time != time || (rises && step->has_edge)))
        finish_step(observer);
    step->after[SIGNAL_CLK] = value;
    if (!rises)
        return;
    observer->period = time - observer->clock.edge_time;
    clock_count_edge(&observer->clock, time);
    if (observer->clock.edges % PULSE_CLOCKS == 0)
        design_source_pulse(observer->source, PULSE_CLOCKS);
    step_at(observer, time)->has_edge = true;
}

static void do_nothing(void *context)
{
    (void)context;
}

/* The design may run ahead for as long as its clocks should change nothing but its counter. */
static bool may_lag(struct reader *reader)
{
    struct observer *observer = reader->owner;
    int64_t clocks =
        observer->step_is_open ? 0 : observer->design->kind->count_idle(observer->design);
    uint64_t until = observer->clock.edge_time + (uint64_t)clocks * observer->period + 1;
    if (until <= host_now() + observer->period || observer->clock.edges < 2)
        return false;
    if (until != observer->idle_until)
        host_defer(AFTER_DELAY, until - host_now(), &observer->end_of_idling);
    observer->idle_until = until;
    return true;
}

static int room(struct reader *reader, uint64_t time, uint64_t period)
{
    (void)time;
    (void)period;
    struct observer *observer = reader->owner;
    if (observer->step_is_open)
        finish_step(observer);
    return (int)min64(observer->design->kind->count_idle(observer->design),
                      PULSE_CLOCKS - 1 - (int64_t)(observer->clock.edges % PULSE_CLOCKS));
}

static void take(struct reader *reader, const struct edges *edges)
{
    struct observer *observer = reader->owner;
    observer->design->kind->pass_idle(observer->design, edges->count);
    observer->clock.edges += (uint64_t)edges->count;
    observer->clock.edge_time = edges->time + (uint64_t)(edges->count - 1) * edges->period;
}

static void on_table(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    struct observer *observer = probe->owner;
    struct time_step *step = step_at(observer, time);
    struct logic *word = &observer->design->memories[probe->id].words[probe->word];
    GROW(step->writes, step->write_count);
    step->writes[step->write_count++] = (struct memory_write){probe->id, probe->word, *word};
    *word = read_logic(host_word(probe->handle, probe->word));
}

static struct logic read_counter(const struct design *design)
{
    return read_logic(((const struct observer *)design->observer)->signals[design->kind->counter]);
}

/* A task may be called in the very time step of an edge: before its effects, or after them. */
static void catch_up(struct design *design)
{
    struct observer *observer = design->observer;
    bool has_landed = has_bit(design->step.changed & ~design->poked, design->kind->first_register);
    if (observer->step_is_open &&
        (design->step.time < host_now() || (design->step.has_edge && has_landed)))
        finish_step(observer);
}

handle_t observer_instance(const struct design *design)
{
    return ((const struct observer *)design->observer)->instance;
}

handle_t observer_memory(const struct design *design, int memory)
{
    return ((const struct observer *)design->observer)->tables[memory].handle;
}

static void watch(struct observer *observer, struct probe *probe, int id)
{
    struct design *design = observer->design;
    bool is_setting = id >= FIRST_SETTING && id < FIRST_OWN_SIGNAL;
    *probe = (struct probe){
        .on_change = is_setting ? on_setting : on_signal, .owner = observer, .id = id};
    if (id == SIGNAL_CLK) {
        probe->on_change = on_clock;
        probe->is_on_clock = true;
        probe->reader = design->kind->count_idle ? &observer->reader : NULL;
    } else if (id == design->kind->counter) {
        probe->has_no_value = true;
        probe->passive_bits = UINT64_MAX;
    }
    host_watch(probe, observer->signals[id]);
    design->step.before[id] = design->step.after[id] = probe->value;
}

void observer_set(struct design *design, int setting, handle_t signal, uint64_t value)
{
    struct observer *observer = design->observer;
    if (signal && signal == observer->signals[setting])
        return;
    observer->signals[setting] = signal;
    design->names[setting] =
        signal ? run_keep(observer->run, memory_copy_string(host_name(signal, NAME_ALONE))) : NULL;
    design->step.before[setting] = design->step.after[setting] = (struct logic){value, 0};
    if (signal && observer->has_started)
        watch(observer, RUN_NEW(observer->run, struct probe), setting);
}

void observer_expect_pokes(struct design *design, unsigned registers)
{
    struct observer *observer = design->observer;
    int counter = design->kind->counter;
    if (registers && !design->poked && counter != NO_SIGNAL)
        watch(observer, &observer->probes[counter], counter);
    design->poked |= registers;
}

static void find_pokes(struct observer *observer)
{
    struct design *design = observer->design;
    unsigned pokes[DESIGN_MAX_SIGNALS] = {0}, blocking = 0;
    host_find_pokes(observer->instance, design->names, DESIGN_MAX_SIGNALS, pokes);
    for (int id = design->kind->first_register; id < DESIGN_MAX_SIGNALS && design->names[id];
         id++) {
        if (pokes[id] & POKE_BLOCKING)
            blocking |= 1U << id;
        if (pokes[id] & POKE_NONBLOCKING_OR_FORCE)
            observer->source->undeclared |= 1U << id;
    }
    observer_expect_pokes(design, blocking);
}

static void on_start(void *context)
{
    struct observer *observer = context;
    struct design *design = observer->design;
    struct text names = {0};
    observer->has_started = true;
    for (int id = 0; id < DESIGN_MAX_SIGNALS; id++) {
        if (observer->signals[id] && id != design->kind->counter)
            watch(observer, id == SIGNAL_CLK ? &observer->clock.probe : &observer->probes[id], id);
        if (observer->signals[id])
            add_wave_name(&names, observer->signals[id]);
    }
    observer->source->source.signals = run_keep(observer->run, names.data);
    find_pokes(observer);
    for (int id = 0; id < DESIGN_MAX_MEMORIES && observer->tables[id].handle; id++) {
        struct design_memory *memory = &design->memories[id];
        for (int i = 0; i < memory->count; i++)
            memory->words[i] = read_logic(host_word(observer->tables[id].handle, i));
        host_watch(&observer->tables[id], observer->tables[id].handle);
    }
    watchdog_start(&observer->clock, observer->source->source.screen);
}

/* A $stop can end the run between an edge and its effects. */
static void on_end(void *context)
{
    struct observer *observer = context;
    const struct time_step *step = &observer->design->step;
    bool may_be_cut = step->time == host_now() && step->has_edge &&
                      !(step->changed >> observer->design->kind->first_register);
    if (observer->step_is_open && !may_be_cut)
        finish_step(observer);
    observer->step_is_open = false;
}

static void find_signals(struct observer *observer)
{
    struct design *design = observer->design;
    for (int id = 0; id < DESIGN_MAX_SIGNALS; id++) {
        design->names[id] = design->kind->signals[id].name;
        if (!design->names[id])
            continue;
        observer->signals[id] = find_in(observer->instance, THE_SIGNALS, design->names[id]);
        design->widths[id] = host_describe(observer->signals[id]).width;
    }
    for (int id = 0; id < DESIGN_MAX_MEMORIES && design->kind->memories[id].name; id++) {
        struct object table = host_describe(
            find_in(observer->instance, THE_MEMORIES, design->kind->memories[id].name));
        observer->tables[id] = (struct probe){.on_change = on_table,
                                              .has_no_value = true,
                                              .owner = observer,
                                              .id = id,
                                              .handle = table.handle};
        design->memories[id] = (struct design_memory){
            memory_zeroed((size_t)table.words, sizeof(struct logic)), table.words, table.width};
    }
}

struct design_source *observer_new(struct call_site *site, const char *name, handle_t instance,
                                   const struct design_kind *kind)
{
    struct observer *observer = RUN_NEW(site->run, struct observer);
    struct design *design = kind->create();
    design->kind = kind;
    design->observer = observer;
    design->read_counter = read_counter;
    *observer = (struct observer){.run = site->run,
                                  .design = design,
                                  .source = design_source_new(site, name, design),
                                  .instance = instance,
                                  .end_of_burst = {on_end_of_burst, observer},
                                  .end_of_step = {on_end_of_step, observer},
                                  .end_of_idling = {do_nothing},
                                  .reader = {may_lag, room, take, observer}};
    if (!observer->source)
        return NULL;
    observer->source->catch_up = catch_up;
    find_signals(observer);
    run_on(site->run, EVENT_START, on_start, observer);
    run_on(site->run, EVENT_END, on_end, observer);
    return observer->source;
}
