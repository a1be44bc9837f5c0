#include "command/verilog/changes/logic_blocks.h"

#include "base/memory.h"
#include "command/verilog/edges.h"

const struct token *logic_event_list(const struct module *module, struct span process)
{
    return token_is(process.first, "always") && token_is(process.first + 1, "@") &&
                   token_is_any(process.first + 2, "* (") && !edges_of(module, process).list
               ? process.first + 2
               : NULL;
}

struct spans logic_with_callees(const struct module *module, struct span text)
{
    struct spans spans = {NEW(struct span), 1};
    struct name_set names = {0};
    *spans.items = text;
    for (int i = 0; i < spans.count; i++) {
        for (const struct token *at = spans.items[i].first; at <= spans.items[i].last; at++) {
            if (!token_is_name(at) || !token_is_any(at + 1, "( ;") ||
                !name_set_add_new(&names, at->text))
                continue;
            for (const struct span *it = module->functions;
                 it < module->functions + module->function_count; it++) {
                if (it->first != text.first && token_is(function_name(*it), at->text)) {
                    spans.items = memory_resize(spans.items, (size_t)spans.count + 1, sizeof *it);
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

/* `q = q;` only holds a value. */
static bool is_idempotent(const struct token *first, const struct token *last)
{
    enum { IS_READ_FIRST = 1, IS_BEING_SET = 2, IS_SET = 4 };
    struct name_set names = {0};
    struct words being_set = {0};
    bool is_plain = true;
    for (const struct token *at = first, *declared_until = first; at <= last && is_plain; at++) {
        declared_until = declaration_end(at, declared_until);
        is_plain = !token_is_any(at, "@ wait");
        for (int i = 0; token_is(at, ";") && i < being_set.count; i++)
            name_set_add(&names, being_set.items[i])->flags |= IS_SET;
        if (token_is(at, ";"))
            words_free(&being_set);
        if (!token_is_name(at) ||
            (token_is(at - 2, at->text) && token_is_any(at - 1, "= <=") && token_is(at + 1, ";")))
            continue;
        unsigned *state = &name_set_add(&names, at->text)->flags;
        *state |= at < declared_until ? IS_SET : 0;
        if (token_is_assigned(at))
            WORDS_ADD(&being_set, at->text);
        if (!(*state & IS_SET) &&
            (!token_is_assigned(at) || token_is_any(at + 1, "+= -= ^= ++ --")))
            *state |= IS_READ_FIRST;
        *state |= token_is_assigned(at) ? IS_BEING_SET : 0;
        is_plain &= (*state & (IS_READ_FIRST | IS_BEING_SET)) != (IS_READ_FIRST | IS_BEING_SET);
    }
    return is_plain;
}

bool logic_settles(const struct module *module, struct span statement)
{
    struct spans spans = logic_with_callees(module, statement);
    bool is_plain = true;
    for (int i = 0; i < spans.count; i++)
        is_plain &= is_idempotent(spans.items[i].first, spans.items[i].last);
    return is_plain;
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
