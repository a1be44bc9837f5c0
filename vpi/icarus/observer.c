#include "icarus/observer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/argument.h"
#include "icarus/memory_access.h"
#include "icarus/pokes.h"
#include "icarus/watchdog.h"
#include "run/run.h"

struct table {
    struct observer *observer;
    vpiHandle handle;
    int id, lowest_address;
};

struct observer {
    struct clock clock;
    struct design *design;
    vpiHandle instance, counter;
    struct probe probes[DESIGN_MAX_SIGNALS];
    struct table tables[DESIGN_MAX_MEMORIES];
    bool step_is_open;
    uint64_t updated_at;
    bool is_poked; /* so that the order of changes matters */
    bool burst_is_open;
    s_cb_data end_of_burst;
    int burst, change_room;
};

static struct observer *observers[MAX_SCREENS];
static int observer_count;

static inline void finish_step(struct observer *observer)
{
    struct design *design = observer->design;
    struct time_step *step = &design->step;
    observer->step_is_open = false;
    if (!run.was_cut_short)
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

static PLI_INT32 on_end_of_burst(p_cb_data data)
{
    struct observer *observer = (struct observer *)data->user_data;
    observer->burst_is_open = false;
    return 0;
}

/* A design that writes `x <= #1 y` updates its registers a little after the edge. */
static bool is_late_update(struct observer *observer, int signal, uint64_t time)
{
    const struct time_step *step = &observer->design->step;
    int first_register = observer->design->kind->first_register;
    if (time == step->time || !step->has_edge || signal < first_register)
        return false;
    if (!(step->changed >> first_register))
        observer->updated_at = time;
    return time == observer->updated_at;
}

static inline void note_change(struct observer *observer, int signal, struct logic value,
                               uint64_t time)
{
    if (is_late_update(observer, signal, time))
        time = observer->design->step.time;
    struct time_step *step = step_at(observer, time);
    /* This callback joins the queue behind the rest of the burst, and ahead of all it wakes. */
    if (observer->is_poked && !observer->burst_is_open) {
        observer->burst_is_open = true;
        observer->burst = step->change_count;
        vpi_register_cb(&observer->end_of_burst);
    }
    if (step->change_count == observer->change_room) {
        observer->change_room = 2 * observer->change_room + DESIGN_MAX_SIGNALS;
        step->changes =
            memory_resize(step->changes, (size_t)observer->change_room, sizeof *step->changes);
    }
    step->changes[step->change_count++] = (struct change){signal, observer->burst, value};
    step->changed |= 1U << signal;
    step->after[signal] = value;
}

static void on_signal(struct probe *probe, struct logic value, uint64_t time)
{
    note_change(probe->owner, probe->id, value, time);
}

static PLI_INT32 on_counter(p_cb_data data)
{
    struct observer *observer = (struct observer *)data->user_data;
    note_change(observer, observer->design->kind->counter, (struct logic){0},
                sim_ticks(data->time));
    return 0;
}

static void on_clock(struct probe *probe, struct logic value, uint64_t time)
{
    struct observer *observer = (struct observer *)probe;
    struct time_step *step = &observer->design->step;
    bool rises = is_rising_edge(probe->value, value);
    if (observer->step_is_open && (step->time != time || (rises && step->has_edge)))
        finish_step(observer);
    step->after[SIGNAL_CLK] = value;
    if (rises) {
        clock_count_edge(&observer->clock, time);
        step_at(observer, time)->has_edge = true;
    }
}

static PLI_INT32 on_table(p_cb_data data)
{
    const struct table *table = (struct table *)data->user_data;
    struct time_step *step = step_at(table->observer, sim_ticks(data->time));
    int index = data->index - table->lowest_address;
    struct logic *word = &table->observer->design->memories[table->id].words[index];
    GROW(step->writes, step->write_count);
    step->writes[step->write_count++] = (struct memory_write){table->id, index, *word};
    *word = sim_read(vpi_handle_by_index(table->handle, data->index));
    return 0;
}

static struct logic read_counter(const struct design *design)
{
    return sim_read(((const struct observer *)design->simulator)->counter);
}

/* A task may be called in the very time step of an edge: before its effects, or after them. */
static void catch_up(struct screen *screen)
{
    struct observer *observer = screen->design->simulator;
    const struct design *design = screen->design;
    int witness = design->kind->first_register;
    bool has_landed = step_changed(&design->step, witness) && !design->pokes[witness];
    if (observer->step_is_open && !screen->is_delivering &&
        (design->step.time < sim_now() || (design->step.has_edge && has_landed)))
        finish_step(observer);
}

static bool is_register(vpiHandle object)
{
    return sim_is_signal(object) && vpi_get(vpiSize, object) <= 32;
}

static bool is_table(vpiHandle object)
{
    struct argument table = argument_classify(object);
    return table.kind == ARGUMENT_MEMORY && table.is_writable && sim_memory_can_be_watched(object);
}

static int list_missing(vpiHandle instance, const struct design_kind *kind, struct text *missing)
{
    int count = 0;
    for (int i = 0; i < DESIGN_MAX_SIGNALS + DESIGN_MAX_MEMORIES; i++) {
        bool is_memory = i >= DESIGN_MAX_SIGNALS;
        const char *name = is_memory ? kind->memories[i - DESIGN_MAX_SIGNALS] : kind->signals[i];
        vpiHandle found = name ? sim_find(instance, name) : NULL;
        if (!name || (found && (is_memory ? is_table(found) : is_register(found))))
            continue;
        count++;
        if (missing)
            text_add_item(missing, name);
        if (missing && found)
            text_add(missing, is_memory ? " as a memory of reg or logic" : " of at most 32 bits");
    }
    return count;
}

const struct design_kind *observer_recognise(vpiHandle instance)
{
    for (int i = 0; i < design_kind_count; i++)
        if (list_missing(instance, design_kinds[i], NULL) == 0)
            return design_kinds[i];
    return NULL;
}

static void explain_stranger(vpiHandle instance, const struct design_kind *wanted,
                             struct error *error)
{
    struct text text = {0};
    text_add(&text, "%s is not %s", vpi_get_str(vpiFullName, instance),
             wanted ? "the design that this task is for" : "a known design");
    for (int i = 0; i < design_kind_count; i++) {
        struct text missing = {0};
        if ((!wanted || design_kinds[i] == wanted) &&
            list_missing(instance, design_kinds[i], &missing))
            text_add(&text, "\nto be a %s it lacks: %s", design_kinds[i]->name, missing.data);
        text_free(&missing);
    }
    if (!wanted)
        text_add(&text, "\nfor any other design, use a $capture_ task or $draw_screen");
    error_format(error, "%s", text.data);
    text_free(&text);
}

static struct screen *new_screen(vpiHandle instance, struct site *site)
{
    struct error ignored;
    char *name = sim_string(vpiName, instance);
    if (screen_find(name, &ignored)) {
        free(name);
        name = sim_string(vpiFullName, instance);
    }
    struct screen *screen = screen_new(site, name);
    free(name);
    return screen;
}

struct screen *observer_screen(vpiHandle instance, const struct design_kind *kind,
                               struct site *site, struct error *error)
{
    const struct design_kind *found = observer_recognise(instance);
    if (!found || (kind && kind != found)) {
        explain_stranger(instance, kind, error);
        return NULL;
    }
    for (int i = 0; i < observer_count; i++)
        if (observers[i]->instance == instance)
            return observers[i]->clock.screen;
    struct screen *screen = new_screen(instance, site);
    if (!screen) {
        error_format(error, "the design cannot have a screen");
        return NULL;
    }
    struct observer *observer = observers[observer_count++] = NEW(struct observer);
    static s_vpi_time no_delay = {.type = vpiSimTime};
    observer->end_of_burst = (s_cb_data){cbAfterDelay, on_end_of_burst, .time = &no_delay,
                                         .user_data = (PLI_BYTE8 *)observer};
    observer->instance = instance;
    observer->clock.screen = screen;
    observer->design = found->create();
    observer->design->kind = found;
    observer->design->simulator = observer;
    observer->design->read_counter = read_counter;
    screen->catch_up = catch_up;
    screen_use_design(screen, observer->design);
    return screen;
}

vpiHandle observer_memory(const struct design *design, int memory)
{
    return ((const struct observer *)design->simulator)->tables[memory].handle;
}

static void watch_signals(struct observer *observer)
{
    struct design *design = observer->design;
    struct text names = {0};
    for (int id = 0; id < DESIGN_MAX_SIGNALS && design->kind->signals[id]; id++) {
        vpiHandle signal = sim_find(observer->instance, design->kind->signals[id]);
        design->widths[id] = vpi_get(vpiSize, signal);
        sim_add_wave_name(&names, signal);
        if (id == design->kind->counter) {
            observer->counter = signal;
            if (observer->is_poked)
                sim_watch(signal, vpiSuppressVal, on_counter, observer);
            continue;
        }
        struct probe *probe = id == SIGNAL_CLK ? &observer->clock.probe : &observer->probes[id];
        *probe = (struct probe){.on_change = id == SIGNAL_CLK ? on_clock : on_signal,
                                .hears_forces = design->pokes[id] & POKE_FORCE,
                                .owner = observer,
                                .id = id};
        probe_attach(probe, signal);
        design->step.before[id] = design->step.after[id] = probe->value;
    }
    observer->clock.screen->signals = names.data;
}

static void watch_tables(struct observer *observer)
{
    struct design *design = observer->design;
    for (int id = 0; id < DESIGN_MAX_MEMORIES && design->kind->memories[id]; id++) {
        vpiHandle handle = sim_find(observer->instance, design->kind->memories[id]);
        struct table *table = &observer->tables[id];
        *table = (struct table){observer, handle, id, memory_lowest_address(handle)};
        struct design_memory *memory = &design->memories[id];
        memory->count = vpi_get(vpiSize, handle);
        memory->words = memory_zeroed((size_t)memory->count, sizeof *memory->words);
        for (int i = 0; i < memory->count; i++)
            memory->words[i] = sim_read(vpi_handle_by_index(handle, table->lowest_address + i));
        sim_watch(handle, vpiSuppressVal, on_table, table);
    }
}

void observers_start(void)
{
    for (int i = 0; i < observer_count; i++) {
        struct observer *observer = observers[i];
        pokes_find(observer->design, observer->instance);
        for (int id = SIGNAL_RST_N + 1; id < DESIGN_MAX_SIGNALS; id++)
            observer->is_poked |= observer->design->pokes[id] != 0;
        watch_signals(observer);
        watch_tables(observer);
        watchdog_add(&observer->clock);
    }
}

void observers_close(void)
{
    for (int i = 0; i < observer_count; i++) {
        struct observer *observer = observers[i];
        const struct time_step *step = &observer->design->step;
        /* A signal or a $stop can end the run between an edge and its effects. */
        bool may_be_cut =
            step->time == sim_now() &&
            (run.signal ||
             (step->has_edge && !(step->changed >> observer->design->kind->first_register)));
        if (observer->step_is_open && !may_be_cut)
            finish_step(observer);
        observer->step_is_open = false;
    }
}
