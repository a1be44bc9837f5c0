/* A testbench, as a host drives it: all its calls, and the run that they belong to.
 *
 *     testbench_new, testbench_add_call..., testbench_review, testbench_start,
 *     testbench_run_call..., testbench_end
 */
#pragma once

#include "run/lifecycle.h"
#include "tasks/task.h"

struct testbench {
    struct run *run; /* which owns the testbench */
    struct call **calls;
    struct call **waiting; /* copies of the calls whose screen does not exist yet */
    int call_count, waiting_count;
    struct deferred offer; /* gives the new screens to those calls, and to the plusargs */
    struct causes *causes;
    bool offer_is_due, has_attached_plusargs;
};

struct testbench *testbench_new(const struct launch *launch);
/* `scope` is the module that makes the call. The place's file name is copied. */
struct call *testbench_add_call(struct testbench *testbench, const struct task *task,
                                struct place place, handle_t scope,
                                const struct handles *arguments);
/* Checks the calls as a whole, and prepares the run. Call it when all have been added. */
void testbench_review(struct testbench *testbench);
void testbench_start(struct testbench *testbench);
/* A function's value is left in `call->result`. */
void testbench_run_call(struct testbench *testbench, struct call *call);
/* Returns the exit status. */
int testbench_end(struct testbench *testbench);

/* help.c */
void help_print(void);
