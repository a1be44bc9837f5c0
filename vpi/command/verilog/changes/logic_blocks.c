#include "command/verilog/changes/logic_blocks.h"

#include "base/memory.h"
#include "command/verilog/edges.h"

const struct token *logic_event_list(const struct module *module, struct span process)
{
    const struct token *list = process.first + 2;
    bool has_list =
        token_is(process.first, "always") && token_is(list - 1, "@") && token_is_any(list, "* (");
    return has_list && !edges_of(module, process).list ? list : NULL;
}

struct spans logic_with_callees(const struct module *module, struct span text)
{
    struct spans spans = {0};
    struct name_set names = {0};
    GROW(spans.items, spans.count);
    spans.items[spans.count++] = text;
    for (int i = 0; i < spans.count; i++) {
        for (const struct token *at = spans.items[i].first; at <= spans.items[i].last; at++) {
            if (!token_is_name(at) || !token_is_any(at + 1, "( ;") ||
                !name_set_add_new(&names, at->text))
                continue;
            for (const struct span *it = module->functions;
                 it < module->functions + module->function_count; it++) {
                if (it->first != text.first && token_is(function_name(*it), at->text)) {
                    GROW(spans.items, spans.count);
                    spans.items[spans.count++] = *it;
                }
            }
        }
    }
    return spans;
}

/* Returns the end of the declaration that starts here, or `until` if none starts here. */
static const struct token *declaration_end(const struct token *at, const struct token *until)
{
    return token_is_any(at, "function task input output inout reg logic bit int integer")
               ? token_find(at, "; )")
               : until;
}

/* Whether this is the second q of `q = q;`, which only holds a value. */
static bool only_holds(const struct token *at)
{
    return token_is(at - 2, at->text) && token_is_any(at - 1, "= <=") && token_is(at + 1, ";");
}

/* False if the text waits, or assigns a name that it has read before it was set. */
static bool is_idempotent(struct span text)
{
    enum { IS_READ_FIRST = 1, IS_ASSIGNED = 2, IS_SET = 4 };
    struct name_set names = {0};
    struct words being_set = {0}; /* these count as set once their statement ends */
    for (const struct token *at = text.first, *declared_until = at; at <= text.last; at++) {
        declared_until = declaration_end(at, declared_until);
        if (token_is_any(at, "@ wait"))
            return false;
        if (token_is(at, ";")) {
            for (int i = 0; i < being_set.count; i++)
                name_set_add(&names, being_set.items[i])->flags |= IS_SET;
            words_free(&being_set);
        }
        if (!token_is_name(at) || only_holds(at))
            continue;
        struct name_entry *name = name_set_add(&names, at->text);
        bool is_read = !token_is_assigned(at) || token_is_any(at + 1, "+= -= ^= ++ --");
        if (at < declared_until)
            name->flags |= IS_SET;
        if (is_read && !(name->flags & IS_SET))
            name->flags |= IS_READ_FIRST;
        if (token_is_assigned(at)) {
            name->flags |= IS_ASSIGNED;
            WORDS_ADD(&being_set, at->text);
        }
        if ((name->flags & IS_READ_FIRST) && (name->flags & IS_ASSIGNED))
            return false;
    }
    return true;
}

bool logic_settles(const struct module *module, struct span statement)
{
    struct spans spans = logic_with_callees(module, statement);
    for (int i = 0; i < spans.count; i++)
        if (!is_idempotent(spans.items[i]))
            return false;
    return true;
}

void logic_add_names_read(struct name_set *read, struct span text)
{
    struct name_set own = {0};
    for (const struct token *at = text.first, *declared_until = at; at < text.last; at++) {
        declared_until = declaration_end(at, declared_until);
        if (token_is_name(at) && (at < declared_until || token_is_assigned(at)))
            name_set_add(&own, at->text);
    }
    for (const struct token *at = text.first; at < text.last; at++)
        if (token_is_name(at) && !token_is(at - 1, ".") && !name_set_find(&own, at->text))
            name_set_add(read, at->text);
}

bool logic_has_effects(const struct module *module, struct span statement)
{
    struct spans spans = logic_with_callees(module, statement);
    for (const struct span *it = spans.items; it < spans.items + spans.count; it++)
        for (const struct token *at = it->first; at <= it->last; at++)
            if (*at->text == '$' && !token_is_any(at, "$signed $unsigned $clog2 $bits"))
                return true;
    return false;
}
