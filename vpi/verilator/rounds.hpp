// Takes one time step of a model from the parts in stepping.h, and skips the groups that are not
// awake. Verilator's own scheduler takes over whenever a process may resume.
#pragma once

#include "bits.hpp"

namespace
{

#include "stepping.h"

enum { MAX_ROUNDS = 100 };
constexpr QData SLOW_SOURCES = 1; // the bit of FLAG_OF_SLOW_SOURCES

Vtop *top;
Triggers waited;      // the triggers that some process waits for
bool has_resumed_any; // Verilator's scheduler has run since this was last cleared.

void wake_all()
{
    memset(&awake, 0xFF, sizeof awake);
}

// Call after Verilator's own code has run. That sets no flags, and may leave other processes
// waiting.
void after_scheduler()
{
    wake_all();
    waited = list_waited(top->rootp);
    has_resumed_any = true;
}

void evaluate_plainly()
{
    top->eval();
    after_scheduler();
}

// This is eval() without the logic that reads inputs. A step that does not settle is left to eval()
// itself, which reports it.
SET_APART void finish_by_scheduler()
{
    Root *const root = top->rootp;
    for (int updates = 0, actions = 0; updates < MAX_ROUNDS && actions < MAX_ROUNDS && !is_plain;) {
        if (run_act_phase(root)) {
            actions++;
        } else if (run_nba_phase(root)) {
            updates++;
            actions = 0;
        } else {
            return after_scheduler();
        }
    }
    evaluate_plainly();
}

// Gives the pending triggers to Verilator's scheduler, which finishes the step.
SET_APART void hand_over(Triggers pending)
{
    void *const triggers = triggers_of_updates(top->rootp);
    for (size_t bit = 0; bit < 8 * sizeof pending && pending.any(); bit++)
        if (pending.words[bit / 64] >> bit % 64 & 1)
            static_cast<uint8_t *>(triggers)[has_a_byte_for_each_trigger ? bit : bit / 8] |=
                has_a_byte_for_each_trigger ? 1 : 1 << bit % 8;
    finish_by_scheduler();
}

IN_LINE bool is_waited_for(Triggers fired)
{
    return HAS_DELAYS && (fired & waited).any();
}

// The updates wait until no active block has anything to do.
IN_LINE void run_round(Root *root, Triggers fired, Triggers &pending)
{
    if ((fired & active_triggers).any()) {
        run_active(root, fired, fired.without(pending));
        pending = pending | fired;
    } else {
        run_updating(root, pending | fired);
        pending = {};
    }
}

// Finds the new triggers. Returns false if the step is over, or the scheduler has finished it.
IN_LINE bool find_round(Root *root, Triggers &fired, Triggers pending, bool must_hand_over)
{
    const bool has_slow = VL_UNLIKELY(awake.words[0] & SLOW_SOURCES);
    fired = find_triggers(root, SOURCE_IS_FAST);
    if (has_slow)
        fired = fired | find_triggers(root, SOURCE_IS_SLOW);
    if (VL_UNLIKELY(is_waited_for(fired) || must_hand_over)) {
        hand_over(pending);
        return false;
    }
    acknowledge(root, SOURCE_IS_FAST);
    if (has_slow) {
        acknowledge(root, SOURCE_IS_SLOW);
        awake.words[0] &= ~SLOW_SOURCES;
    }
    return (fired | pending).any();
}

// The pasts of what has fired must be up to date, and no process may be waiting for it.
SET_APART void step_directly(Root *__restrict root, Triggers fired, Triggers pending = {})
{
    int round = 0;
    do
        run_round(root, fired, pending);
    while (find_round(root, fired, pending, ++round == MAX_ROUNDS));
}

SET_APART void finish_step(Root *root, Triggers pending)
{
    if (Triggers fired; find_round(root, fired, pending, false))
        step_directly(root, fired, pending);
}

// Returns whether the step goes on, with the new triggers in `fired`.
IN_LINE bool take_usual_round(Root *root, Triggers usual, Triggers &fired, Triggers &pending)
{
    run_round(root, usual, pending);
    fired = find_triggers(root, SOURCE_IS_FAST);
    if (VL_UNLIKELY(awake.words[0] & SLOW_SOURCES || is_waited_for(fired))) {
        finish_step(root, pending);
        return false;
    }
    acknowledge(root, SOURCE_IS_FAST);
    return (fired | pending).any();
}

// This is step_directly, with the rounds that most edges take written out.
IN_LINE void step_quickly(Root *root, Triggers fired)
{
    Triggers pending{};
    TAKE_USUAL_ROUNDS
    step_directly(root, fired, pending);
}

} // namespace
