// This is compiled with each model, and steps it for the host.
#include "settings.hpp"

#include <cstdarg>
#include <cstdio>
#include <utility>

#include "calls.hpp"
#include "signals.hpp"

#include "rounds.hpp"

namespace
{

VerilatedContext *context;
Triggers fired_by[KINDS][2]; // a clock's falling and rising edge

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
    wake_all();
    x_varies = varies;
    context->randReset(x_level = true);
    list_state(*top->rootp->vlSymsp, list_x_value);
}

uint64_t next_alarm()
{
    return HAS_DELAYS && top->eventsPending() ? top->nextTimeSlot() : UINT64_MAX;
}

SET_APART Triggers triggers_of(int kind)
{
    return find_triggers(top->rootp, kind);
}

// Its triggers are found by trying each edge on the pasts.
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

inline void set(uint8_t *const *bytes, int count, uint8_t level)
{
    for (int i = 0; i < count; i++)
        *bytes[i] = level;
}

// What the edges of one time ask for.
struct Edges {
    Triggers fired;
    bool has_data, needs_eval;
};

IN_LINE void toggle(model_clock &clock, Edges &edges)
{
    const uint8_t level = clock.level ^= 1;
    clock.edges[level]++;
    clock.latest = clock.next;
    clock.next += clock.lasts[level];
    set(clock.levels, clock.level_count, level);
    set(clock.pasts, clock.past_count, level);
    awake = awake | woken_by[clock.kind];
    edges.fired = edges.fired | fired_by[clock.kind][level];
    edges.has_data |= clock.use == CLOCK_IS_DATA;
    edges.needs_eval |= clock.use == CLOCK_NEEDS_EVAL;
}

// A leap goes from one rising edge to the next, and the level stays high.
IN_LINE void leap(model_clock &clock, Edges &edges)
{
    clock.level = 1;
    clock.edges[1]++;
    clock.latest = clock.next;
    clock.next += clock.lasts[0] + clock.lasts[1];
    edges.fired = edges.fired | fired_by[clock.kind][1];
}

// Verilator's scheduler finds an edge by comparing the clock with its past.
SET_APART void leave_to_scheduler(const model_job &job, bool needs_eval)
{
    for (int i = 0; i < job.clock_count; i++)
        if (const model_clock &clock = *job.clocks[i]; clock.latest == context->time())
            set(clock.pasts, clock.past_count, !clock.level);
    (needs_eval ? evaluate_plainly : finish_by_scheduler)();
}

SET_APART void take_edges_of_data(const model_job &job, Triggers fired, bool has_alarm)
{
    Root *const root = top->rootp;
    run_input_logic(root);
    fired = fired | find_triggers(root, SOURCES_OF_ALL_KINDS);
    if (has_alarm || is_waited_for(fired))
        return leave_to_scheduler(job, false);
    acknowledge(root, SOURCES_OF_ALL_KINDS);
    if (fired.any())
        step_directly(root, fired);
}

IN_LINE void take_edges(const model_job &job, const Edges &edges, bool has_alarm, bool is_hot)
{
    context->time(job.now);
    if (edges.has_data && !edges.needs_eval)
        take_edges_of_data(job, edges.fired, has_alarm);
    else if (edges.needs_eval || has_alarm || is_waited_for(edges.fired))
        leave_to_scheduler(job, edges.needs_eval);
    else if (edges.fired.any() && is_hot && has_irregular_clocks)
        step_quickly(top->rootp, edges.fired);
    else if (edges.fired.any())
        step_directly(top->rootp, edges.fired);
}

