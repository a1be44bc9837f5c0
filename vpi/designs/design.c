#include "designs/design.h"

#include <stdio.h>

#include "base/memory.h"

const struct design_kind *const design_kinds[] = {&breakout_kind, &nes_kind};
const int design_kind_count = COUNT_OF(design_kinds);

void design_report(const struct design *design, const char *rule, struct box place,
                   const char *format, ...)
{
    if (!design->is_checked)
        return;
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add(&text, "%s: ", rule);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    struct finding finding = {rule, text.data, design->step.time, design->cycle, NULL, place};
    design->listener.finding(design->listener.frames.context, &finding);
    text_free(&text);
}

int step_count_changes(const struct time_step *step, int signal)
{
    int count = 0;
    for (int i = 0; i < step->change_count; i++)
        count += step->changes[i].signal == signal;
    return count;
}

int step_last_burst(const struct time_step *step, int signal)
{
    for (int i = step->change_count - 1; i >= 0; i--)
        if (step->changes[i].signal == signal)
            return step->changes[i].burst;
    return NO_BURST;
}

bool design_may_be_assigned(const struct design *design, int signal)
{
    const struct poked_values *values = &design->nonblocking[signal];
    const struct time_step *step = &design->step;
    for (const struct change *change = step->changes; change < step->changes + step->change_count;
         change++)
        for (int i = 0; i < values->count; i++)
            if (change->signal == signal && logic_is(change->value, values->constants[i]))
                return true;
    return values->may_be_any && step_changed(step, signal);
}

static bool is_surely_own_change(const struct design *design, int signal)
{
    const struct time_step *step = &design->step;
    int counter = design->kind->counter;
    if (step_count_changes(step, signal) > 1 ||
        logic_same(step->before[signal], step->after[signal]))
        return false;
    if (logic_is(step->after[SIGNAL_RST_N], 0))
        return step->time > 0 && (step->has_edge || step_changed(step, SIGNAL_RST_N));
    return step->has_edge && counter != NO_SIGNAL && !(design->pokes[counter] & POKE_FORCE) &&
           step_last_burst(step, signal) == step_last_burst(step, counter);
}

/* A register may be forced from any write that is not the design's, until the design moves it. */
static void follow_forces(struct design *design)
{
    for (unsigned rest = design->step.changed; rest; rest &= rest - 1) {
        int signal = __builtin_ctz(rest);
        design->maybe_forced &= ~(1U << signal);
        if (design->pokes[signal] & POKE_FORCE && !is_surely_own_change(design, signal))
            design->maybe_forced |= 1U << signal;
    }
}

static bool step_passes_through(const struct time_step *step, int signal, uint32_t value)
{
    for (int i = 0; i < step->change_count; i++)
        if (step->changes[i].signal == signal && logic_is(step->changes[i].value, value))
            return true;
    return logic_is(step->before[signal], value);
}

/* The first register that reset has not set, or NULL. A poke may have followed the reset. */
static const struct reset_value *find_unreset(const struct design *design,
                                              const struct reset_value *values, int count)
{
    for (const struct reset_value *reset = values; reset < values + count; reset++) {
        bool is_poked = design->maybe_forced >> reset->signal & 1 ||
                        (design->pokes[reset->signal] &&
                         step_passes_through(&design->step, reset->signal, reset->value));
        if (!logic_is(design->step.after[reset->signal], reset->value) && !is_poked)
            return reset;
    }
    return NULL;
}

enum reset_phase design_follow_reset(struct design *design, const struct reset_value *values,
                                     int count)
{
    const struct time_step *step = &design->step;
    follow_forces(design);
    bool was_low = logic_is(step->before[SIGNAL_RST_N], 0);
    if (!was_low &&
        !(step_changed(step, SIGNAL_RST_N) && step_passes_through(step, SIGNAL_RST_N, 0)))
        return design->was_reset ? RESET_IDLE : RESET_HOLDS;
    bool is_low = logic_is(step->after[SIGNAL_RST_N], 0);
    if (was_low && !is_low && design->was_reset)
        return step->has_edge ? RESET_ENDS_ON_EDGE : RESET_HOLDS;
    if (was_low && !step->has_edge)
        return RESET_HOLDS;

    /* A synchronous reset is allowed: it does nothing until an edge has surely seen it. */
    const struct reset_value *wrong = find_unreset(design, values, count);
    bool has_acted = was_low && is_low;
    for (int i = 0; i < count && !step->has_edge && step->time > 0; i++)
        has_acted |= step_changed(step, values[i].signal) && !design->pokes[values[i].signal];
    if (wrong && !has_acted)
        return design->was_reset ? RESET_IDLE : RESET_HOLDS;
    design->was_reset = true;
    design->cycle = 0;
    if (wrong)
        design_report(design, "the reset state is wrong", (struct box){0}, "%s is %s, expected %u",
                      design->kind->signals[wrong->signal],
                      logic_name(step->after[wrong->signal]).text, wrong->value);
    return RESET_HOLDS;
}

void design_check_stillness(const struct design *design)
{
    const struct time_step *step = &design->step;
    for (int signal = design->kind->first_register; signal < DESIGN_MAX_SIGNALS; signal++)
        if (step_changed(step, signal) && !design->pokes[signal])
            design_report(design, "the state changed with no clock edge", (struct box){0},
                          "%s went %s -> %s", design->kind->signals[signal],
                          logic_name(step->before[signal]).text,
                          logic_name(step->after[signal]).text);
}

struct logic_name logic_name(struct logic value)
{
    struct logic_name name = {"X"};
    if (!value.unknown)
        snprintf(name.text, sizeof name.text, "%u", value.bits);
    return name;
}
