/* Finds each $finish that a process is bound to reach, as icarus/threads.c does for the other host.
 */
#include "command/engines/calls/calls.h"

enum { MAX_DEPTH = 32 };

static bool is_disabled(const struct module *module, const struct token *name)
{
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        if (token_is(at, "disable") && token_is(path_end(at + 1), name->text))
            return true;
    return false;
}

/* Returns the call that ends the run on every path through the statement, or NULL. */
/* NOLINTNEXTLINE(misc-no-recursion): statements nest, down to a limit */
static const struct token *certain_ending(const struct module *module, const struct token *at,
                                          int depth)
{
    const struct token *ending = NULL, *last = NULL;
    while (token_is_any(at, "initial # @ wait") && !token_is(at + 1, "fork"))
        at = token_is(at, "initial") ? at + 1
             : token_is(at, "#")     ? delay_end(at) + 1
                                     : token_after(path_end(at + 1));
    if (depth == MAX_DEPTH || token_is_any(at, "$finish $stop $fatal"))
        return depth == MAX_DEPTH ? NULL : at;
    if (token_is(at, "if")) {
        const struct token *between = statement_end(token_after(at + 1)) + 1,
                           *first = certain_ending(module, token_after(at + 1), depth + 1),
                           *second = first && token_is(between, "else")
                                         ? certain_ending(module, between + 1, depth + 1)
                                         : NULL;
        return second && token_is(second, "$fatal") ? first : second;
    }
    if (token_is_any(at, "begin fork") && !(token_is(at + 1, ":") && is_disabled(module, at + 2))) {
        last = statement_end(at);
        at += token_is(at + 1, ":") ? 3 : 1;
    }
    for (const struct span *task = module->functions;
         !last && task < module->functions + module->function_count; task++) {
        if (token_is_name(at) && token_is(function_name(*task), at->text) &&
            !is_disabled(module, at)) {
            last = task->last;
            at = token_find(task->first, ";") + 1;
        }
    }
    for (; last && at < last && !ending && !token_is_any(at, "forever end join endtask");
         at = statement_end(at) + 1)
        ending = certain_ending(module, at, depth + 1);
    return ending;
}

void endings_mark(struct calls *calls, const struct module *module)
{
    for (int i = 0; i < module->process_count; i++) {
        const struct token *ending = certain_ending(module, module->processes[i].first, 0);
        for (struct source_call *it = calls->items; ending && it < calls->items + calls->count;
             it++)
            it->is_certain |= it->place.file == ending->origin->path &&
                              it->place.line == ending->line && !token_is(ending, "$fatal") &&
                              token_is(ending, it->task->name);
    }
}