model_news step(model_job *job)
{
    Edges edges{};
    edges.needs_eval = job->now == 0; // stepping.h takes the time for a later one
    for (int i = 0; i < job->clock_count; i++)
        if (job->clocks[i]->next == job->now)
            toggle(*job->clocks[i], edges);
    has_resumed_any = false;
    take_edges(*job, edges, next_alarm() <= job->now, false);
    if (!has_resumed_any && !edges.has_data && !edges.fired.any())
        return NEWS_OF_CLOCKS;
    return updates_memories || has_resumed_any ? NEWS_OF_MEMORIES : NEWS_OF_SIGNALS;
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

// The job always has at least the usual count of columns, so those need no test.
IN_LINE void record(const uint8_t *const *columns, int count, uint8_t *cell)
{
#pragma GCC unroll 8
    for (int i = 0; i < MODEL_USUAL_COLUMNS; i++)
        cell[i * BLOCK_STRIDE] = *columns[i];
    for (int i = MODEL_USUAL_COLUMNS; VL_UNLIKELY(i < count); i++)
        cell[i * BLOCK_STRIDE] = *columns[i];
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
    return HAS_DELAYS && std::exchange(has_resumed_any, false) && next_alarm() < end;
}

// The quick loop updates its job's time and counts only when it stops or calls the host.
model_job *quick_job;
model_clock *quick_clock;

void update_quick_job(bool is_interrupted)
{
    if (model_job *job = std::exchange(quick_job, nullptr)) {
        model_clock &clock = *quick_clock;
        const uint64_t period = job->block->period,
                       steps = ((job->now = context->time()) - clock.next) / period + 1;
        clock.next += steps * period;
        job->block->count = steps - (job->is_interrupted = is_interrupted);
    }
}

inline uint64_t period_of(const model_clock &clock)
{
    return clock.lasts[0] + clock.lasts[1];
}

// Returns the clock that has an edge whenever any has, if they all leap; otherwise nullptr.
model_clock *find_quick_clock(const model_job &job)
{
    model_clock **const end = job.clocks + job.clock_count;
    for (model_clock **it = job.clocks; it < end; it++)
        if (period_of(**it) < period_of(**job.clocks))
            std::swap(*it, *job.clocks);
    for (model_clock **it = job.clocks; it < end; it++) {
        const model_clock &fastest = **job.clocks;
        if (!(*it)->leaps || period_of(**it) % period_of(fastest) || (*it)->next < fastest.next ||
            ((*it)->next - fastest.next) % period_of(fastest))
            return nullptr;
    }
    return job.clock_count ? *job.clocks : nullptr;
}

// This is the hot loop, for the usual case: one clock, and perhaps others that divide it.
SET_APART void fill_quickly(model_job &job, model_block &block, model_clock &clock, uint64_t end)
{
    VerilatedContext *const model = context;
    Root *const root = top->rootp;
    const uint64_t period = block.period = period_of(clock);
    uint64_t time = block.times[1] = clock.next;
    if (time >= end)
        return;
    const model_guard *const guards = job.guards;
    const uint8_t *const *const columns = job.columns;
    const int guard_count = job.guard_count, column_count = job.column_count,
              clock_count = job.clock_count;
    const Triggers of_clock = fired_by[clock.kind][1];
    uint8_t *cell = block.cells + 1;
    const uint8_t *const last =
        cell + std::min<uint64_t>(BLOCK_ROWS - 2, (end - 1 - time) / period);
    quick_job = &job;
    quick_clock = &clock;
    clock.level = 1;
    do {
        Edges edges{of_clock};
        model->time(time);
        clock.edges[1]++;
        for (int i = 1; VL_UNLIKELY(i < clock_count); i++)
            if (job.clocks[i]->next == time)
                leap(*job.clocks[i], edges);
        if (VL_UNLIKELY(is_waited_for(edges.fired))) {
            clock.latest = time;
            leave_to_scheduler(job, false);
        } else {
            step_quickly(root, edges.fired);
        }
        if (VL_UNLIKELY(!quick_job || trips_guard(guards, guard_count)))
            return update_quick_job(true);
        record(columns, column_count, cell);
        time += period;
    } while (cell++ < last && !has_alarm_before(end));
    update_quick_job(false);
}

// A block whose rows are evenly spaced needs no times, which are most of its bytes.
IN_LINE void note_time(model_block &block, int row, uint64_t time)
{
    if (row == 2)
        block.period = time - block.times[1];
    if (block.period && time != block.times[1] + (row - 1) * block.period) {
        for (int i = 2; i < row; i++)
            block.times[i] = block.times[i - 1] + block.period;
        block.period = 0;
    }
    if (!block.period)
        block.times[row] = time;
}

void fill_block(model_job *job)
{
    model_block &block = *job->block;
    model_clock *const *const clocks = job->clocks;
    const int clock_count = job->clock_count;
    const uint64_t end = std::min(job->end, next_alarm());
    start_leaping(job);
    block.count = block.period = 0;
    record(job->columns, job->column_count, block.cells);
    if (model_clock *clock = find_quick_clock(*job))
        return fill_quickly(*job, block, *clock, end);
    const model_guard *const guards = job->guards;
    const uint8_t *const *const columns = job->columns;
    const int guard_count = job->guard_count, column_count = job->column_count;
    uint8_t *const cells = block.cells;
    for (int row = 1; row < BLOCK_ROWS; row++) {
        uint64_t time = UINT64_MAX;
        for (int i = 0; i < clock_count; i++)
            time = std::min(time, clocks[i]->next);
        if (time >= end || has_alarm_before(end))
            return;
        Edges edges{};
        for (int i = 0; i < clock_count; i++)
            if (model_clock &clock = *clocks[i]; clock.next == time)
                clock.leaps ? leap(clock, edges) : toggle(clock, edges);
        job->now = time;
        take_edges(*job, edges, false, true);
        if (job->is_interrupted || trips_guard(guards, guard_count)) {
            job->is_interrupted = true;
            return;
        }
        note_time(block, block.count = row, time);
        record(columns, column_count, cells + row);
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
    make,       make_with_ones, replace_x,  precision,        now,  enrol_calls, describe_clock,
    start,      settle,         wake_all,   recompute,        step, fill_block,  stop_leaping,
    next_alarm, finish,         &has_met_x, &has_met_wider_x, &host};
