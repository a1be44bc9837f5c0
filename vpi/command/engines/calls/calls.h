/* The adapt phase's rules that let Verilator run a testbench. verilator/source_calls.h has what
 * they tell the host. */
#pragma once

#include "command/plan.h"
#include "verilator/source_calls.h"

/* A signal is in view if the model keeps it public, for the host to read or to write. */
enum { VIEW_READ = 1, VIEW_WRITE = 2 };

struct calls {
    struct source_call *items;
    int count;
    struct name_set signals; /* each as "MODULE NAME", with its VIEW_ bits */
    struct name_set modules; /* in which every signal and parameter is in view */
    struct name_set strings; /* names that are declared so, anywhere */
    struct words clocks;     /* that the host toggles */
    bool has_dump, has_force;
};

void calls_adapt(struct calls *calls, struct plan *plan, struct adaptation *adaptation);

/* The rest is for the files of this folder. */

enum { MAX_BRANCHES = 256 };

/* An if or an assertion that is open. */
struct branch {
    struct span condition;
    const struct token *first_end,
        *end; /* the last tokens of the true branch, and of the whole statement */
};

/* A process, task or function that is being adapted. */
struct block {
    struct calls *calls;
    struct plan *plan;
    struct adaptation *adaptation;
    const struct module *module;
    struct span whole;
    struct name_set locals;
    bool has_waited;          /* so far; a call of a task counts */
    struct text declarations; /* to go before it */
    struct branch branches[MAX_BRANCHES];
    int depth;
};

/* rewrite.c. The text of a call that the source does not have, with no semicolon. */
char *call_make(struct block *block, const char *task, const struct token *place,
                const struct span *arguments, int count);

/* arguments.c */
struct argument {
    struct source_argument source;
    char *enrolment; /* arguments of $c */
    char *shape;     /* those that follow its value, if that is passed */
};

struct argument argument_read(struct block *block, const struct task *task, struct span span);
void calls_keep_in_view(struct calls *calls, const struct module *module, const struct token *name,
                        int view);
/* Returns false for a string, a real or NULL. */
bool declaration_holds_bits(const struct declaration *declaration);
bool span_is_constant(const struct block *block, struct span span);
/* The last token of the name that starts here, with its dots and selects. */
const struct token *path_end(const struct token *at);
/* The last name in it. */
const struct token *path_leaf(struct span path);
/* NULL unless the token is a call that the host takes. */
const struct task *task_called(const struct token *token);

/* scheduling.c. Looks at one token of a block, and returns the last that it has dealt with. */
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
/* limits.c. False if the module does what Verilator would get wrong. */
bool limits_check(struct plan *plan, const struct module *module, struct error *error);
