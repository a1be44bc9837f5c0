#include "designs/design.h"

#include <stdlib.h>

#include "base/memory.h"

const struct design_kind *const design_kinds[] = {&breakout_kind, &nes_kind};
const int design_kind_count = COUNT_OF(design_kinds);

void design_free(struct design *design)
{
    if (design->capture)
        design->capture->kind->free(design->capture);
    for (int i = 0; i < DESIGN_MAX_MEMORIES; i++)
        free(design->memories[i].words);
    free(design->step.changes);
    free(design->step.writes);
    free(design);
}

void design_report(const struct design *design, int rule, struct box place, const char *format, ...)
{
    if (!design->is_checked || has_bit(design->rules_off, rule))
        return;
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    struct finding finding = {.rule = rule,
                              .text = text.data,
                              .time = design->step.time,
                              .cycle = design->cycle,
                              .place = place};
    design->listener.finding(design->listener.context, &finding);
    text_free(&text);
}

int step_count_changes(const struct time_step *step, int signal)
{
    int count = 0;
    for (int i = 0; i < step->change_count; i++)
        if (step->changes[i].signal == signal)
            count++;
    return count;
}

int step_last_burst(const struct time_step *step, int signal)
{
    for (int i = step->change_count - 1; i >= 0; i--)
        if (step->changes[i].signal == signal)
            return step->changes[i].burst;
    return NO_BURST;
}

static bool step_passes_through(const struct time_step *step, int signal, uint64_t value)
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
        bool is_poked = has_bit(design->declared, reset->signal) ||
                        (has_bit(design->poked, reset->signal) &&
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
    bool was_low = logic_is(step->before[SIGNAL_RST_N], 0);
    bool has_gone_low =
        step_changed(step, SIGNAL_RST_N) && step_passes_through(step, SIGNAL_RST_N, 0);
    if (!was_low && !has_gone_low)
        return design->was_reset ? RESET_IDLE : RESET_HOLDS;
    bool is_low = logic_is(step->after[SIGNAL_RST_N], 0);
    if (was_low && !is_low && design->was_reset)
        return step->has_edge ? RESET_ENDS_ON_EDGE : RESET_HOLDS;
    if (was_low && !step->has_edge)
        return RESET_HOLDS;

    /* A synchronous reset is allowed: it does nothing until an edge has surely seen it. */
    const struct reset_value *wrong = find_unreset(design, values, count);
    bool has_acted = was_low && is_low;
    if (!step->has_edge && step->time > 0)
        for (int i = 0; i < count; i++)
            has_acted |= has_bit(step->changed & ~design->poked, values[i].signal);
    if (wrong && !has_acted)
        return design->was_reset ? RESET_IDLE : RESET_HOLDS;
    design->was_reset = true;
    design->cycle = 0;
    if (wrong)
        design_report(design, RULE_RESET, (struct box){0},
                      "the reset state is wrong: %s is %s, expected %llu",
                      design->names[wrong->signal], logic_name(step->after[wrong->signal]).text,
                      (unsigned long long)wrong->value);
    return RESET_HOLDS;
}

void design_check_stillness(const struct design *design)
{
    const struct time_step *step = &design->step;
    for (int signal = design->kind->first_register; signal < DESIGN_MAX_SIGNALS; signal++)
        if (has_bit(step->changed & ~design->poked, signal) && signal != design->kind->counter)
            design_report(design, RULE_CLOCK, (struct box){0},
                          "the state changed with no clock edge: %s went %s -> %s",
                          design->names[signal], logic_name(step->before[signal]).text,
                          logic_name(step->after[signal]).text);
}
