/* Finds each $finish that a process is bound to reach, as icarus/threads.c does for Icarus. */
#include "command/engines/calls/calls.h"

enum { MAX_DEPTH = 32 };

static bool is_disabled(const struct module *module, const struct token *name)
{
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        if (token_is(at, "disable") && token_is(path_end(at + 1), name->text))
            return true;
    return false;
}

static const struct token *skip_timing(const struct token *at)
{
    while (token_is_any(at, "initial # @ wait") && !token_is(at + 1, "fork")) {
        if (token_is(at, "initial"))
            at++;
        else if (token_is(at, "#"))
            at = delay_end(at) + 1;
        else
            at = token_after(path_end(at + 1));
    }
    return at;
}

/* Returns the statements of the block that starts here, or of the task that is called here. The
 * span is zeroed if there is neither, or if a `disable` may cut it short. */
static struct span body_of(const struct module *module, const struct token *at)
{
    if (token_is_any(at, "begin fork")) {
        bool is_named = token_is(at + 1, ":");
        if (is_named && is_disabled(module, at + 2))
            return (struct span){0};
        return (struct span){is_named ? at + 3 : at + 1, statement_end(at)};
    }
    for (int i = 0; i < module->function_count && token_is_name(at); i++) {
        struct span task = module->functions[i];
        if (token_is(function_name(task), at->text) && !is_disabled(module, at))
            return (struct span){token_find(task.first, ";") + 1, task.last};
    }
    return (struct span){0};
}

/* Returns the call that ends the run on every path through the statement, or NULL. */
/* NOLINTNEXTLINE(misc-no-recursion): statements nest, down to a limit */
static const struct token *certain_ending(const struct module *module, const struct token *at,
                                          int depth)
{
    if (depth == MAX_DEPTH)
        return NULL;
    at = skip_timing(at);
    if (token_is_any(at, "$finish $stop $fatal"))
        return at;
    if (token_is(at, "if")) {
        const struct token *between = statement_end(token_after(at + 1)) + 1;
        const struct token *first = certain_ending(module, token_after(at + 1), depth + 1);
        if (!first || !token_is(between, "else"))
            return NULL;
        const struct token *second = certain_ending(module, between + 1, depth + 1);
        return second && token_is(second, "$fatal") ? first : second;
    }
    const struct span body = body_of(module, at);
    const struct token *ending = NULL;
    for (at = body.first;
         at && at < body.last && !ending && !token_is_any(at, "forever end join endtask");
         at = statement_end(at) + 1)
        ending = certain_ending(module, at, depth + 1);
    return ending;
}

void endings_mark(struct calls *calls, const struct module *module)
{
    for (int i = 0; i < module->process_count; i++) {
        const struct token *ending = certain_ending(module, module->processes[i].first, 0);
        if (!ending || token_is(ending, "$fatal"))
            continue;
        for (struct source_call *it = calls->items; it < calls->items + calls->count; it++)
            if (it->place.file == ending->origin->path && it->place.line == ending->line &&
                token_is(ending, it->task->name))
                it->is_certain = true;
    }
}
