// This is compiled with each model, and steps it for the host. The command writes
// stepping.h, which has all that depends on Verilator's version.
#include "settings.hpp"

#include <cstdarg>
#include <cstdio>
#include <utility>

#include "calls.hpp"
#include "signals.hpp"
#include "stepping.h"

namespace
{

enum Need { NOTHING, DIRECT_STEP, PLAIN_EVAL = 3, FIRST_EVAL };

VerilatedContext *context;
Vtop *top;

// Generated code relies on the bits above a variable's width being 0.
void list_x_value(const model_signal *signal)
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
    list_state(*top->rootp->vlSymsp, list_x_value);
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
    x_varies = varies;
    context->randReset(x_level = true);
    list_state(*top->rootp->vlSymsp, list_x_value);
}

uint64_t next_alarm()
{
    return HAS_DELAYS && top->eventsPending() ? top->nextTimeSlot() : UINT64_MAX;
}

void describe_clock(model_clock *clock)
{
    list_clock_parts(top->rootp, *clock);
}

inline void evaluate(uint64_t time, int need)
{
    context->time(time);
    has_resumed_any |= HAS_DELAYS && need >= PLAIN_EVAL;
    if (need == FIRST_EVAL)
        top->eval();
    else if (need == PLAIN_EVAL || (need && !step_directly(top->rootp)))
        evaluate_plainly(top);
}

