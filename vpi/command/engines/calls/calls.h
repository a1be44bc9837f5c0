/* The adapt phase's rules that let Verilator run a testbench. They also make the list of calls that
 * the host needs, which verilator/source_calls.h describes. */
#pragma once

#include "command/plan.h"
#include "verilator/source_calls.h"

/* A signal is in view if the model keeps it public, for the host to read or to write. */
enum { VIEW_READ = 1, VIEW_WRITE = 2 };

struct calls {
    struct source_call *items;
    int count;
    struct name_set signals; /* each as "MODULE NAME", with its VIEW_ bits */
    struct name_set modules; /* the modules in which every signal and parameter is in view */
    struct name_set strings; /* the names that any module declares as strings */
    struct words clocks;     /* the names of the clocks that the host toggles */
    bool has_dump, has_force;
};

void calls_adapt(struct calls *calls, struct plan *plan, struct adaptation *adaptation);

/* The rest is for the files of this folder. */

enum { MAX_BRANCHES = 256 };

/* An `if` or an assertion around the token that is being adapted. */
struct branch {
    struct span condition;
    const struct token *first_end; /* the last token of the true branch */
    const struct token *end;       /* the last token of the whole statement */
};

/* A process, task or function that is being adapted. */
struct block {
    struct calls *calls;
    struct plan *plan;
    struct adaptation *adaptation;
    const struct module *module;
    struct span whole;
    struct name_set locals;
    bool has_waited;          /* A wait, or a call of a task, comes before the present token. */
    struct text declarations; /* what is to be declared before the block */
    struct branch branches[MAX_BRANCHES];
    int depth;
};

/* rewrite.c. Returns the text of a call that the source does not have, with no semicolon. */
char *call_make(struct block *block, const char *task, const struct token *place,
                const struct span *arguments, int count);

/* arguments.c */
struct argument {
    struct source_argument source;
    char *enrolment; /* the arguments of $c that enrol it */
    char *shape;     /* the arguments of $c for its width and sign, which follow a passed value */
};

struct argument argument_read(struct block *block, const struct task *task, struct span span);
void calls_keep_in_view(struct calls *calls, const struct module *module, const struct token *name,
                        int view);
/* Returns false for a string, a real or NULL. */
bool declaration_holds_bits(const struct declaration *declaration);
bool span_is_constant(const struct block *block, struct span span);
/* Returns the last token of the path that starts here, with its dots and selects. */
const struct token *path_end(const struct token *at);
/* Returns the last name in a path. */
const struct token *path_leaf(struct span path);
/* Returns the task that the token names, or NULL if the host has no such task. */
const struct task *task_called(const struct token *token);

/* scheduling.c. Adapts the code at one token, and returns the last token that it has dealt with. */
const struct token *scheduling_adapt(struct block *block, const struct token *at);
/* Call after the block's last token. */
void scheduling_finish(struct block *block);
/* Whether the process is `always clk = #10 ~clk;`, and reads the clock before it has a value. */
bool process_keeps_clock_unknown(const struct module *module, struct span process);
/* Adds wires through which the host sees forced values. Call it if the testbench has a force. */
void scheduling_show_forced(struct calls *calls, struct adaptation *adaptation,
                            const struct module *module);
/* endings.c. Call once the module's calls have been listed. */
void endings_mark(struct calls *calls, const struct module *module);
/* limits.c. Returns false if the module does something that Verilator would get wrong. */
bool limits_check(struct plan *plan, const struct module *module, struct error *error);
