/* The adapt phase: the changes that a compiler needs in the preprocessed text. The rules in
 * changes/ propose them. Every line stays where it was. */
#pragma once

#include "base/text.h"
#include "command/verilog/wires.h"

enum occasion {
    ALWAYS,
    IF_REJECTED, /* a fix: made only once the compiler has complained of one of its lines */
    IF_ACCEPTED, /* made at first, and withdrawn if the design does not compile */
    NEVER,       /* never made: it only explains an error on its line */
};

struct edit {
    struct span span;
    int start, end;
    const char *text;
};

struct proposal {
    char *what; /* as in "a trailing comma is dropped"; "" if the user is not shown it */
    enum occasion occasion;
    bool is_made;
    struct edit *edits;
    int edit_count;
};

struct adaptation {
    const char *text;
    struct proposal **changes;
    int count;
};

/* Starts a change, to which the following edits belong. A change with no edits is ignored. */
void adapt_propose(struct adaptation *adaptation, enum occasion occasion, const char *format, ...)
    PRINTF_LIKE(3);
/* An edit inside another is dropped. */
void adapt_replace(struct adaptation *adaptation, struct span span, const char *text);
void adapt_insert_after(struct adaptation *adaptation, const struct token *token, const char *text);
void adapt_remove(struct adaptation *adaptation, const struct token *first,
                  const struct token *last);
/* The span's tokens, as one line of text. */
char *span_text(struct span span);

/* The text, with the changes that are made so far. */
struct text adapt_apply(const struct adaptation *adaptation);
/* Makes the fixes that a compiler's errors call for. False if it is no use compiling again. */
bool adapt_answer(struct adaptation *adaptation, const char *errors);
/* Adds "file:line: what" for each change of this occasion that is made. */
void adapt_list(const struct adaptation *adaptation, enum occasion occasion, struct words *lines);

/* The rules are in changes/. */

/* fixes.c. Verilog that vendors' tools take, and simulators do not. */
void fixes_propose(struct adaptation *adaptation, const struct outline *outline,
                   const struct module *module);
/* idioms.c. Expressions and declarations that only one vendor's tool takes. */
void idioms_propose(struct adaptation *adaptation, const struct outline *outline,
                    const struct module *module);
/* types.c. Declarations and casts that a vendor's tool takes, and a simulator does not. */
void types_propose(struct adaptation *adaptation, const struct module *module);
void types_propose_for_verilator(struct adaptation *adaptation, const struct outline *outline,
                                 const struct module *module);
/* chip.c. These make a module simulate as it behaves on a chip. */
#define HIDDEN_INPUTS_MARK "1'o0"
/* Adds an argument to some calls: a concatenation that starts with HIDDEN_INPUTS_MARK. */
void chip_pass_hidden_inputs(struct adaptation *adaptation, const struct outline *outline,
                             const struct module *module);
/* Only Icarus needs this. */
void chip_wake_logic(struct adaptation *adaptation, const struct module *module);
/* first_edges.c. In a design with no testbench, a signal's first value must not count as an edge.
 * The first function sees to that on Icarus, and the second on Verilator. */
void first_edges_await_values(struct adaptation *adaptation, const struct scopes *scopes);
void first_edges_skip_time_zero(struct adaptation *adaptation, const struct scopes *scopes);
/* first_values.c. Removes the registers' first values, and adds their names to `dropped`. */
void first_values_drop(struct adaptation *adaptation, const struct module *module,
                       struct name_set *dropped);
/* index_widths.c. Makes an array's index wrap at its own width on Icarus too. */
void index_widths_keep(struct adaptation *adaptation, const struct module *module);

/* for_verilator.c. These changes make Verilator behave as Icarus does. A text that contains
 * TIMING_ON must be compiled with --timing. */
#define TIMING_ON "/*verilator timing_on*/"
void for_verilator_propose(struct adaptation *adaptation, const struct tokens *tokens,
                           const struct outline *outline, bool keeps_every_delay);
/* Call for a design that has a timescale. */
void for_verilator_scale_delays(struct adaptation *adaptation, const struct module *module,
                                bool keeps_every_delay);
/* The last token of the delay whose # is here. */
const struct token *delay_end(const struct token *sign);
/* The text that for_verilator_scale_delays gives a delay. */
char *delay_in_seconds(struct span delay);
const char *name_for_verilator(const char *module);
/* statements_apart.c. Each assignment stays one statement in Verilator's tree, with its line. */
void statements_keep_apart(struct adaptation *adaptation, const struct tokens *tokens);
/* for_copies.c. The simulator's own tasks that write files are skipped where `is_copy` holds. */
void copies_skip_writes(struct adaptation *adaptation, const struct tokens *tokens,
                        const char *is_copy);
/* The variables that a testbench's initial blocks and tasks write, and that go to no instance. They
 * are no hardware, so twins leave them alone. Each is listed as "MODULE NAME". */
struct words testbench_list_scripted(const struct outline *outline, const struct module *module);
/* unwatched.c. Disconnects these outputs, so that Verilator leaves out the logic behind them. */
void unwatched_cut_off(struct adaptation *adaptation, const struct module *top,
                       const struct words *outputs);
/* open_drain.c. Pulls up a keyboard's inout pins. `given` is the keyboard option, or NULL. */
void open_drain_propose(struct adaptation *adaptation, const struct module *top, const char *given);