void settle(const model_job *job)
{
    evaluate(job->now, FIRST_EVAL);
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

inline void set(uint8_t *const *bytes, int count, uint8_t level)
{
    for (int i = 0; i < count; i++)
        *bytes[i] = level;
}

// A block that waits for an edge compares the clock with its past level.
inline int toggle(model_clock &clock)
{
    const uint8_t level = clock.level ^= 1;
    clock.edges[level]++;
    clock.next += clock.lasts[level];
    set(clock.levels, clock.level_count, level);
    if (clock.use == CLOCK_IS_DATA)
        return PLAIN_EVAL;
    if (level || clock.use == CLOCK_HAS_EDGES)
        return DIRECT_STEP;
    set(clock.pasts, clock.past_count, 0);
    return NOTHING;
}

// A leap goes from one rising edge to the next: the level stays high, and only the previous level
// is cleared.
inline int leap(model_clock &clock)
{
    clock.level = 1;
    clock.edges[1]++;
    clock.next += clock.lasts[0] + clock.lasts[1];
    set(clock.pasts, clock.past_count, 0);
    return DIRECT_STEP;
}

model_news step(model_job *job)
{
    int need = next_alarm() <= job->now ? PLAIN_EVAL : NOTHING;
    for (int i = 0; i < job->clock_count; i++)
        if (job->clocks[i]->next == job->now)
            need |= toggle(*job->clocks[i]);
    has_resumed_any = false;
    evaluate(job->now, need);
    return !need ? NEWS_OF_CLOCKS
           : updates_memories || !tells_of_resumes || has_resumed_any || need == PLAIN_EVAL
               ? NEWS_OF_MEMORIES
               : NEWS_OF_SIGNALS;
}

bool is_leaping;

void start_leaping(model_job *job)
{
    for (int i = 0; i < job->clock_count && !is_leaping; i++) {
        model_clock &clock = *job->clocks[i];
        if (clock.leaps) {
            clock.next += clock.level ? clock.lasts[0] : 0;
            set(clock.levels, clock.level_count, 1);
            set(clock.pasts, clock.past_count, 1);
        }
    }
    is_leaping = true;
}

void stop_leaping(model_job *job)
{
    for (int i = 0; i < job->clock_count && is_leaping; i++) {
        model_clock &clock = *job->clocks[i];
        if (clock.leaps) {
            clock.level &= clock.next > job->now + clock.lasts[0];
            clock.next -= clock.level ? clock.lasts[0] : 0;
            set(clock.levels, clock.level_count, clock.level);
            set(clock.pasts, clock.past_count, clock.level);
        }
    }
    is_leaping = false;
}

__attribute__((always_inline)) inline void record(const uint8_t *const *columns, int count,
                                                  uint8_t *cell)
{
    for (; count > 8; count--)
        cell[(count - 1) * BLOCK_STRIDE] = *columns[count - 1];
#define RECORD(n)                                                                                  \
    case n + 1:                                                                                    \
        cell[n * BLOCK_STRIDE] = *columns[n];
    switch (count) {
        RECORD(7) RECORD(6) RECORD(5) RECORD(4) RECORD(3) RECORD(2) RECORD(1) RECORD(0)
    }
}

inline unsigned changes_in(const model_guard &guard)
{
    return (*guard.byte ^ guard.seen) & guard.mask;
}

inline bool trips_guard(const model_guard *guards, int count)
{
    for (int i = 0; i < count; i++)
        if (changes_in(guards[i]))
            return true;
    return false;
}

// A new delay can begin only after a process has resumed, so the search is skipped otherwise.
inline bool has_alarm_before(uint64_t end)
{
    return HAS_DELAYS && (!tells_of_resumes || std::exchange(has_resumed_any, false)) &&
           next_alarm() < end;
}

// The quick loop updates its job's time and counts only when it stops or calls the host.
model_job *quick_job;

void update_quick_job(bool is_interrupted)
{
    if (model_job *job = std::exchange(quick_job, nullptr)) {
        model_clock &clock = *job->clocks[0];
        const uint64_t period = job->block->period,
                       steps = ((job->now = context->time()) - clock.next) / period + 1;
        clock.next += steps * period;
        clock.edges[1] += steps;
        clock.level = 1;
        job->block->count = steps - (job->is_interrupted = is_interrupted);
    }
}

// Two guards are enough for a sync and a reset.
enum Guards { NO_GUARDS, TWO_GUARDS, ANY_GUARDS };

// This is the hot loop, for the usual case of one clock.
template <Guards guarding>
void fill_quickly(model_job &job, model_block &block, model_clock &clock, uint64_t end)
{
    VerilatedContext *const model = context;
    const auto root = top->rootp;
    const uint64_t period = block.period = clock.lasts[0] + clock.lasts[1];
    uint64_t time = block.times[1] = clock.next;
    if (time >= end)
        return;
    const model_guard *const guards = job.guards;
    const int guard_count = job.guard_count;
    const model_guard first = guarding == TWO_GUARDS ? guards[0] : model_guard{},
                      second = guarding == TWO_GUARDS ? guards[guard_count - 1] : model_guard{};
    const uint8_t *const *const columns = job.columns;
    const int column_count = job.column_count, past_count = clock.past_count;
    uint8_t spare, *const past = clock.past_count ? clock.pasts[0] : &spare,
                          *cell = block.cells + 1;
    const uint8_t *const last =
        cell + std::min<uint64_t>(BLOCK_ROWS - 2, (end - 1 - time) / period);
    quick_job = &job;
    do {
        model->time(time);
        *past = 0;
        if (guarding == ANY_GUARDS && past_count > 1)
            set(clock.pasts, clock.past_count, 0);
        if (VL_UNLIKELY(!step_directly(root)))
            evaluate_plainly(top);
        if (VL_UNLIKELY(!quick_job ||
                        (guarding == TWO_GUARDS && (changes_in(first) | changes_in(second))) ||
                        (guarding == ANY_GUARDS && trips_guard(guards, guard_count))))
            return update_quick_job(true);
        record(columns, column_count, cell);
        time += period;
    } while (cell++ < last && !has_alarm_before(end));
    update_quick_job(false);
}

void fill_block(model_job *job)
{
    model_block &block = *job->block;
    const int clock_count = job->clock_count;
    const uint64_t end = std::min(job->end, next_alarm());
    start_leaping(job);
    block.count = block.period = 0;
    record(job->columns, job->column_count, block.cells);
    if (clock_count == 1 && job->clocks[0]->leaps)
        return (job->guard_count > 2 || job->clocks[0]->past_count > 1 ? fill_quickly<ANY_GUARDS>
                : job->guard_count                                     ? fill_quickly<TWO_GUARDS>
                                   : fill_quickly<NO_GUARDS>)(*job, block, *job->clocks[0], end);
    while (block.count < BLOCK_ROWS - 1) {
        uint64_t time = UINT64_MAX;
        for (int i = 0; i < clock_count; i++)
            time = std::min(time, job->clocks[i]->next);
        if (time >= end || has_alarm_before(end))
            return;
        int need = NOTHING;
        for (int i = 0; i < clock_count; i++)
            if (model_clock &clock = *job->clocks[i]; clock.next == time)
                need |= clock.leaps ? leap(clock) : toggle(clock);
        evaluate(job->now = time, need);
        if (job->is_interrupted || trips_guard(job->guards, job->guard_count)) {
            job->is_interrupted = true;
            return;
        }
        block.times[++block.count] = time;
        record(job->columns, job->column_count, block.cells + block.count);
    }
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
        text = !middle || std::exchange(monitored, values) == values
                   ? ""
                   : middle + strlen(MONITOR_MIDDLE);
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
    reach_host().end(file, line, why);
}

extern "C" __attribute__((visibility("default"))) const model_calls gamevpi_model_calls = {
    make,   make_with_ones, replace_x,        precision, now,        enrol_calls,  describe_clock,
    start,  settle,         recompute,        step,      fill_block, stop_leaping, next_alarm,
    finish, &has_met_x,     &has_met_wider_x, &host};
