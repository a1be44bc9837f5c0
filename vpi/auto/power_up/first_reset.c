/* Watches the run for the end of its first reset. A reset that comes from a pin or a testbench
 * "leads": when it ends, the first reset is taken to end. If another ends within a few clocks of
 * that, as one behind a synchroniser does, the later time counts. */
#include <stdlib.h>

#include "auto/driver.h"
#include "auto/power_up/parts.h"
#include "base/names.h"
#include "devices/board.h"
#include "io/programs/brief.h"
#include "watch/wiring.h"

/* A clock makes two steps of time in each cycle. */
enum { EARLY_STEPS = 32, STEPS_OF_SYNCHRONISER = 10, STEPS_WITHOUT_RESET = 8 };

struct reset_probe {
    struct probe probe;
    bool is_active_low, leads;
};

struct first_reset {
    struct run *run;
    struct reset_probe *probes;
    int count;
    struct moments early;      /* the first steps of time */
    uint64_t ends;             /* 0 until it has ended */
    uint64_t ends_if_inverted; /* the same, in case a name suggests the wrong active level */
    bool has_led;              /* a leading reset has ended */
    /* Every leading reset must end. This is false if the resets are only tested in an `if`, since
     * one of those may really be an enable that stays off. */
    bool awaits_all;
    bool is_counting;
    int steps_left; /* while these are counted down, the end of any reset counts */
    struct deferred step;
    void (*on_over)(void);
};

static bool is_active(const struct reset_probe *it)
{
    return logic_is(it->probe.value, !it->is_active_low);
}

static void on_step(void *context)
{
    struct first_reset *reset = context;
    if (reset->early.count <= EARLY_STEPS)
        reset->early.times[reset->early.count++] = host_now();
    reset->steps_left--;
    reset->is_counting = reset->steps_left > 0;
    if (reset->is_counting) {
        host_defer(AT_THE_NEXT_STEP, 0, &reset->step);
        return;
    }
    for (int i = 0; i < reset->count; i++)
        if (reset->probes[i].leads && is_active(&reset->probes[i]))
            return;
    if (!reset->has_led)
        return;
    /* Watching costs Verilator speed. */
    while (reset->count)
        host_unwatch(&reset->probes[--reset->count].probe);
    if (host_now() > clocks_of(reset->run)->reset_ends)
        reset->on_over();
}

static void count_steps(struct first_reset *reset, int steps)
{
    reset->steps_left = steps;
    if (!reset->is_counting)
        host_defer(AT_THE_NEXT_STEP, 0, &reset->step);
    reset->is_counting = true;
}

/* A reset that begins after another has ended, or after a check has passed, is not the first. */
static void on_change(struct probe *probe, struct logic value, uint64_t time)
{
    struct reset_probe *it = (struct reset_probe *)probe;
    struct first_reset *reset = probe->owner;
    if (time == 0 || value.unknown || probe->value.unknown)
        return;
    if (!is_active(it)) {
        if (reset->has_led || (!reset->is_counting && reset->run->results.passes))
            it->leads = false;
        if (it->leads && !reset->ends_if_inverted)
            reset->ends_if_inverted = time;
    } else if (it->leads) {
        it->leads = false;
        if (!reset->awaits_all)
            for (int i = 0; i < reset->count; i++)
                reset->probes[i].leads = false;
        reset->has_led = true;
        reset->ends = time;
        count_steps(reset, STEPS_OF_SYNCHRONISER);
    } else if (reset->is_counting) {
        reset->ends = time;
    }
}

static void add_probe(struct first_reset *reset, handle_t signal, bool is_active_low, bool leads)
{
    if (!signal || host_describe(signal).width != 1 || host_describe(signal).kind != OBJECT_SIGNAL)
        return;
    GROW(reset->probes, reset->count);
    reset->probes[reset->count++] = (struct reset_probe){
        {.on_change = on_change, .owner = reset, .handle = signal}, is_active_low, leads};
}

static void add_pin(struct first_reset *reset, handle_t pin)
{
    add_probe(reset, pin, pin && reset_is_active_low(pin, &reset->run->plusargs), true);
}

