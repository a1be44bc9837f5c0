// Toggles the host's clocks and takes their edges. fill_block does so for many steps in a row, and
// records the watched bytes after each.
#pragma once

#include <algorithm>
#include <utility>

#include "rounds.hpp"

namespace
{

VerilatedContext *context;
Triggers fired_by[KINDS][2]; // a clock's falling and rising edge

uint64_t next_alarm()
{
    return HAS_DELAYS && top->eventsPending() ? top->nextTimeSlot() : UINT64_MAX;
}

inline void set(uint8_t *const *bytes, int count, uint8_t level)
{
    for (int i = 0; i < count; i++)
        *bytes[i] = level;
}

// What the clock edges of one time step need.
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

// Goes from one rising edge straight to the next, while the level stays high.
IN_LINE void rise_again(model_clock &clock, Edges &edges)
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
    if (needs_eval)
        evaluate_plainly();
    else
        finish_by_scheduler();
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

bool is_skipping;

void start_skipping(model_job *job)
{
    for (int i = 0; i < job->clock_count && !is_skipping; i++) {
        model_clock &clock = *job->clocks[i];
        if (clock.skips_falls) {
            clock.next += clock.level ? clock.lasts[0] : 0;
            set(clock.levels, clock.level_count, 1);
            set(clock.pasts, clock.past_count, 1);
        }
    }
    is_skipping = true;
}

void stop_skipping(model_job *job)
{
    for (int i = 0; i < job->clock_count && is_skipping; i++) {
        model_clock &clock = *job->clocks[i];
        if (clock.skips_falls) {
            clock.level &= clock.next > job->now + clock.lasts[0];
            clock.next -= clock.level ? clock.lasts[0] : 0;
            set(clock.levels, clock.level_count, clock.level);
            set(clock.pasts, clock.past_count, clock.level);
        }
    }
    is_skipping = false;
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

inline bool trips_guard(const model_guard *guards, int count)
{
    for (int i = 0; i < count; i++)
        if ((*guards[i].byte ^ guards[i].seen) & guards[i].mask)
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
        job->now = context->time();
        const uint64_t period = job->block->period;
        const uint64_t steps = (job->now - clock.next) / period + 1;
        clock.next += steps * period;
        job->is_interrupted = is_interrupted;
        job->block->count = is_interrupted ? steps - 1 : steps;
    }
}

inline uint64_t period_of(const model_clock &clock)
{
    return clock.lasts[0] + clock.lasts[1];
}

// Moves the fastest clock to the front. Returns it if all the clocks skip their falls, and each of
// their edges is also one of its edges. Otherwise returns nullptr.
model_clock *find_quick_clock(const model_job &job)
{
    model_clock **const end = job.clocks + job.clock_count;
    for (model_clock **it = job.clocks; it < end; it++)
        if (period_of(**it) < period_of(**job.clocks))
            std::swap(*it, *job.clocks);
    for (model_clock **it = job.clocks; it < end; it++) {
        const model_clock &fastest = **job.clocks;
        if (!(*it)->skips_falls || period_of(**it) % period_of(fastest) ||
            (*it)->next < fastest.next || ((*it)->next - fastest.next) % period_of(fastest))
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
                rise_again(*job.clocks[i], edges);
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
    start_skipping(job);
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
                clock.skips_falls ? rise_again(clock, edges) : toggle(clock, edges);
        job->now = time;
        take_edges(*job, edges, false, true);
        if (job->is_interrupted || trips_guard(guards, guard_count)) {
            job->is_interrupted = true;
            return;
        }
        block.count = row;
        note_time(block, row, time);
        record(columns, column_count, cells + row);
    }
}

} // namespace
