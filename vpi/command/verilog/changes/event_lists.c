/* Synthesis ignores an event list that has no edge, and builds logic that follows everything that
 * the block reads. This works on tokens, since it changes pictures on Icarus too, where there may
 * be no tree. */
#include "command/verilog/changes/event_lists.h"

#include "command/verilog/changes/logic_blocks.h"

static char *with_selects(const struct token *name)
{
    const struct token *after = name + 1;
    while (token_is(after, "["))
        after = token_after(after);
    struct text text = {0};
    for (const struct token *at = name; at < after; at++)
        text_add(&text, "%s", at->text);
    return text.data;
}

/* An item such as `a || b` wakes the block only when its result changes, so it lists neither. */
static void add_listed(struct name_set *listed, const struct token *list)
{
    const struct token *end = token_after(list) - 1;
    for (const struct token *item = list + 1, *next; item < end; item = next + 1) {
        next = token_find(item, "or , )");
        bool is_plain = true;
        for (const struct token *at = item; at < next;
             at = token_is(at, "[") ? token_after(at) : at + 1)
            is_plain &= token_is_name(at) || token_is_any(at, "[ { } ( ) , . ~");
        for (const struct token *at = item; at < next && is_plain;
             at = token_is(at, "[") ? token_after(at) : at + 1)
            if (token_is_name(at))
                name_set_add(listed, with_selects(at));
    }
}

static bool is_assigned_in_always(const struct module *module, const char *name)
{
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++)
        for (const struct token *at = it->first; !token_is(it->first, "initial") && at < it->last;
             at++)
            if (token_is(at, name) && token_is_assigned(at))
                return true;
    return false;
}

/* Adds the name unless it is a constant or a ROM, which never change. The outline lists no variable
 * of a named type, so such a variable is recognised by being assigned in an always block. */
static void add_if_signal(struct list_gaps *gaps, const struct module *module, const char *name)
{
    const struct declaration *declared = module_declaration(module, name);
    bool is_memory = declared && declared->is_memory;
    if (name_set_find(&module->constants, name))
        return;
    if (declared && !is_memory) {
        WORDS_ADD(&gaps->names, name);
    } else if ((is_memory && module_has_net(module, name)) ||
               (name_set_find(&module->assigned, name) && is_assigned_in_always(module, name))) {
        WORDS_ADD(&gaps->names, name);
        gaps->needs_star = true;
    }
}

/* A block that only prints is no hardware, and its list says when to print. */
static bool sets_anything(struct spans spans)
{
    for (const struct span *span = spans.items; span < spans.items + spans.count; span++)
        for (const struct token *at = span->first; at < span->last; at++)
            if (token_is_assigned(at))
                return true;
    return false;
}

struct list_gaps event_list_find_gaps(const struct module *module, struct span process)
{
    struct list_gaps gaps = {0};
    const struct token *list = logic_event_list(module, process);
    if (!list || token_is(list, "*") || token_is(list + 1, "*"))
        return gaps;
    struct span body = {token_after(list), process.last};
    struct name_set listed = {0}, seen = {0};
    add_listed(&listed, list);
    struct spans spans = logic_with_callees(module, body);
    if (!sets_anything(spans))
        return gaps;
    for (const struct span *span = spans.items; span < spans.items + spans.count; span++) {
        struct name_set read = {0};
        logic_add_names_read(&read, *span);
        for (const struct token *at = span->first; at < span->last; at++)
            if (token_is_name(at) && !token_is(at - 1, ".") && name_set_find(&read, at->text) &&
                !name_set_find(&listed, at->text) && !name_set_find(&listed, with_selects(at)) &&
                name_set_add_new(&seen, at->text))
                add_if_signal(&gaps, module, at->text);
    }
    gaps.can_be_filled = gaps.names.count && logic_settles(module, body);
    return gaps;
}

/* A star would make Icarus watch every word of a ROM, so names are added where that is possible. */
void event_lists_complete(struct adaptation *adaptation, const struct module *module)
{
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++) {
        struct list_gaps gaps = event_list_find_gaps(module, *it);
        if (!gaps.can_be_filled)
            continue;
        const struct token *list = logic_event_list(module, *it), *last = token_after(list) - 2;
        adapt_propose(adaptation, IF_ACCEPTED, "%s", "");
        if (gaps.needs_star)
            adapt_replace(adaptation, (struct span){list, last + 1}, "*");
        for (int i = 0; i < gaps.names.count && !gaps.needs_star; i++)
            adapt_insert_after(adaptation, last, string_format("or %s", gaps.names.items[i]));
    }
}