/* The pins of a design are its inputs, and those of a testbench are its own signals. */
static void add_pins_named_as_resets(struct first_reset *reset, handle_t root)
{
    struct handles pins = {0};
    host_list(&pins, root, THE_INPUTS);
    if (!pins.count)
        host_list(&pins, root, THE_SIGNALS);
    for (int i = 0; i < pins.count; i++)
        if (name_fit(host_name(pins.items[i], NAME_ALONE), &reset_vocabulary))
            add_pin(reset, pins.items[i]);
    free(pins.items);
}

/* The command has found these by how the blocks use them: see BRIEF_RESET. */
static void add_resets_of_blocks(struct first_reset *reset, const struct words *lines, char kind,
                                 bool leads)
{
    for (int i = 0; i < lines->count; i++)
        if (lines->items[i][0] == kind)
            add_probe(reset, find_by_path(NULL, lines->items[i] + 2), lines->items[i][1] == '0',
                      leads);
}

/* The leading resets are the first of these that there are: those that gamevpi drives or the user
 * has named; a testbench's that are in event lists; a testbench's that are only tested; and pins
 * that are named as resets. */
static void add_resets(struct first_reset *reset)
{
    struct words lines = brief_read(BRIEF_RESET);
    struct handles roots = {0};
    const char *given = option_text(&reset->run->plusargs, OPT_RESET);
    bool has_testbench = !reset->run->results.clock_ticks;
    host_list(&roots, NULL, THE_INSTANCES);
    const struct driver *driver = reset->run->board ? reset->run->board->driver : NULL;
    for (int i = 0; driver && i < driver->reset_count; i++)
        add_probe(reset, driver->resets[i].pin.signal, driver->resets[i].is_active_low, true);
    for (int i = 0; given && !driver && i < roots.count; i++)
        add_pin(reset, find_pin(roots.items[i], given).signal);
    bool blocks_lead = has_testbench && !reset->count;
    add_resets_of_blocks(reset, &lines, RESET_IN_EVENT_LIST, blocks_lead);
    reset->awaits_all = reset->count || !has_testbench;
    add_resets_of_blocks(reset, &lines, RESET_TESTED, !reset->awaits_all);
    bool names_decide = has_testbench && !reset->count;
    reset->awaits_all |= names_decide;
    for (int i = 0; names_decide && i < roots.count; i++)
        add_pins_named_as_resets(reset, roots.items[i]);
    add_resets_of_blocks(reset, &lines, RESET_MADE_INSIDE, false);
    words_free(&lines);
    free(roots.items);
}

struct first_reset *first_reset_watch(struct run *run, void (*on_over)(void))
{
    struct first_reset *reset = RUN_NEW(run, struct first_reset);
    *reset =
        (struct first_reset){run, .early.count = 1, .step = {on_step, reset}, .on_over = on_over};
    add_resets(reset);
    for (int i = 0; i < reset->count; i++)
        host_watch(&reset->probes[i].probe, reset->probes[i].probe.handle);
    run_keep(run, reset->probes);
    count_steps(reset, EARLY_STEPS);
    return reset;
}

/* A design that gamevpi drives gets the clocks of a reset even if it has no pin for one, since it
 * may reset itself in them. */
struct moments first_reset_moments(const struct first_reset *reset)
{
    uint64_t ends =
        reset->has_led || !reset->ends_if_inverted ? reset->ends : reset->ends_if_inverted;
    struct moments moments = {.ends_with_reset = ends > 0};
    if (reset->run->results.clock_ticks && ends < clocks_of(reset->run)->reset_ends)
        ends = clocks_of(reset->run)->reset_ends;
    for (int i = 0; i < reset->early.count; i++)
        if (ends ? reset->early.times[i] + 1 < ends : i <= STEPS_WITHOUT_RESET)
            moments.times[moments.count++] = reset->early.times[i];
    if (ends) {
        moments.times[moments.count++] = ends - 1;
        moments.times[moments.count++] = ends;
    }
    while (moments.count && moments.times[moments.count - 1] >= host_now())
        moments.count--;
    return moments;
}
