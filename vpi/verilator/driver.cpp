// This is compiled with each model. It gives the host the calls of model.h, and gives Verilator the
// hooks of settings.hpp.
#include "settings.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <utility>

#include "calls.hpp"
#include "signals.hpp"

#include "edges.hpp"

namespace
{

// Generated code relies on the bits above a variable's width being 0.
void set_x_value(const model_signal *signal)
{
    if (signal->role != MODEL_X_VALUE)
        return;
    memset(signal->data, 0, signal->bytes);
    for (int bit = 0; x_level && bit <= signal->left; bit++)
        static_cast<uint8_t *>(signal->data)[bit / 8] |= 1 << bit % 8;
}

// Later versions of Verilator have chosen the X values by now, and always at random.
void make(char *const *arguments, int count, model_finder *found)
{
    context = new VerilatedContext;
    context->threads(1);
    context->commandArgs(count, const_cast<char **>(arguments));
    top = new Vtop(context, "");
    true_delay.ticks_a_second = std::pow(10, -context->timeprecision());
    static_cast<Pins *>(top)->list(found);
    list_public(*context, found);
    list_state(*top->rootp->vlSymsp, found);
    list_state(*top->rootp->vlSymsp, set_x_value);
}

ptrdiff_t make_with_ones()
{
    auto *other = new VerilatedContext;
    other->threads(1);
    other->randReset(1);
    const Vtop *ones = new Vtop(other, "");
    Verilated::threadContextp(context);
    return reinterpret_cast<char *>(ones->rootp) - reinterpret_cast<char *>(top->rootp);
}

void replace_x(bool varies)
{
    wake_all();
    x_varies = varies;
    x_level = true;
    context->randReset(1);
    list_state(*top->rootp->vlSymsp, set_x_value);
}

SET_APART Triggers triggers_of(int kind)
{
    return find_triggers(top->rootp, kind);
}

// Finds the triggers that each edge of the clock fires, by trying that edge and then undoing it.
void describe_clock(model_clock *clock)
{
    Root *const root = top->rootp;
    list_clock_parts(root, *clock);
    if (!clock->past_count)
        return;
    uint8_t levels[MODEL_MAX_ALIASES], pasts[MODEL_MAX_ALIASES];
    for (int level = 0; level < 2; level++) {
        for (int i = 0; i < clock->level_count; i++)
            levels[i] = std::exchange(*clock->levels[i], level);
        for (int i = 0; i < clock->past_count; i++)
            pasts[i] = std::exchange(*clock->pasts[i], !level);
        fired_by[clock->kind][level] = triggers_of(clock->kind).without(triggers_of(NO_SOURCES));
        for (int i = 0; i < clock->level_count; i++)
            *clock->levels[i] = levels[i];
        for (int i = 0; i < clock->past_count; i++)
            *clock->pasts[i] = pasts[i];
    }
}

void settle(const model_job *job)
{
    context->time(job->now);
    evaluate_plainly();
}

void recompute()
{
    recompute_logic(top->rootp);
}

void start(const model_job *job)
{
    settle(job);
    give_resets_an_edge(top->rootp);
}

// Runs the variables' initialisers in silence, which enrols the calls. They run again at time 0.
void enrol_calls()
{
    is_enrolling = true;
    give_first_values(top->rootp);
    is_enrolling = false;
    seeds[0] = seeds[1] = 0;
}

model_news step(model_job *job)
{
    Edges edges{};
    edges.needs_eval = job->now == 0; // stepping.h assumes that the time is not 0.
    for (int i = 0; i < job->clock_count; i++)
        if (job->clocks[i]->next == job->now)
            toggle(*job->clocks[i], edges);
    has_resumed_any = false;
    take_edges(*job, edges, next_alarm() <= job->now, false);
    if (!has_resumed_any && !edges.has_data && !edges.fired.any())
        return NEWS_OF_CLOCKS;
    return updates_memories || has_resumed_any ? NEWS_OF_MEMORIES : NEWS_OF_SIGNALS;
}

const model_host &reach_host()
{
    update_quick_job(true);
    return host;
}

int precision()
{
    return context->timeprecision();
}

void finish()
{
    top->final();
}

uint64_t now()
{
    return context->time();
}

} // namespace

// A $monitor's line is printed only if its values have changed.
int model_printf(const char *format, ...)
{
    if (is_enrolling)
        return 0;
    va_list arguments;
    va_start(arguments, format);
    const char *text = strcmp(format, "%s") == 0 ? va_arg(arguments, const char *) : nullptr;
    static std::string monitored;
    if (text && strncmp(text, MONITOR_START, strlen(MONITOR_START)) == 0) {
        const char *middle = strstr(text, MONITOR_MIDDLE);
        const std::string values(text, middle ? middle : text);
        const bool has_changed = middle && std::exchange(monitored, values) != values;
        text = has_changed ? middle + strlen(MONITOR_MIDDLE) : "";
    }
    reach_host().catch_up();
    const int count = text ? fputs(text, stdout) : vprintf(format, arguments);
    va_end(arguments);
    return count;
}

void vl_finish(const char *file, int line, const char *)
{
    if (!is_enrolling)
        reach_host().end(file, line, nullptr);
}

void vl_stop(const char *file, int line, const char *)
{
    if (!is_enrolling)
        reach_host().end(file, line,
                         "the design called $error or $fatal, or an assertion does not hold");
}

// A fatal error is usually a combinational loop that does not settle.
void vl_fatal(const char *file, int line, const char *, const char *why)
{
    if (std::strstr(why, "did not converge"))
        why = "a loop of logic never settles: look for a signal that depends on itself with no "
              "clock edge between";
    reach_host().end(file, line, why);
}

extern "C" __attribute__((visibility("default"))) const model_calls gamevpi_model_calls = {
    make,       make_with_ones, replace_x,  precision,        now,  enrol_calls, describe_clock,
    start,      settle,         wake_all,   recompute,        step, fill_block,  stop_skipping,
    next_alarm, finish,         &has_met_x, &has_met_wider_x, &host};
