/* By the standard an index has its own width, so m[a + b] wraps where a and b have six bits each.
 * Icarus 11 keeps the carry in the index of an array. A cast to the index's width drops it. */
#include "command/verilog/adapt.h"

/* Whether the index is worked out as the design runs, with an operator that can carry. */
static bool may_carry(const struct module *module, struct span index)
{
    bool has_operator = false, varies = false;
    for (const struct token *at = index.first; at <= index.last; at++) {
        if (token_is_any(at, "++ --"))
            return false;
        has_operator |= token_is_any(at, "+ - * <");
        varies |= token_is_name(at) && module_declaration(module, at->text);
    }
    return has_operator && varies;
}

static void cast_indices(struct adaptation *adaptation, const struct module *module,
                         const struct token *name, const struct declaration *array)
{
    const struct token *open = name + 1;
    for (const struct token *range = array->at + 1; token_is(range, "[") && token_is(open, "[");
         range = token_after(range), open = token_after(open)) {
        struct span index = {open + 1, token_after(open) - 2};
        if (!may_carry(module, index))
            continue;
        adapt_propose(adaptation, IF_ACCEPTED, "%s", "");
        adapt_insert_after(adaptation, open, string_format("($bits(%s))'(", span_text(index)));
        adapt_replace(adaptation, (struct span){index.last + 1, index.last + 1}, ")]");
    }
}

void index_widths_keep(struct adaptation *adaptation, const struct module *module)
{
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        const struct declaration *it = token_is_name(at) && token_is(at + 1, "[")
                                           ? module_declaration(module, at->text)
                                           : NULL;
        if (it && it->is_memory && it->at != at)
            cast_indices(adaptation, module, at, it);
    }
}
