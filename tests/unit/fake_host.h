/* A host with no simulator behind it. A test builds a design, makes calls as a testbench would, and
 * moves the signals itself.
 *
 *     handle_t tb = fake_begin("+gamevpi.stop");
 *     struct call *check = FAKE_CALL("$check", fake_number(1), fake_text("message"));
 *     fake_start();
 *     fake_run(check);
 *     assert_int_equal(fake_end(), 0);
 */
#pragma once

#include "tasks/task.h"

/* Forgets the last design, and returns an empty module `tb`. Plusargs have spaces between. */
handle_t fake_begin(const char *plusargs);

/* Members are words such as "<clk >red:4 count:10 #WIDTH=80": an input, an output of four bits, a
 * register and a parameter. "tiles:8x960" is a memory. With no parent, it is a top-level module. */
handle_t fake_module(handle_t parent, const char *name, const char *members);
void fake_add_members(handle_t module, const char *members);
handle_t fake_number(uint64_t value);
handle_t fake_text(const char *text);

/* Adds a call at the next line of tb.v. The arguments end in NULL. */
struct call *fake_call(const char *task, const handle_t *arguments);
#define FAKE_CALL(task, ...) fake_call((task), (const handle_t[]){__VA_ARGS__, NULL})

void fake_start(void);
/* Returns a function's value. */
struct logic fake_run(struct call *call);
void fake_set(handle_t signal, uint64_t value);
void fake_set_unknown(handle_t signal);
/* Does what was deferred to this point of the time step, as happens before non-blocking updates. */
void fake_yield(void);
/* Ends this time step, and moves time on. */
void fake_wait(uint64_t ticks);
bool fake_has_finished(void);
/* Returns the exit status. */
int fake_end(void);

/* All that has been printed since fake_begin. */
const char *fake_output(void);
